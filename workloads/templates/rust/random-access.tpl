== gather-by-shuffled-ids
also: tlb-pressure, sparse-line-use, memory-bandwidth
M: 3..7
--
let (prices, mut ids) = (vec![3usize; ${M} << 20], ints(400000, ${M} << 20));
<<<:::ids.sort_unstable();>>>
step:
for &i in &ids { sum += prices[i]; ${WORK(sum)} }

== counters-in-huge-table
also: tlb-pressure
--
const SLOTS: usize = <<<12 << 20:::1 << 15>>>;
let (mut counts, mut key) = (vec![1u32; SLOTS], 0);
step:
for _ in 0..100000 { key += 1; counts[scramble(key) % SLOTS] += 1; ${WORK(sum)} }

== bloom-filter-unblocked
also: tlb-pressure
--
let (bits, mut key) = (vec![!0u64; 1 << 22], 0);
step:
for _ in 0..30000 { key += 1; let h = scramble(key); for k in 0..6 { let at = <<<scramble(h ^ k):::(h & !7 | h >> 40 + k * 3 & 7)>>> & (1 << 22) - 1; sum += (bits[at] >> k & 1) as usize; } }

== hash-map-for-dense-ids
also: tlb-pressure, pointer-chase, branch-mispredict
--
let rows: <<<HashMap<usize, [usize; 4]>:::Vec<[usize; 4]>>>> = (0..400000).map(|k| <<<(k, [k; 4]):::[k; 4]>>>).collect();
let mut id = 0;
step:
for _ in 0..30000 { id = (id + 1) % 400000; sum += rows[<<<&:::>>>id][2]; ${WORK(sum)} }

== sparse-matrix-scattered-columns
also: tlb-pressure, dependency-chain
--
let x = vec![0.5f64; 4 << 20];
let entries = make(400000, |i| (<<<below(4 << 20):::(i + below(200))>>> as u32, 1.5f32));
step:
for row in entries.chunks(8) { sum += row.iter().map(|e| x[e.0 as usize] * e.1 as f64).sum::<f64>() as usize; }

== particles-scatter-to-grid
also: tlb-pressure
--
let mut density = vec![vec![1f32; 3000]; 3000];
let particles = make(300000, |i| <<<(below(3000), below(3000)):::(i / 3000, i % 3000 / 8 * 8 + below(8))>>>);
step:
for &(y, x) in &particles { density[y][x] += 0.25; ${WORK(sum)} }

== boxes-visited-out-of-order
also: tlb-pressure, pointer-chase, sparse-line-use
--
let mut items = make(400000, |i| Box::new([i; 7]));
<<<for i in 1..items.len() { items.swap(i, below(i)); }:::>>>
step:
sum += items.iter().map(|b| b[0] + b[6]).sum::<usize>();

== lookups-in-small-table
--
let (palette, pixels) = (ints(1024, 255), ints(3000, 1024));
step:
for _ in 0..5 { for &p in opaque(&pixels) { sum += palette[p] * 3 ^ p; } }
