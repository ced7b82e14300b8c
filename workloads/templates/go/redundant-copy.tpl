== plus-equals-on-string
also: malloc-churn, page-faults
N: 400..2500
--
parts := Words(${N})
step:
<<<s := "":::var s strings.Builder>>>
for _, p := range parts { <<<s += p:::s.WriteString(p)>>>; ${WORK(sum)} }
sum += <<<len(s):::s.Len()>>>

== report-grown-in-a-field
also: malloc-churn, page-faults
N: 150..600
--
type Report struct{ body <<<string:::[]byte>>> }
func (r *Report) Line(l string) { r.body = <<<r.body + l + "\n":::append(append(r.body, l...), '\n')>>> }
setup:
lines := Make(${N}, func(int) string { return Text(12) })
step:
var r Report
for _, l := range lines { r.Line(l) }
sum += len(r.body)

== sprintf-onto-itself
also: malloc-churn, text-conversion, page-faults
--
rows := Rows(900)
step:
<<<out := "":::var out strings.Builder>>>
for _, r := range rows { <<<out = fmt.Sprintf("%s%s;", out, r):::out.WriteString(r); out.WriteByte(';')>>> }
sum += <<<len(out):::out.Len()>>>

== prepend-by-append
also: malloc-churn, page-faults
N: 600..2200
--
step:
var path []int
for v := 0; v < ${N}; v++ { path = <<<append([]int{v}, path...):::append(path, v)>>>; ${WORK(sum)} }
<<<:::for i, j := 0, len(path)-1; i < j; i, j = i+1, j-1 { path[i], path[j] = path[j], path[i] }>>>
sum += path[0]

== queue-shifted-down
N: 2000..30000
--
queue := Ints(${N}, 99)
step:
for i := 0; i < 300; i++ { <<<job := queue[0]; copy(queue, queue[1:]); queue[len(queue)-1] = job:::job := queue[i]; queue[i] = job ^ 1>>>; sum += job; ${WORK(sum)} }

== delete-in-loop
also: branch-mispredict
N: 3000..12000
--
source, work := Ints(${N}, 10), make([]int, ${N})
step:
v := work[:copy(work, source)]
@slow
for i := 0; i < len(v); i++ { if v[i] < 3 { v = append(v[:i], v[i+1:]...); i-- } }
@fast
kept := v[:0]
for _, x := range v { if x >= 3 { kept = append(kept, x) } }
v = kept
@end
sum += len(v)

== range-copies-large-elements
K: 40..500
--
type Record struct { id int; history [${K}]int }
setup:
records := make([]Record, 60)
step:
for p := 0; p < 40; p++ { <<<for _, r := range records {:::for i := range records { r := &records[i];>>> sum += r.id + r.history[p]; ${WORK(sum)} } }

== value-receiver-on-big-struct
K: 100..2000
--
type Config struct{ limits [${K}]int }
//go:noinline
func (c <<<:::*>>>Config) Limit(i int) int { return c.limits[i&63] }
setup:
config := new(Config)
step:
for i := 0; i < 2000; i++ { sum += config.Limit(i); ${WORK(sum)} }

== map-of-large-values
K: 64..600
--
type Stats struct{ buckets [${K}]int }
setup:
stats := map[int]<<<:::*>>>Stats{}
for k := 0; k < 8; k++ { stats[k] = <<<:::&>>>Stats{} }
step:
for i := 0; i < 2000; i++ { s := stats[i&7]; s.buckets[i&63]++; <<<stats[i&7] = s:::>>> }

== whole-body-converted-for-prefix
also: malloc-churn
K: 4000..30000
--
body := Bytes(${K})
step:
for i := 0; i < 200; i++ { sum += Bit(<<<strings.HasPrefix(string(body[i:]), "GET"):::bytes.HasPrefix(body[i:], []byte("GET"))>>>); ${WORK(sum)} }

== defensive-copy-in-getter
also: malloc-churn
N: 500..4000
--
type Store struct{ items []int }
func (s *Store) Items() []int { return <<<append([]int(nil), s.items...):::s.items>>> }
setup:
store := &Store{Ints(${N}, 99)}
step:
for i := 0; i < 300; i++ { sum += store.Items()[i]; ${WORK(sum)} }

== sorted-slice-insert
also: branch-mispredict
N: 6000..16000
--
keys, room := Ints(${N}, 1e9), make([][4]int, ${N})
step:
v := room[:0]
for _, k := range keys[:${N}/2] {
	v = append(v, [4]int{k})
	<<<at := sort.Search(len(v)-1, func(i int) bool { return v[i][0] > k }); copy(v[at+1:], v[at:]); v[at][0] = k:::>>>
}
<<<:::sort.Slice(v, func(i, j int) bool { return v[i][0] < v[j][0] })>>>

== reverse-by-prepending-runes
also: malloc-churn
--
s := Text(700)
step:
<<<r := ""; for _, c := range s { r = string(c) + r }:::r := make([]byte, len(s)); for i := range r { r[i] = s[len(s)-1-i] }>>>
sum += len(r)

== array-assigned-each-generation
--
cur, next := new([1 << 15]int32), new([1 << 15]int32)
step:
for g := 0; g < 30; g++ { for i := g; i < 1500; i++ { next[i] = cur[i] + 1 }; <<<*cur = *next:::cur, next = next, cur>>> }

== short-greeting-joined
--
names := Words(300)
step:
for _, n := range names { s := "dear "; s += n; sum += Crunch(len(s), 900) }

== scratch-cleared-then-filled
also: scalar-loop
--
counts, data := make([]int32, 1024), Ints(8000, 1024)
step:
for i := range counts { counts[i] = 0 }
for i, v := range data { counts[v] += int32(i) }

== replace-once-per-placeholder
also: malloc-churn, repeated-work
--
form := strings.Repeat(Text(6)+"{}", 400)
step:
<<<s := form; for i := 0; i < 400; i++ { s = strings.Replace(s, "{}", "x", 1) }:::s := strings.ReplaceAll(form, "{}", "x")>>>
sum += len(s)

== buffer-string-to-check-length
also: malloc-churn
--
parts := Words(1200)
step:
var b bytes.Buffer
for _, p := range parts { b.WriteString(p); sum += <<<len(Opaque(b.String())):::b.Len()>>>; ${WORK(sum)} }

== slice-grown-by-exactly-one
also: malloc-churn
N: 500..1800
--
step:
var v []float64
for i := 0; i < ${N}; i++ { <<<bigger := make([]float64, i+1); copy(bigger, v); v = bigger; v[i] = 1:::v = append(v, 1)>>>; ${WORK(sum)} }
sum += len(v)

== large-values-sent-by-channel
also: atomic-churn
--
type Frame [4096]int
setup:
frames, f := make(chan <<<:::*>>>Frame, 1), new(Frame)
step:
for i := 0; i < 300; i++ { frames <- <<<*:::>>>f; got := <-frames; sum += got[i]; ${WORK(sum)} }
