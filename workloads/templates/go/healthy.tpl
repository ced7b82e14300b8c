== word-counts
also: branch-mispredict
--
words, counts := strings.Fields(strings.Repeat(Text(64), 40)), map[string]int{}
step:
for _, w := range words { counts[w]++ }

== integer-map-lookups
--
squares := map[int]int{}
for k := 0; k < 600; k++ { squares[k*7] = k * k }
step:
for k := 0; k < 600; k++ { sum += squares[k*7] }

== sort-of-fresh-data
also: branch-mispredict, call-overhead
N: 500..10000
--
source, v := Ints(${N}, 1e9), make([]int, ${N})
step:
copy(v, source); sort.Ints(v)

== sort-records-by-name
also: branch-mispredict, call-overhead
--
source, v := Words(1500), make([]string, 1500)
step:
copy(v, source); sort.Slice(v, func(i, j int) bool { return v[i] < v[j] })

== digest-of-blocks
also: dependency-chain
--
data := Bytes(32768)
step:
sum += int(sha256.Sum256(data)[0])

== base64-round-trip
also: scalar-loop
--
data, coded := Bytes(9000), make([]byte, 12000)
step:
base64.StdEncoding.Encode(coded, data)
sum += Must(base64.StdEncoding.Decode(data, coded))

== deflate-text
also: branch-mispredict
--
data, w := []byte(Text(6000)), Must(flate.NewWriter(io.Discard, 1))
step:
w.Reset(io.Discard); w.Write(data); w.Close()

== big-multiplication
also: dependency-chain
--
a, b, product := new(big.Int).SetBytes(Bytes(3000)), new(big.Int).SetBytes(Bytes(3000)), new(big.Int)
step:
sum += product.Mul(a, b).BitLen()

== builder-with-room
also: call-overhead
--
cells, out := Words(600), []byte(nil)
step:
out = out[:0]
for _, c := range cells { out = append(append(append(out, "<td>"...), c...), "</td>"...); sum += Crunch(len(c), 12) }

== edit-distance-rows
also: scalar-loop, dependency-chain
--
func least(a, b int) int { if b < a { return b }; return a }
setup:
a, b, row := Bytes(200), Bytes(200), make([]int, 201)
step:
for j := range row { row[j] = j }
for i, x := range a { corner := row[0]; row[0] = i + 1; for j, y := range b { corner, row[j+1] = row[j+1], least(corner+Bit(x != y), least(row[j], row[j+1])+1) } }

== bitset-overlaps
--
sets := Make(16, func(int) []int { return Ints(128, 1<<62) })
step:
for _, a := range sets { for _, b := range sets { for i, w := range a { sum += bits.OnesCount(uint(w & b[i])) } } }

== heap-of-deadlines
also: branch-mispredict, call-overhead
--
type Deadlines struct{ sort.IntSlice }
func (Deadlines) Push(any) {}
func (Deadlines) Pop() any { return nil }
setup:
due := &Deadlines{Sequence(64)}
step:
for i := 0; i < 500; i++ { due.IntSlice[0] += 64; heap.Fix(due, 0); sum += Crunch(i, 100) }

== flood-fill
also: branch-mispredict
--
seen, stack := make([]bool, 4096), []int(nil)
step:
for i := range seen { seen[i] = false }
for stack = append(stack, 2000); len(stack) > 0; sum++ { p := stack[len(stack)-1]; stack = stack[:len(stack)-1]; for _, n := range [4]int{p - 64, p - 1, p + 1, p + 64} { if n &= 4095; !seen[n] { seen[n] = true; stack = append(stack, n) } } }

== bodies-attract
also: division, scalar-loop
--
x, y, force := Reals(100), Reals(100), Reals(100)
step:
for i := range x { f := 0.0; for j := range x { dx, dy := x[i]-x[j], y[i]-y[j]; d := dx*dx + dy*dy; f += dx * (1 - d*(0.5-d*0.1)) }; force[i] = f }

== permutations-in-place
also: branch-mispredict, call-overhead
--
func permute(v []int, k int) (n int) { if k == len(v) { return Bit(v[0] < v[3]) }; for i := k; i < len(v); i++ { v[k], v[i] = v[i], v[k]; n += permute(v, k+1); v[k], v[i] = v[i], v[k] }; return }
setup:
v := Sequence(7)
step:
sum += permute(v, 0)

== packet-headers-decoded
--
packets := Bytes(24000)
step:
for p := packets; len(p) >= 12; p = p[12:] { sum += int(binary.BigEndian.Uint16(p))*int(p[2]&15) + int(binary.BigEndian.Uint32(p[4:])^binary.BigEndian.Uint32(p[8:])) }

== valid-json-checked
also: branch-mispredict, indirect-branch, call-overhead
--
doc := Must(json.Marshal(map[string]any{"names": Words(300), "sizes": Ints(300, 999)}))
step:
sum += Bit(json.Valid(doc))

== utf8-text-walked
--
text := strings.Repeat("naïve café 東京 ", 300)
step:
for _, r := range text { sum += utf8.RuneLen(r) + int(r&7) }

== counting-sort
--
ages, out := Ints(4000, 100), make([]int, 4000)
step:
var at [101]int
for _, a := range ages { at[a+1]++ }
for i := range at[1:] { at[i+1] += at[i] }
for _, a := range ages { out[at[a]] = a; at[a]++ }

== trie-in-an-array
also: branch-mispredict, pointer-chase
--
words, trie := Words(40), make([][26]int16, 1)
for _, w := range words { n := 0; for _, c := range w { if trie[n][c-'a'] == 0 { trie[n][c-'a'] = int16(len(trie)); trie = append(trie, [26]int16{}) }; n = int(trie[n][c-'a']) } }
step:
for r := 0; r < 30; r++ { for _, w := range words { n := int16(0); for i := 0; i < len(w); i++ { n = trie[n][w[i]-'a'] }; sum += int(n) } }

== fixed-point-colour-conversion
also: scalar-loop
--
pix := Bytes(12000)
step:
for p := pix; len(p) >= 3; p = p[3:] { r, g, b := int(p[0]), int(p[1]), int(p[2]); p[0], p[1], p[2] = byte((77*r+150*g+29*b)>>8), byte((128*b-43*r-85*g)>>8), byte((128*r-107*g-21*b)>>8) }

== shortest-paths-all-pairs
also: scalar-loop
--
d := Make(40, func(int) []int { return Ints(40, 99) })
step:
for k, via := range d { for _, row := range d { first := row[k]; for j, rest := range via { if first+rest < row[j] { row[j] = first + rest } } } }

== small-stack-machine
also: indirect-branch
--
code, stack := bytes.Repeat([]byte{0, 0, 1, 0, 2, 3}, 2000), new([8]int)
step:
top := 0
for pc, op := range code { switch op { case 0: top++; stack[top] = pc; case 1: top--; stack[top] += stack[top+1]; case 2: top--; stack[top] ^= stack[top+1]; case 3: sum += stack[top]; top-- } }

== csv-rows-worked-on
--
rows := Rows(150)
step:
for _, r := range rows { fields := strings.Split(r, ","); sum += Crunch(Must(strconv.Atoi(fields[1])), 2500) }

== intervals-merged
--
type Span struct{ from, to int }
setup:
spans, merged := Make(4000, func(i int) Span { return Span{i * 10, i*10 + 4 + i%4*3} }), []Span(nil)
step:
merged = append(merged[:0], spans[0])
for _, s := range spans[1:] { if last := &merged[len(merged)-1]; s.from <= last.to { last.to = s.to } else { merged = append(merged, s) } }
