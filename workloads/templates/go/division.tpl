== shard-by-modulo
--
hashes, shards := Ints(6000, 1<<62), make([]int, Opaque(256))
step:
for _, h := range hashes { shards[<<<h%len(shards):::h&(len(shards)-1)>>>]++; ${WORK(sum)} }

== ring-buffer-modulo
also: dependency-chain
--
type Ring struct { items []int; head int }
func (r *Ring) Push(v int) { r.items[r.head] = v; <<<r.head = (r.head + 1) % len(r.items):::if r.head++; r.head == len(r.items) { r.head = 0 }>>> }
setup:
ring := &Ring{items: make([]int, 1000)}
step:
for i := 0; i < 8000; i++ { ring.Push(i); sum += i; ${WORK(sum)} }

== torus-neighbours
--
w, grid := Opaque(100), Bytes(10000)
step:
for y := 0; y < w; y++ { row := grid[y*w:][:w]; for x := range row { <<<l, r := (x+w-1)%w, (x+1)%w:::l, r := x-1, x+1; if l < 0 { l = w - 1 }; if r == w { r = 0 }>>>; sum += int(row[l] + row[r]) } }

== standardise-by-deviation
also: scalar-loop
--
xs, ys, sd, span := Reals(3000), Reals(3000), Real(), Real()
step:
<<<:::k := 1 / (sd * span)>>>
for i, x := range xs { ys[i] = <<<(x - 0.5) / sd / span:::(x - 0.5) * k>>> }

== sums-reduced-every-time
also: dependency-chain
--
ways, m := Ints(4000, 1e9), Opaque(1000000007)
step:
for i := 2; i < len(ways); i++ { t := ways[i-1] + ways[i-2]; <<<t %= m:::t -= m & -Bit(t >= m)>>>; ways[i] = t }

== bucket-of-each-duration
--
spans, width, buckets := Ints(6000, 1e9), Opaque(int(time.Millisecond)), make([]int, 1000)
step:
for _, s := range spans { buckets[s/<<<width:::int(time.Millisecond)>>>]++; sum += width }

== one-mean-per-row
also: scalar-loop
--
rows := Make(30, func(int) []int { return Ints(300, 99) })
step:
for _, r := range rows { t := 0; for i, v := range r { t += v*v ^ i }; sum += t / len(r) }

== digits-in-runtime-base
also: dependency-chain
--
ids, base := Make(1500, func(int) int { return 1<<56 + Below(1<<55) }), Opaque(uint(32))
step:
for _, id := range ids { for v := uint(id); v > 0; v /= <<<base:::32>>> { sum += int(v%<<<base:::32>>> + base) } }
