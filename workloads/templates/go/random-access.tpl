== rows-fetched-by-shuffled-id
also: tlb-pressure, sparse-line-use, memory-bandwidth
--
const n = 5 << 20
column, ids := Filled(n, 1), Make(150000, func(i int) int { return <<<Below(n):::i*4 + Below(4)>>> })
step:
for _, id := range ids { sum += column[id]; ${WORK(sum)} }

== large-map-for-dense-keys
also: tlb-pressure, branch-mispredict, pointer-chase
--
const n = 500000
scores, at := make(<<<map[int]int:::[]int>>>, n), 0
for k := 0; k < n; k++ { scores[k] = k }
step:
for i := 0; i < 30000; i++ { at = (at + 1) % n; sum += scores[at]; ${WORK(sum)} }

== sketch-wider-than-cache
also: tlb-pressure
--
const width = <<<1 << 22:::1 << 13>>>
rows, key := Make(3, func(int) []uint32 { return Filled(width, uint32(1)) }), 0
step:
for i := 0; i < 40000; i++ { key++; h := Scramble(key); for r, row := range rows { row[h>>(r*20)&(width-1)]++ }; ${WORK(sum)} }

== ranks-pushed-along-edges
also: tlb-pressure
--
const n = 4 << 20
rank, targets := Filled(n, 1.0), Make(400000, func(i int) int32 { return int32(<<<Below(n):::i/4 + Below(500)>>>) })
step:
for _, t := range targets { rank[t] += 0.15 }

== pointers-in-shuffled-order
also: tlb-pressure, pointer-chase, sparse-line-use
--
type Item struct { weight int; rest [7]int }
setup:
items, order := Filled(400000, Item{weight: 1}), <<<Shuffled:::Sequence>>>(400000)
refs := Make(400000, func(i int) *Item { return &items[order[i]] })
step:
for _, r := range refs { sum += r.weight; ${WORK(sum)} }

== seen-flags-as-words
also: tlb-pressure
--
const n = 1 << 22
seen, key := Filled(<<<n:::n/64>>>, 1), 0
step:
for i := 0; i < 100000; i++ { key++; id := Scramble(key) % n; <<<sum += seen[id]; seen[id] = 1:::sum += seen[id>>6] >> (id & 63) & 1; seen[id>>6] |= 1 << (id & 63)>>> }

== substitution-box
also: scalar-loop
--
box, data := Bytes(256), Bytes(12000)
step:
for i, b := range data { data[i] = box[b] ^ byte(i) }
