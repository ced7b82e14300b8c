== contains-on-vec
T: u16 | u32 | u64
N: 1500..9000
--
let banned: <<<Vec:::HashSet>>><${T}> = ints(${N}, 60000).iter().map(|&v| v as ${T}).collect();
let visitors = ints(800, 60000);
step:
for &v in &visitors { if banned.contains(&(v as ${T})) { sum += 1; } ${WORK(sum)} }

== dedup-by-contains
also: branch-mispredict
N: 300..2000
--
let names = words(${N});
step:
let mut seen = <<<Vec:::HashSet>>>::new();
for n in &names { <<<if !seen.contains(&n) { seen.push(n); }:::seen.insert(n);>>> }
sum += seen.len();

== find-customer-by-id
N: 100..3000
--
struct Customer { id: usize, credit: usize, name: String }
let customers: Vec<_> = shuffled(${N}).into_iter().map(|id| Customer { id, credit: id % 7, name: word() }).collect();
<<<:::let index: HashMap<_, _> = customers.iter().enumerate().map(|(i, c)| (c.id, i)).collect();>>>
let orders = ints(1000, ${N});
step:
for id in &orders { sum += <<<customers.iter().find(|c| c.id == *id).unwrap():::customers[index[id]]>>>.credit; ${WORK(sum)} }

== intern-by-position
also: branch-mispredict
N: 80..1200
--
let symbols = words(${N});
let uses = make(800, |_| symbols[below(${N})].clone());
<<<:::let ids: HashMap<String, usize> = symbols.iter().cloned().zip(0..).collect();>>>
step:
for u in &uses { sum += <<<symbols.iter().position(|s| s == u).unwrap():::ids[u]>>>; ${WORK(sum)} }

== scan-of-sorted-times
also: branch-mispredict
N: 500..8000
--
let mut times = reals(${N}); times.sort_by(f64::total_cmp);
let queries = reals(600);
step:
for q in &queries { sum += <<<times.iter().take_while(|t| *t < q).count():::times.partition_point(|t| t < q)>>>; ${WORK(sum)} }

== map-searched-by-iterating
also: branch-mispredict
N: 100..2000
--
let stock: HashMap<usize, usize> = (0..${N}).map(|k| (k * 3, k)).collect();
step:
for k in 0..500 { sum += <<<stock.iter().find(|e| *e.0 == k * 2).map(|e| e.1):::stock.get(&(k * 2))>>>.unwrap_or(&0); ${WORK(sum)} }

== hash-ignores-a-field
also: branch-mispredict
N: 300..2000
--
#[derive(PartialEq, Eq)]
struct Cell { layer: u32, at: u32 }
impl Hash for Cell { fn hash<H: Hasher>(&self, h: &mut H) { <<<self.layer:::self.at>>>.hash(h) } }
let cells: HashSet<_> = (0..${N}).map(|at| Cell { layer: at % 2, at }).collect();
step:
for at in 0..${N} { sum += cells.contains(&Cell { layer: at % 2, at }) as usize; }

== visited-points-in-vec
also: branch-mispredict
N: 800..4000
--
let moves = ints(${N}, 4);
step:
let (mut at, mut seen) = ((0i32, 0i32), <<<Vec:::HashSet>>>::new());
for &m in &moves { at = (at.0 + [1, 0, -1, 1][m], at.1 + [0, 1, 0, -1][m]); <<<if !seen.contains(&at) { seen.push(at); }:::seen.insert(at);>>> }
sum += seen.len();

== counts-in-pair-list
also: branch-mispredict
--
let vocabulary = words(400);
let tokens = ints(2500, 400);
step:
@slow
let mut counts: Vec<(&str, usize)> = Vec::new();
for &t in &tokens { match counts.iter_mut().find(|c| c.0 == vocabulary[t]) { Some(c) => c.1 += 1, None => counts.push((&vocabulary[t], 1)) } }
@fast
let mut counts: HashMap<&str, usize> = HashMap::new();
for &t in &tokens { *counts.entry(&vocabulary[t]).or_default() += 1; }
@end
sum += counts.len();

== two-sum-by-any
N: 400..2500
--
let values = ints(${N}, 1 << 20);
step:
<<<:::let set: HashSet<_> = values.iter().collect();>>>
for a in &values { let b = (1 << 20) - a; sum += <<<values.iter().any(|&v| v == b):::set.contains(&b)>>> as usize; }

== linked-list-membership
also: pointer-chase
N: 150..1500
--
let open: <<<LinkedList:::BTreeSet>>><usize> = (0..${N}).map(|v| v * 2).collect();
step:
for id in 0..400 { sum += open.contains(&(id * 5)) as usize; ${WORK(sum)} }

== edges-filtered-per-node
N: 200..1200
--
let edges = make(${N} * 3, |_| (below(${N}) as u32, below(${N}) as u32));
<<<:::let next = make(${N}, |n| edges.iter().filter(|e| e.0 == n as u32).copied().collect::<Vec<_>>());>>>
step:
for n in 0..${N} { for e in <<<edges.iter().filter(|e| e.0 == n as u32):::&next[n]>>> { sum += e.1 as usize; ${WORK(sum)} } }

== first-free-slot
N: 1000..4000
--
step:
let mut slots: Vec<Option<u32>> = vec![None; ${N}];
<<<:::let mut free: Vec<usize> = (0..${N}).rev().collect();>>>
for v in 0..${N} { let at = <<<slots.iter().position(Option::is_none):::free.pop()>>>.unwrap(); slots[at] = Some(v); sum += at; ${WORK(sum)} }

== range-lookup-in-btree-by-scan
also: branch-mispredict, pointer-chase
N: 200..2000
--
let zones: BTreeMap<usize, usize> = (0..${N}).map(|z| (z * 100, z)).collect();
let addresses = ints(300, ${N} * 100 - 100);
step:
for &a in &addresses { sum += zones.<<<iter().find(|z| *z.0 >= a):::range(a..).next()>>>.unwrap().1; }

== stop-words-in-slice
also: branch-mispredict
N: 60..600
--
let stop: <<<Vec:::HashSet>>><String> = words(${N}).into_iter().collect();
let article = words(1500);
step:
sum += article.iter().filter(|w| !stop.contains(*w)).map(|w| crunch(w.len(), 6)).sum::<usize>();

== deque-lru-position
also: redundant-copy, branch-mispredict
N: 300..3000
--
let resident: VecDeque<usize> = shuffled(${N}).into();
<<<:::let place: HashMap<usize, usize> = resident.iter().copied().zip(0..).collect();>>>
let requests = ints(700, ${N});
step:
for r in &requests { sum += <<<resident.iter().position(|p| p == r).unwrap():::place[r]>>>; ${WORK(sum)} }

== four-allowed-methods
R: 40..150
--
let allowed = opaque(vec![3usize, 9, 27, 81]);
step:
for i in 0..1000 { if !allowed.contains(&i) { sum += crunch(i, ${R}); } }

== single-pass-for-maximum
also: scalar-loop, dependency-chain
N: 20000..60000
--
let scores = make(${N}, |_| (rnd() as u32, rnd() as u32));
step:
sum += scores.iter().filter(|s| s.1 > 1000).max_by_key(|s| s.0).unwrap().1 as usize;

== children-by-parent-id
N: 300..2000
--
let parents = make(${N}, |i| (below(i + 1), word()));
step:
<<<:::let mut children = vec![0; ${N}]; for p in &parents { children[p.0] += 1; }>>>
for id in 0..${N} { sum += <<<parents.iter().filter(|p| p.0 == id).count():::children[id]>>>; }

== keys-any-instead-of-contains-key
also: branch-mispredict
--
let (users, logins): (BTreeMap<String, usize>, _) = (words(500).into_iter().zip(0..).collect(), words(300));
step:
for l in &logins { sum += <<<users.keys().any(|k| k == l):::users.contains_key(l)>>> as usize; ${WORK(sum)} }
