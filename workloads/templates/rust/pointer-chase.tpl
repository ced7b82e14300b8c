== index-linked-arena
also: tlb-pressure, random-access
N: 200000..900000
--
let order = <<<shuffled(${N}):::make(${N}, |i| i)>>>;
let mut nodes = vec![(0usize, [1usize; 3]); ${N}];
for i in 0..${N} { nodes[order[i]].0 = order[(i + 1) % ${N}]; }
let mut at = 0;
step:
for _ in 0..40000 { sum += nodes[at].1[0]; at = nodes[at].0; ${WORK(sum)} }

== boxed-list-relinked
also: tlb-pressure
N: 30000..150000
--
struct Node { value: usize, next: Option<Box<Node>> }
let mut nodes = make(${N}, |value| Box::new(Node { value, next: None }));
@slow
for i in 1..${N} { nodes.swap(i, below(i)); }
let head = nodes.into_iter().fold(None, |next, mut n| { n.next = next; Some(n) });
@fast
let values: Vec<usize> = nodes.iter().map(|n| n.value).collect();
@end
step:
for v in <<<iter::successors(head.as_ref(), |n| n.next.as_ref()).map(|n| n.value):::&values>>> { sum += v; ${WORK(sum)} }

== std-linked-lists-interleaved
also: tlb-pressure, strided-access, sparse-line-use
--
let mut lists = vec![<<<LinkedList:::VecDeque>>>::new(); 200];
for v in 0..100000 { lists[below(200)].push_back(v); }
step:
for l in &lists { sum += l.iter().sum::<usize>(); }

== unbalanced-search-tree
also: branch-mispredict, tlb-pressure, random-access
--
@slow
struct Node { key: usize, kids: [Option<Box<Node>>; 2] }
let mut root: Option<Box<Node>> = None;
for key in shuffled(100000) { let mut at = &mut root; while let Some(n) = at { at = &mut n.kids[(key > n.key) as usize]; } *at = Some(Box::new(Node { key, kids: [None, None] })); }
@fast
let keys: HashSet<u32> = (0..100000).collect();
@end
let asked = ints(15000, 100000);
step:
for &k in &asked { <<<let mut at = &root; while let Some(n) = at { if n.key == k { sum += 1; break; } at = &n.kids[(k > n.key) as usize]; }:::sum += keys.contains(&(k as u32)) as usize;>>> }

== rc-parent-chain
also: tlb-pressure
--
struct Scope { size: usize, parent: Option<Rc<RefCell<Scope>>> }
let all = make(80000, |size| Rc::new(RefCell::new(Scope { size, parent: None })));
let order = <<<shuffled(80000):::make(80000, |i| i)>>>;
for w in order.windows(2) { all[w[0]].borrow_mut().parent = Some(all[w[1]].clone()); }
step:
let mut at = Some(all[order[0]].clone());
while let Some(s) = at { sum += s.borrow().size; at = s.borrow().parent.clone(); ${WORK(sum)} }

== union-find-without-compression
also: repeated-work, branch-mispredict
--
let (order, mut parent) = (shuffled(60000), make(60000, |i| i));
for c in order.chunks(150) { for w in c.windows(2) { parent[w[1]] = <<<w[0]:::c[0]>>>; } }
step:
for mut v in 0..4000 { while parent[v] != v { v = parent[v]; } sum += v; ${WORK(sum)} }

== one-walk-at-a-time
also: random-access, tlb-pressure
--
let (next, mut walkers) = (make(1 << 22, |i| (i * 1664525 + 1013904223 & (1 << 22) - 1) as u32), ints(8, 1 << 22));
step:
<<<for w in &mut walkers { for _ in 0..5000:::for _ in 0..5000 { for w in &mut walkers>>> { *w = next[*w] as usize; } }

== short-list-of-heavy-jobs
--
let jobs: LinkedList<usize> = (0..200).collect();
step:
for &j in &jobs { sum += crunch(j, 90); }
