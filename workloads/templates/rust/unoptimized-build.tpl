== iterator-pipeline
flags: <<<-Copt-level=0:::>>>
--
let v = ints(3000, 999);
step:
sum += v.iter().map(|x| x * 3).filter(|x| x % 64 != 0).sum::<usize>();

== indexed-range-loop
flags: <<<-Copt-level=0:::>>>
--
let (a, mut b) = (ints(3000, 99), ints(3000, 99));
step:
for i in 0..a.len() { b[i] = (a[i] + b[i]) / 2; }

== while-loop-arithmetic
flags: <<<-Copt-level=0:::>>>
--
step:
let mut i = 0;
while i < 20000 { sum += held(i * i) % 7; i += 1; }

== sieve-with-step-by
flags: <<<-Copt-level=0:::>>>
--
let mut composite = vec![false; 20000];
step:
for i in 2..142 { for j in (i * i..20000).step_by(i) { composite[j] = true; } }

== hash-map-entries
flags: <<<-Copt-level=0:::>>>
--
let (keys, mut counts) = (ints(1000, 200), HashMap::new());
step:
for &k in &keys { *counts.entry(k).or_insert(0usize) += 1; }

== sort-records
also: branch-mispredict
flags: <<<-Copt-level=0:::>>>
--
let rows = make(500, |i| (below(9999), i));
step:
let mut v = rows.clone(); v.sort_by(|a, b| b.0.cmp(&a.0)); sum += v[0].1;

== characters-of-text
flags: <<<-Copt-level=0:::>>>
--
let s = text(500);
step:
sum += s.chars().filter(|c| c.is_alphabetic()).map(|c| c as usize).sum::<usize>();

== split-and-parse
also: text-conversion, branch-mispredict
flags: <<<-Copt-level=0:::>>>
--
let input = numbers(600);
step:
for line in input.lines() { sum += line.split(' ').map(|t| t.parse::<usize>().unwrap()).max().unwrap(); }

== nested-vec-product
also: dependency-chain, scalar-loop
flags: <<<-Copt-level=0:::>>>
--
let (a, mut c) = (make(24, |_| reals(24)), make(24, |_| reals(24)));
step:
for i in 0..24 { for j in 0..24 { c[i][j] = 0.0; for k in 0..24 { c[i][j] += a[i][k] * a[j][k]; } } }

== vector-operators
flags: <<<-Copt-level=0:::>>>
--
#[derive(Clone, Copy)]
struct V([f32; 3]);
impl std::ops::Sub for V { type Output = V; fn sub(self, o: V) -> V { V([self.0[0] - o.0[0], self.0[1] - o.0[1], self.0[2] - o.0[2]]) } }
let mut ps = make(3000, |i| V([i as f32; 3]));
step:
for p in ps.iter_mut() { *p = V([1.0; 3]) - *p; }

== life-generation
also: scalar-loop
flags: <<<-Copt-level=0:::>>>
--
let (grid, mut next) = (make(1600, |_| below(2) as u8), bytes(1600));
step:
for i in 41..1559 { let n: u8 = [i - 41, i - 40, i - 39, i - 1, i + 1, i + 39, i + 40, i + 41].iter().map(|&j| grid[j]).sum(); next[i] = (n | grid[i] == 3) as u8; }

== edit-distance
also: dependency-chain
flags: <<<-Copt-level=0:::>>>
--
let (a, b) = (bytes(70), bytes(70));
step:
let mut row: Vec<usize> = (0..=70).collect();
for (i, x) in a.iter().enumerate() { let mut corner = mem::replace(&mut row[0], i + 1); for (j, y) in b.iter().enumerate() { let d = (corner + (x != y) as usize).min(row[j].min(row[j + 1]) + 1); corner = mem::replace(&mut row[j + 1], d); } }
sum += row[70];

== btree-inserts
also: branch-mispredict, malloc-churn
flags: <<<-Copt-level=0:::>>>
--
let keys = ints(600, 9999);
step:
let mut set = BTreeSet::new();
for &k in &keys { set.insert(k); }
sum += set.len();

== heap-of-distances
also: branch-mispredict
flags: <<<-Copt-level=0:::>>>
--
let (costs, mut heap) = (ints(500, 9999), BinaryHeap::new());
step:
for (n, &c) in costs.iter().enumerate() { heap.push(Reverse((c, n))); }
while let Some(Reverse((c, _))) = heap.pop() { sum += c; }

== wrapping-checksum
flags: <<<-Copt-level=0:::>>>
--
let data = bytes(6000);
step:
sum += data.chunks(2).fold(0u32, |s, c| s.wrapping_add(u16::from_be_bytes([c[0], c[1]]).into())) as usize;

== deque-sliding-window
flags: <<<-Copt-level=0:::>>>
--
let (data, mut window) = (ints(3000, 99), VecDeque::new());
step:
for &v in &data { window.push_back(v); if window.len() > 16 { sum += window.pop_front().unwrap_or(0); } }

== option-and-result-chains
flags: <<<-Copt-level=0:::>>>
--
fn half(v: usize) -> Result<usize, ()> { v.checked_sub(1).map(|v| v / 2).ok_or(()) }
let data = ints(3000, 9999);
step:
for &v in &data { sum += half(v).and_then(half).unwrap_or_default(); }

== zip-of-channels
flags: <<<-Copt-level=0:::>>>
--
let (l, r, mut mix) = (floats(3000), floats(3000), floats(3000));
step:
mix.iter_mut().zip(l.iter().zip(r.iter())).for_each(|(m, (a, b))| *m = (a + b).clamp(0.1, 1.5));

== windows-of-depths
flags: <<<-Copt-level=0:::>>>
--
let depths = ints(3000, 9999);
step:
sum += depths.windows(4).filter(|w| w.first() < w.last()).count();

== refcell-counters
flags: <<<-Copt-level=0:::>>>
--
let nodes = make(2000, |i| Rc::new(RefCell::new(i)));
step:
for n in &nodes { let n = Rc::clone(n); *n.borrow_mut() ^= 1; sum += *n.borrow(); }

== generic-trait-helpers
flags: <<<-Copt-level=0:::>>>
--
fn largest<T: PartialOrd + Copy>(v: impl IntoIterator<Item = T>) -> Option<T> { v.into_iter().reduce(|a, b| if b > a { b } else { a }) }
let data = ints(4000, 9999);
step:
sum += largest(data.iter().copied()).unwrap();

== swap-and-reverse
flags: <<<-Copt-level=0:::>>>
--
let mut deck = ints(52, 52);
step:
for k in 2..52 { deck[..k].reverse(); for i in 1..k { deck.swap(i, i / 2); } }

== flat-map-pairs
flags: <<<-Copt-level=0:::>>>
--
step:
sum += (1..=opaque(60usize)).flat_map(|a| (a..=60).map(move |b| a * a + b * b)).filter(|c| c & 63 == 1).count();

== collect-into-vec
flags: <<<-Copt-level=0:::>>>
--
let raw = bytes(4000);
step:
let wide: Vec<u32> = raw.iter().rev().map(|&b| u32::from(b) << 4).collect();
keep(&wide);

== binary-searches
also: branch-mispredict
flags: <<<-Copt-level=0:::>>>
--
let sorted = make(1000, |i| i * 3);
step:
for k in 0..600 { sum += sorted.binary_search(&k).unwrap_or_else(|at| at); }

== string-pushed-by-character
flags: <<<-Copt-level=0:::>>>
--
let (plain, mut coded) = (text(400), String::new());
step:
coded.clear();
for c in plain.chars() { coded.push(char::from(c as u8 ^ 1)); }

== recursive-boxed-tree
also: call-overhead, pointer-chase
flags: <<<-Copt-level=0:::>>>
--
enum Tree { Leaf(usize), Fork(Box<Tree>, Box<Tree>) }
fn grow(d: usize) -> Tree { if d == 0 { Tree::Leaf(1) } else { Tree::Fork(Box::new(grow(d - 1)), Box::new(grow(d - 1))) } }
fn total(t: &Tree) -> usize { match t { Tree::Leaf(v) => *v, Tree::Fork(a, b) => [a, b].iter().map(|k| total(k)).sum() } }
let tree = grow(10);
step:
sum += total(&tree);

== derived-comparisons
flags: <<<-Copt-level=0:::>>>
--
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Version(u32, u32, usize);
let releases = make(3000, |i| Version(1, 2, i));
step:
sum += releases.iter().max().unwrap().2;

== escape-time-loop
also: dependency-chain
flags: <<<-Copt-level=0:::>>>
--
step:
for p in 0..opaque(80) {
    let (c, mut x, mut y) = (p as f64 * -0.005, 0f64, 0f64);
    for _ in 0..50 { (x, y) = (x.powi(2) - y.powi(2) + c, 2.0 * x * y + 0.2); if x.abs() > 2.0 { break; } sum += 1; }
}

== peekable-run-lengths
flags: <<<-Copt-level=0:::>>>
--
let row = make(4000, |i| (i / 7) as u8);
step:
let mut pixels = row.iter().peekable();
while let Some(p) = pixels.next() { while pixels.next_if_eq(&p).is_some() { sum += 1; } }
