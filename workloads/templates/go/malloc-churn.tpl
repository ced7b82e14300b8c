== buffer-made-per-message
K: 32..1024
--
messages, size := Words(2000), Opaque(${K})
<<<:::buf := make([]byte, size)>>>
step:
for _, m := range messages { <<<buf := make([]byte, size);:::>>> sum += copy(buf, m) + int(buf[1]); ${WORK(sum)} }

== append-without-capacity
also: redundant-copy
K: 8..100
--
values := Ints(${K}, 99)
<<<:::var row []int>>>
step:
for r := 0; r < 400; r++ {
	<<<var row []int:::row = row[:0]>>>
	for _, v := range values { row = append(row, v+r) }
	sum += row[3]; ${WORK(sum)}
}

== constructor-returns-pointer
--
type Vec struct{ X, Y, Z float64 }
//go:noinline
func (a <<<*:::>>>Vec) Add(b Vec) <<<*:::>>>Vec { return <<<&:::>>>Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
setup:
step:
at := <<<&:::>>>Vec{}
for i := 0; i < 8000; i++ { at = at.Add(Vec{1, 2, 3}); sum += i; ${WORK(sum)} }

== numbers-boxed-in-interfaces
--
stack := make([]<<<any:::int>>>, 0, 64)
step:
for i := 1000; i < 9000; i++ {
	stack = append(stack[:0], i, i*3)
	sum += stack[0]<<<.(int):::>>> + stack[1]<<<.(int):::>>>; ${WORK(sum)}
}

== split-to-take-one-field
N: 500..6000
--
rows := Rows(${N})
step:
for _, r := range rows { <<<name := strings.Split(r, ",")[0]:::name, _, _ := strings.Cut(r, ",")>>>; sum += len(name); ${WORK(sum)} }

== string-to-bytes-and-back
--
lines := Make(1500, func(int) string { return Text(9) })
step:
for _, l := range lines { sum += len(<<<string(bytes.TrimSpace([]byte(l))):::strings.TrimSpace(l)>>>); ${WORK(sum)} }

== map-made-per-call
also: branch-mispredict
--
hands := Make(300, func(int) []int { return Ints(20, 52) })
step:
for _, h := range hands {
	<<<seen := map[int]bool{}:::var seen [52]bool>>>
	for _, c := range h { sum += Bit(seen[c]); seen[c] = true }
}

== container-list-as-queue
--
<<<queue := list.New():::var ring [64]int>>>
step:
for i := 300; i < 5000; i++ {
	<<<queue.PushBack(i); sum += queue.Remove(queue.Front()).(int):::ring[i&63] = i; sum += ring[(i-1)&63]>>>
	${WORK(sum)}
}

== binary-trees-rebuilt
also: pointer-chase, call-overhead
D: 9..15
--
type Node struct{ left, right *Node }
var arena []Node
func grow(d int) *Node {
	<<<n := &Node{}:::arena = append(arena, Node{}); n := &arena[len(arena)-1]>>>
	if d > 0 { n.left, n.right = grow(d-1), grow(d-1) }
	return n
}
func (n *Node) size() int { if n.left == nil { return 1 }; return 1 + n.left.size() + n.right.size() }
setup:
arena = make([]Node, 0, <<<0:::2 << ${D}>>>)
step:
arena = arena[:0]
sum += grow(${D}).size()

== bytes-buffer-per-response
--
func render(w *bytes.Buffer, parts []string) { for _, p := range parts { w.WriteString(p); w.WriteString("\r\n") } }
setup:
parts := Words(14)
<<<:::pool := sync.Pool{New: func() any { return new(bytes.Buffer) }}>>>
step:
for i := 0; i < 500; i++ { b := <<<new(bytes.Buffer):::pool.Get().(*bytes.Buffer)>>>; render(b, parts); sum += b.Len(); <<<:::b.Reset(); pool.Put(b)>>> }

== closure-per-event
--
ids := Ints(5000, 99)
pending := make([]<<<func() int:::[2]int>>>, 5000)
step:
for i, id := range ids { i, id := i, id; pending[i] = <<<func() int { return i + id }:::[2]int{i, id}>>> }
for _, p := range pending { sum += <<<p():::p[0] + p[1]>>>; ${WORK(sum)} }

== lower-to-compare
--
names, wanted := Make(2000, func(int) string { return strings.Title(Word()) }), "Content-Type"
step:
for _, n := range names { sum += Bit(<<<strings.ToLower(n) == strings.ToLower(wanted):::strings.EqualFold(n, wanted)>>>); ${WORK(sum)} }

== new-big-int-per-operation
--
m := new(big.Int).Lsh(big.NewInt(12345), 100)
<<<:::var t, k, total big.Int>>>
step:
<<<total := new(big.Int):::total.SetInt64(0)>>>
for i := int64(1); i < 1500; i++ { <<<total = new(big.Int).Add(total, new(big.Int).Mul(m, big.NewInt(i))):::total.Add(&total, t.Mul(m, k.SetInt64(i)))>>> }
sum += total.BitLen()

== error-made-for-each-miss
--
var errMissing = errors.New("missing")
//go:noinline
func find(key string) error { if len(key) < 10 { return <<<errors.New("missing " + key):::errMissing>>> }; return nil }
setup:
keys := Words(3000)
step:
for _, k := range keys { sum += Bit(find(k) != nil); ${WORK(sum)} }

== neighbours-in-fresh-slice
--
type Point struct{ x, y int }
//go:noinline
func around(p Point) [<<<:::4>>>]Point { return [<<<:::4>>>]Point{{p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}, {p.x, p.y + 1}} }
setup:
grid := Bytes(64 * 64)
step:
for y := 1; y < 63; y++ { for x := 1; x < 63; x++ { for _, n := range around(Point{x, y}) { sum += int(grid[n.y*64+n.x]) }; ${WORK(sum)} } }

== scanner-text-per-line
also: stream-overhead
--
input := strings.Join(Rows(4000), "\n")
step:
s := bufio.NewScanner(strings.NewReader(input))
for s.Scan() { sum += Bit(<<<strings.Contains(Opaque(s.Text()), "7,"):::bytes.Contains(s.Bytes(), []byte("7,"))>>>) }

== bufio-reader-per-packet
--
packets := Words(400)
<<<:::r := bufio.NewReader(nil)>>>
step:
for _, p := range packets { <<<r := Opaque(bufio.NewReader(strings.NewReader(p))):::r.Reset(strings.NewReader(p))>>>; sum += int(Must(r.ReadByte())); ${WORK(sum)} }

== garbage-beside-large-live-heap
also: pointer-chase, random-access, page-faults
N: 20000..200000
--
type Entry struct { key string; next *Entry }
setup:
live := Make(${N}, func(int) *Entry { return &Entry{key: "k"} })
step:
for i := 0; i < 20000; i++ { <<<live[i] = &Entry{live[i].key, nil}; Sink = make([]*Entry, 12):::*live[i] = Entry{live[i].key, nil}>>>; sum += Crunch(i, 8); ${WORK(sum)} }

== runes-to-count
--
texts := Make(600, func(int) string { return Text(10) + "é" })
step:
for _, t := range texts { sum += <<<len(Opaque([]rune(t))):::utf8.RuneCountInString(t)>>> }

== matrix-rows-made-per-call
--
func identity(n int) [][]float64 { m := make([][]float64, n); for i := range m { m[i] = make([]float64, n); m[i][i] = 1 }; return m }
setup:
step:
for i := 0; i < 1000; i++ { m := <<<identity(4):::[4][4]float64{{1}, {1: 1}, {2: 1}, {3: 1}}>>>; m[i&3][3] += 2; sum += int(m[1][3]); ${WORK(sum)} }

== concatenated-map-key
--
users, roles := Words(60), Words(40)
grants := map[<<<string:::[2]string>>>]int{}
step:
for _, u := range users { for _, r := range roles { grants[<<<"tenant/users/" + u + "/roles/" + r:::[2]string{u, r}>>>]++ } }

== timer-per-select
also: atomic-churn, slow-instruction
--
inbox := make(chan int, 1)
<<<:::timeout := time.NewTimer(time.Hour)>>>
step:
for i := 0; i < 1000; i++ { inbox <- i; select { case v := <-inbox: sum += v; case <-<<<time.After(time.Millisecond):::timeout.C>>>: sum += <-inbox } }

== hasher-made-per-key
also: dependency-chain
--
keys := Words(3000)
step:
for _, k := range keys {
	<<<h := Opaque(fnv.New32a()); h.Write([]byte(k)); sum += int(h.Sum(nil)[0]):::h := uint32(2166136261); for i := 0; i < len(k); i++ { h = (h ^ uint32(k[i])) * 16777619 }; sum += int(h >> 24)>>>
}

== forced-collection-per-batch
also: context-switches, pointer-chase, small-syscalls
threads: 2
--
step:
for b := 0; b < 5; b++ { Sink = make([]int, 100); sum += Crunch(b, 60000); <<<runtime.GC():::>>> }

== small-result-beside-real-work
R: 80..500
--
type Result struct{ id, score int }
setup:
results := make([]<<<*:::>>>Result, 400)
step:
for i := range results { results[i] = <<<&:::>>>Result{i, Crunch(i, ${R})} }

== copy-of-name-beside-digest
--
blocks := Make(200, func(int) []byte { return Bytes(700) })
step:
for _, b := range blocks { <<<Sink = string(b[:40]);:::>>> sum += int(sha256.Sum256(b)[0]) }

== one-slice-per-long-job
R: 1500..6000
--
step:
for j := 0; j < 60; j++ { out := make([]int, Opaque(16)); out[j&15] = Crunch(j, ${R}); sum += out[3] }

== read-string-per-line
also: stream-overhead
--
input, r := strings.Join(Rows(3000), "\n"), bufio.NewReader(nil)
step:
r.Reset(strings.NewReader(input))
for { line, err := r.<<<ReadString:::ReadSlice>>>('\n'); if err != nil { break }; sum += len(line); ${WORK(sum)} }

== map-of-any-per-record
--
names := Words(1000)
step:
for i, n := range names { <<<r := Opaque(map[string]any{"name": n, "rank": i + 300}); sum += r["rank"].(int):::r := Opaque(struct { name string; rank int }{n, i + 300}); sum += r.rank>>>; ${WORK(sum)} }

== map-and-filter-helpers
K: 6..40
--
func mapped[T, U any](v []T, f func(T) U) (out []U) { for _, x := range v { out = append(out, f(x)) }; return }
func filtered[T any](v []T, f func(T) bool) (out []T) { for _, x := range v { if f(x) { out = append(out, x) } }; return }
setup:
groups := Make(300, func(int) []int { return Ints(${K}, 999) })
step:
for _, g := range groups { <<<for _, v := range filtered(mapped(g, func(x int) int { return x * 2 }), func(x int) bool { return x > 9 }) { sum += v }:::for _, x := range g { if x*2 > 9 { sum += x * 2 } }>>> }

== variadic-fields-escape
--
var enabled bool
//go:noinline
func note(fields ...any) { if enabled { Sink = fields } }
setup:
users := Words(3000)
step:
for i, u := range users { if <<<true:::enabled>>> { note("user", u, "index", i) }; sum += Crunch(i, 10); ${WORK(sum)} }

== map-grown-without-hint
also: branch-mispredict
N: 200..4000
--
ids := Ints(${N}, 1e9)
<<<:::seen := map[int]int{}>>>
step:
<<<seen := map[int]int{}:::for k := range seen { delete(seen, k) }>>>
for i, id := range ids { seen[id] = i }
sum += len(seen)

== state-copied-in-backtracking
also: call-overhead
--
func explore(path []int) (n int) {
	if len(path) == 8 { return path[3] }
	for m := 0; m < 3; m++ { n += explore(append(<<<append([]int{}, path...):::path>>>, m)) }
	return
}
setup:
step:
sum += explore(make([]int, 0, 8))

== decoder-and-buffer-per-message
also: page-faults, redundant-copy
--
message := []byte(Text(200))
<<<:::w := Must(flate.NewWriter(nil, 1))>>>
step:
for i := 0; i < 10; i++ { <<<w := Must(flate.NewWriter(io.Discard, 1)):::w.Reset(io.Discard)>>>; w.Write(message); w.Close() }

== node-per-accepted-item
R: 100..400
--
type Node struct { value int; next *Node }
setup:
<<<:::pool := make([]Node, 600)>>>
step:
var head *Node
for i := 0; i < 600; i++ { n := <<<new(Node):::&pool[i]>>>; *n = Node{Crunch(i, ${R}), head}; head = n }
sum += head.value

== fields-of-each-paragraph
also: branch-mispredict
--
paragraphs := Make(60, func(int) string { return Text(50) })
step:
for _, p := range paragraphs { for _, w := range strings.Fields(p) { sum += Crunch(len(w), 30) } }
