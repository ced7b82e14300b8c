== contains-on-string-slice
also: branch-mispredict
N: 80..1500
--
@slow
func contains(all []string, s string) bool { for _, x := range all { if x == s { return true } }; return false }
setup:
allowed := Words(${N})
@fast
allowed := map[string]bool{}
for _, w := range Words(${N}) { allowed[w] = true }
@end
asked := Words(600)
step:
for _, a := range asked { sum += Bit(<<<contains(allowed, a):::allowed[a]>>>); ${WORK(sum)} }

== generic-index-of
N: 200..5000
--
func index[T comparable](all []T, v T) int { for i := range all { if all[i] == v { return i } }; return -1 }
setup:
ids, asked := Shuffled(${N}), Ints(800, ${N})
<<<:::place := map[int]int{}; for i, id := range ids { place[id] = i }>>>
step:
for _, a := range asked { sum += <<<index(ids, a):::place[a]>>>; ${WORK(sum)} }

== nested-loop-join
N: 200..2000
--
type User struct { id, age int; name string }
setup:
users, orders := Make(${N}, func(i int) *User { return &User{i * 3, i & 63, Word()} }), Ints(1500, ${N})
step:
<<<:::byID := make(map[int]*User, len(users)); for _, u := range users { byID[u.id] = u }>>>
for _, o := range orders { <<<for _, u := range users { if u.id == o*3 { sum += u.age; break } }:::sum += byID[o*3].age>>>; ${WORK(sum)} }

== append-if-missing
N: 500..3000
--
values := Ints(${N}, 1e5)
step:
var unique []int
<<<:::seen := make(map[int]bool, len(values))>>>
for _, v := range values {
	<<<found := false; for _, u := range unique { if u == v { found = true; break } }:::found := seen[v]; seen[v] = true>>>
	if !found { unique = append(unique, v) }
}
sum += len(unique)

== range-over-map-for-key
also: branch-mispredict
N: 50..600
--
names, ages := Words(${N}), map[string]int{}
for i, n := range names { ages[n] = i }
step:
for i := 0; i < 300; i++ { n := names[i%${N}]; <<<for k, v := range ages { if k == n { sum += v; break } }:::sum += ages[n]>>>; ${WORK(sum)} }

== weighted-pick-by-scan
also: branch-mispredict
N: 800..8000
--
edges, draws := Make(${N}, func(i int) float64 { return float64(i+1) / ${N} }), Reals(600)
step:
for _, d := range draws { <<<i := 0; for edges[i] < d { i++ }:::i := sort.SearchFloat64s(edges, d)>>>; sum += i; ${WORK(sum)} }

== list-searched-for-lru
also: pointer-chase
N: 100..1500
--
order, asked := list.New(), Ints(500, ${N})
index := Make(${N}, func(k int) *list.Element { return order.PushBack(k) })
step:
for _, k := range asked { <<<e := order.Front(); for e.Value.(int) != k { e = e.Next() }:::e := index[k]>>>; order.MoveToFront(e); sum += len(index); ${WORK(sum)} }

== routes-matched-by-prefix
also: branch-mispredict
N: 60..800
--
routes := Make(${N}, func(int) string { return "/api/" + Word() + "/" })
paths := Make(500, func(int) string { return routes[Below(${N})] + Word() })
<<<:::byPrefix := map[string]int{}; for i, r := range routes { byPrefix[r] = i }>>>
step:
for _, p := range paths { <<<for i, r := range routes { if strings.HasPrefix(p, r) { sum += i; break } }:::sum += byPrefix[p[:strings.LastIndexByte(p, '/')+1]]>>> }

== too-few-buckets
also: pointer-chase, branch-mispredict
--
type entry struct { key int; next *entry }
const buckets = <<<16:::4096>>>
setup:
table, keys := new([buckets]*entry), Ints(3000, 1e9)
for _, k := range keys { table[k%buckets] = &entry{k, table[k%buckets]} }
step:
for _, k := range keys { e := table[k%buckets]; for e.key != k { e = e.next }; sum += e.key; ${WORK(sum)} }

== snake-body-scanned
N: 200..3000
--
type Cell struct{ x, y int32 }
setup:
body := Make(${N}, func(i int) Cell { return Cell{int32(i % 64), int32(i / 64)} })
<<<:::taken := map[Cell]bool{}; for _, c := range body { taken[c] = true }>>>
step:
for i := int32(0); i < 900; i++ { head := Cell{i % 90, i / 20}; <<<for _, c := range body { if c == head { sum++; break } }:::sum += Bit(taken[head])>>>; ${WORK(sum)} }

== digests-compared-one-by-one
N: 100..1000
--
known, fresh := Make(${N}, func(int) []byte { return Bytes(20) }), Make(400, func(int) []byte { return Bytes(20) })
<<<:::set := map[string]bool{}; for _, k := range known { set[string(k)] = true }>>>
step:
for _, f := range fresh { <<<for _, k := range known { if bytes.Equal(k, f) { sum++ } }:::sum += Bit(set[string(f)])>>>; ${WORK(sum)} }

== membership-in-joined-string
N: 200..3000
--
members, asked := Words(${N}), Words(400)
<<<joined := "," + strings.Join(members, ",") + ",":::set := map[string]bool{}; for _, m := range members { set[m] = true }>>>
step:
for _, a := range asked { sum += Bit(<<<strings.Contains(joined, ","+a+","):::set[a]>>>); ${WORK(sum)} }

== cheapest-open-node-by-scan
also: branch-mispredict, repeated-work, scalar-loop
N: 600..2200
--
costs, open := Ints(${N}, 1e6), make([]int, ${N})
step:
v := open[:copy(open, costs)]
<<<:::sort.Sort(sort.Reverse(sort.IntSlice(v)))>>>
for len(v) > 0 { best := len(v) - 1; <<<for i, c := range v { if c < v[best] { best = i } };:::>>> sum += v[best]; v[best] = v[len(v)-1]; v = v[:len(v)-1] }

== three-reserved-names
--
reserved, names := []string{"root", "admin", "nobody"}, Words(400)
step:
for _, n := range names { for _, r := range reserved { sum += Bit(r == n) }; sum += Crunch(len(n), 250) }

== binary-search-of-small-table
also: branch-mispredict
--
limits := Sequence(64)
step:
for i := 0; i < 1000; i++ { sum += Crunch(sort.SearchInts(limits, i&63), 60) }

== tags-in-common
also: branch-mispredict
N: 100..700
--
mine, yours := Words(${N}), Words(${N})
step:
<<<:::set := make(map[string]struct{}, len(yours)); for _, y := range yours { set[y] = struct{}{} }>>>
for _, m := range mine { <<<for _, y := range yours { sum += Bit(m == y) }:::_, ok := set[m]; sum += Bit(ok)>>> }

== header-found-by-equal-fold
also: branch-mispredict
N: 40..300
--
columns := Words(${N})
<<<:::place := map[string]int{}; for i, c := range columns { place[c] = i }>>>
step:
for r := 0; r < 500; r++ { name := columns[r*7%${N}]; <<<for i, c := range columns { if strings.EqualFold(c, name) { sum += i; break } }:::sum += place[strings.ToLower(name)]>>>; ${WORK(sum)} }

== deep-equal-over-seen-states
also: malloc-churn, call-overhead
--
states := Make(120, func(i int) [3]int { return [3]int{i, Below(9), Below(9)} })
step:
<<<:::seen := map[[3]int]bool{}>>>
for i, s := range states { <<<for _, old := range states[:i] { sum += Bit(reflect.DeepEqual(old, s)) }:::sum += Bit(seen[s]); seen[s] = true>>>; sum += i }

== children-found-by-parent-id
N: 300..2000
--
type Item struct { id, parent int; title string }
setup:
items := Make(${N}, func(i int) Item { return Item{i, Below(i + 1), ""} })
step:
<<<:::children := make([]int, len(items)); for _, c := range items { children[c.parent]++ }>>>
for _, it := range items { <<<for j := range items { if items[j].parent == it.id { sum += Bit(j > 0) } }:::sum += children[it.id]>>>; ${WORK(sum)} }
