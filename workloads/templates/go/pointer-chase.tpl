== nodes-linked-in-random-order
also: tlb-pressure
N: 100000..900000
--
type Node struct { next *Node; value [3]int }
setup:
nodes, order := make([]Node, ${N}), <<<Shuffled:::Sequence>>>(${N})
for i, o := range order { nodes[o].next = &nodes[order[(i+1)%${N}]] }
start := &nodes[0]
step:
n := start
for i := 0; i < 40000; i++ { sum += n.value[0]; n = n.next; ${WORK(sum)} }
start = n

== container-list-after-moves
also: tlb-pressure
N: 30000..120000
--
@slow
l := list.New()
elements := Make(${N}, func(i int) *list.Element { return l.PushBack(i & 255) })
for _, i := range Shuffled(${N}) { l.MoveToBack(elements[i]) }
@fast
values := Ints(${N}, 256)
@end
step:
<<<for e := l.Front(); e != nil; e = e.Next() { v := e.Value.(int):::for _, v := range values {>>>; sum += v; ${WORK(sum)} }

== search-tree-of-pointers
also: branch-mispredict, tlb-pressure, random-access
--
type Tree struct { key int; kids [2]*Tree }
func slot(at **Tree, k int) **Tree { for *at != nil && (*at).key != k { at = &(*at).kids[Bit(k > (*at).key)] }; return at }
setup:
<<<var root *Tree; for _, k := range Shuffled(100000) { *slot(&root, k) = &Tree{key: k} }:::present := Filled(100000, true)>>>
asked := Ints(15000, 100000)
step:
for _, k := range asked { sum += Bit(<<<*slot(&root, k) != nil:::present[k]>>>); ${WORK(sum)} }

== cycle-of-a-permutation
also: random-access, tlb-pressure
--
const n = 1 << 22
next, walkers := Make(n, func(i int) int32 { return int32((i*1664525 + 1013904223) % n) }), Ints(8, n)
step:
<<<for w := range walkers { for s := 0; s < 5000; s++:::for s := 0; s < 5000; s++ { for w := range walkers>>> { walkers[w] = int(next[walkers[w]]) } }

== adjacency-as-linked-edges
also: tlb-pressure, random-access, branch-mispredict
--
type Edge struct { to int; next *Edge }
setup:
graph := make([]<<<*Edge:::[]int>>>, 500)
for i := 0; i < 250000; i++ { v := Below(500); graph[v] = <<<&Edge{i, graph[v]}:::append(graph[v], i)>>> }
step:
for _, edges := range graph { <<<for e := edges; e != nil; e = e.next { sum += e.to }:::for _, to := range edges { sum += to }>>> }

== list-that-fits-the-cache
--
type Link struct { weight int; next *Link }
setup:
links, order := make([]Link, 1500), Shuffled(1500)
for i, o := range order[1:] { links[order[i]].next = &links[o] }
step:
for r := 0; r < 8; r++ { <<<for l := &links[order[0]]; l != nil; l = l.next { sum += l.weight }:::for i := range links { sum += links[i].weight }>>> }

== chain-of-heavy-stages
--
type Stage struct { rounds int; next *Stage }
setup:
var first *Stage
for i := 0; i < 100; i++ { first = &Stage{300, first} }
step:
for s := first; s != nil; s = s.next { sum += Crunch(sum, s.rounds) }
