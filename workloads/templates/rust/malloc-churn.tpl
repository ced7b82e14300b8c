== owned-key-for-each-lookup
N: 200..3000
--
let names = words(${N});
let ages: HashMap<String, usize> = names.iter().cloned().zip(0..).collect();
step:
for name in &names { sum += ages[<<<&name.to_string().clone():::name>>>]; ${WORK(sum)} }

== entry-with-owned-word
N: 2000..20000
--
let book = text(${N});
let mut counts: BTreeMap<String, usize> = BTreeMap::new();
step:
for word in book.split_whitespace() {
@slow
    *counts.entry(word[..1].to_owned()).or_default() += 1;
@fast
    match counts.get_mut(&word[..1]) { Some(n) => *n += 1, None => { counts.insert(word[..1].to_owned(), 1); } }
@end
}
sum += counts.len();

== fields-collected-as-strings
N: 300..5000
--
let csv = table(${N});
step:
for line in csv.lines() {
@slow
    let fields: Vec<String> = line.split(',').map(String::from).collect();
    sum += fields[1].len();
@fast
    sum += line.split(',').nth(1).map_or(0, str::len);
@end
    ${WORK(sum)}
}

== neighbours-returned-in-vec
N: 40..200
--
fn around(x: usize, y: usize) -> <<<Vec<(usize, usize)>:::[(usize, usize); 4]>>> { opaque(<<<vec!:::>>>[(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]) }
let grid = make(${N}, |_| bytes(${N}));
step:
for y in 1..${N} - 1 { for x in 1..${N} - 1 {
    for (a, b) in around(x, y) { sum += grid[b][a] as usize; }
    ${WORK(sum)}
} }

== collect-between-adapters
K: 4..24
--
let rows = make(2000, |_| ints(${K}, 100));
step:
for row in &rows {
@slow
    let doubled: Vec<_> = row.iter().map(|v| v * 2).collect();
    let large: Vec<_> = doubled.iter().filter(|&&v| v > 4).collect();
    sum += large.into_iter().sum::<usize>();
@fast
    sum += row.iter().map(|v| v * 2).filter(|&v| v > 4).sum::<usize>();
@end
}

== lowercase-to-compare
N: 500..8000
--
let headers = words(${N});
let wanted = headers[7].to_uppercase();
step:
for h in &headers { if <<<h.to_ascii_lowercase() == wanted.to_ascii_lowercase():::h.eq_ignore_ascii_case(&wanted)>>> { sum += 1; } ${WORK(sum)} }

== vector-type-on-heap
T: f32 | f64
--
struct Point(<<<Vec<${T}>:::[${T}; 3]>>>);
impl Point { fn plus(&self, o: &Point) -> Point { Point(<<<self.0.iter().zip(&o.0).map(|(a, b)| a + b).collect():::[self.0[0] + o.0[0], self.0[1] + o.0[1], self.0[2] + o.0[2]]>>>) } }
let speed = Point([0.5, 0.25, 1.0].into());
let mut points = make(3000, |i| Point([i as ${T}, 1.0, 2.0].into()));
step:
for p in &mut points { *p = p.plus(&speed); ${WORK(sum)} }

== boxed-tree-rebuilt
also: pointer-chase, call-overhead
D: 8..14
--
@slow
struct Tree(Option<Box<(Tree, Tree)>>);
fn grow(d: u32) -> Tree { Tree((d > 0).then(|| Box::new((grow(d - 1), grow(d - 1))))) }
fn size(t: &Tree) -> usize { t.0.as_ref().map_or(1, |c| 1 + size(&c.0) + size(&c.1)) }
step:
sum += size(&grow(opaque(${D})));
@fast
type Arena = Vec<Option<(u32, u32)>>;
fn grow(a: &mut Arena, d: u32) -> u32 { let c = (d > 0).then(|| (grow(a, d - 1), grow(a, d - 1))); a.push(c); a.len() as u32 - 1 }
fn size(a: &Arena, t: u32) -> usize { a[t as usize].map_or(1, |c| 1 + size(a, c.0) + size(a, c.1)) }
let mut arena = Vec::new();
step:
arena.clear();
let root = grow(&mut arena, opaque(${D}));
sum += size(&arena, root);
@end

== linked-list-as-queue
N: 2000..40000
--
let mut queue: <<<LinkedList:::VecDeque>>><usize> = (0..64).collect();
step:
for job in 0..${N} { queue.push_back(job); sum += queue.pop_front().unwrap(); ${WORK(sum)} }

== push-without-capacity
K: 10..70
--
let lengths = make(600, |_| ${K});
<<<:::let mut row = Vec::with_capacity(${K});>>>
step:
for &n in &lengths {
    <<<let mut row = Vec::new();:::row.clear();>>>
    for i in 0..n { row.push(i as u32 * 3); }
    keep(&row);
    ${WORK(sum)}
}

== format-to-join-path
also: text-conversion
--
let parts = words(2000);
<<<:::let mut path = String::new();>>>
step:
for p in parts.windows(3) {
    <<<let path = format!("{}/{}/{}", p[0], p[1], p[2]);:::path.clear(); path += &p[0]; path.push('/'); path += &p[1]; path.push('/'); path += &p[2];>>>
    sum += opaque(&path).len();
    ${WORK(sum)}
}

== getter-clones-record
N: 300..5000
--
#[derive(Clone)]
struct User { name: String, mail: String, groups: Vec<String> }
struct Directory(Vec<User>);
impl Directory { fn get(&self, i: usize) -> <<<User:::&User>>> { <<<self.0[i].clone():::&self.0[i]>>> } }
let all = Directory(make(${N}, |_| User { name: word(), mail: word(), groups: words(3) }));
step:
for i in 0..${N} { let u = all.get(i); sum += u.name.len() + u.mail.len() + u.groups.len(); ${WORK(sum)} }

== sort-key-clones-name
also: branch-mispredict
N: 300..4000
--
let names = words(${N});
step:
let mut order: Vec<&String> = names.iter().collect();
order.<<<sort_by_key(|n| n.to_string()):::sort()>>>;
sum += order[0].len();

== lines-allocates-each
also: stream-overhead
N: 1000..20000
--
let data = words(${N}).join("\n");
step:
@slow
for line in Cursor::new(&data).lines() { sum += line.unwrap().len(); ${WORK(sum)} }
@fast
for line in data.lines() { sum += line.len(); ${WORK(sum)} }
@end

== tokens-own-their-text
also: branch-mispredict
--
enum Token<S> { Name(S), Keyword(S) }
let source = text(4000);
step:
let tokens: Vec<_> = source.split_ascii_whitespace().map(|w| if w.len() > 3 { Token::Name(w<<<.to_string():::>>>) } else { Token::Keyword(w<<<.to_string():::>>>) }).collect();
for t in &tokens { if let Token::Name(n) = t { sum += n.len(); } }

== boxed-error-for-misses
--
#[inline(never)]
fn check(v: usize) -> Result<usize, <<<Box<dyn std::error::Error>:::&'static str>>> > { if v % 8 != 0 { Err("not aligned".into()) } else { Ok(v / 8) } }
step:
for v in 0..opaque(8000) { sum += check(v).unwrap_or(1); ${WORK(sum)} }

== palindrome-by-reversed-string
also: branch-mispredict
--
let list = words(3000);
step:
sum += list.iter().filter(|w| <<<w.chars().rev().collect::<String>() == **w:::w.chars().rev().eq(w.chars())>>>).count();

== set-per-window
also: branch-mispredict, repeated-work
K: 4..14
--
let signal: Vec<u8> = bytes(1500).iter().map(|b| b % 32).collect();
step:
for w in signal.windows(${K}) { sum += <<<w.iter().collect::<BTreeSet<_>>().len():::w.iter().fold(0u32, |m, b| m | 1 << b).count_ones() as usize>>>; }

== path-cloned-in-search
D: 6..9
--
@slow
fn walk(path: Vec<u8>, left: u32) -> usize {
    if left == 0 { return path[2] as usize; }
    (0..3).map(|m| { let mut next = path.clone(); next.push(m); walk(next, left - 1) }).sum()
}
@fast
fn walk(path: &mut Vec<u8>, left: u32) -> usize {
    if left == 0 { return path[2] as usize; }
    (0..3).map(|m| { path.push(m); let n = walk(path, left - 1); path.pop(); n }).sum()
}
@end
step:
sum += walk(<<<:::&mut >>>Vec::new(), opaque(${D}));

== boxed-iterator-per-row
also: call-overhead
--
fn cells(row: &[usize]) -> <<<Box<dyn Iterator<Item = usize> + '_>:::impl Iterator<Item = usize> + '_>>> { <<<opaque(Box::new(row.iter().copied())):::row.iter().copied()>>> }
let data = ints(12000, 99);
step:
for row in data.chunks(3) { sum += cells(row).next().unwrap(); ${WORK(sum)} }

== rc-value-per-operation
--
@slow
#[derive(Clone)]
struct Value(Rc<RefCell<usize>>);
fn add(a: &Value, b: usize) -> Value { Value(Rc::new(RefCell::new((*a.0.borrow() + b) & 4095))) }
let mut stack = make(16, |i| Value(Rc::new(RefCell::new(i))));
@fast
struct Value(usize);
fn add(a: &Value, b: usize) -> Value { Value((a.0 + b) & 4095) }
let mut stack = make(16, Value);
@end
let program = ints(6000, 16);
step:
for (pc, &r) in program.iter().enumerate() { stack[pc % 16] = add(&stack[r], pc); ${WORK(sum)} }

== eager-default-string
--
let labels = make(5000, |i| (i % 64 != 0).then(word));
step:
for l in &labels { sum += opaque(<<<l.clone().unwrap_or("unknown".to_string()):::l.as_deref().unwrap_or("unknown")>>>).len(); ${WORK(sum)} }

== char-to-string-per-letter
--
let message = text(1200);
step:
let mut out = String::with_capacity(message.len());
for c in message.chars() { <<<out += &c.to_uppercase().to_string():::out.push(c.to_ascii_uppercase())>>>; }
sum += opaque(out).len();

== nested-vec-small-matrix
--
let seeds = reals(1500);
step:
for &s in &seeds {
    let mut m = <<<vec![vec![s; 4]; 4]:::[[s; 4]; 4]>>>;
    for i in 0..4 { m[i][i] += 1.0; }
    sum += opaque(&m).iter().map(|r| r[0] * r[3]).sum::<f64>() as usize;
    ${WORK(sum)}
}

== merge-sort-splits-into-vecs
also: branch-mispredict
N: 500..10000
--
fn merge(a: &[usize], b: &[usize], out: &mut [usize]) { let (mut i, mut j) = (0, 0); for o in out { if j == b.len() || (i < a.len() && a[i] <= b[j]) { *o = a[i]; i += 1 } else { *o = b[j]; j += 1 } } }
fn sort(v: &mut [usize], spare: &mut [usize]) {
    let (n, h) = (v.len(), v.len() / 2);
    if n < 2 { return; }
@slow
    let (mut a, mut b) = (v[..h].to_vec(), v[h..].to_vec());
    sort(&mut a, spare); sort(&mut b, spare); merge(&a, &b, v);
@fast
    sort(&mut v[..h], spare); sort(&mut v[h..], spare);
    merge(&v[..h], &v[h..], &mut spare[..n]); v.copy_from_slice(&spare[..n]);
@end
}
let (data, mut spare) = (ints(${N}, 9999), vec![0; ${N}]);
step:
let mut v = data.clone(); sort(&mut v, &mut spare); sum += v[9];

== one-buffer-per-heavy-record
K: 150..900
--
let data = ints(${K}, 1000);
step:
for r in 0..100 { let scaled: Vec<usize> = data.iter().map(|v| (v ^ r) * 5).collect(); sum += opaque(&scaled).windows(2).map(|w| w[0].abs_diff(w[1])).max().unwrap(); }

== small-label-beside-real-work
R: 60..400
--
let names = words(300);
step:
for n in &names { <<<let n = opaque(n.clone());:::>>> sum += crunch(n.len(), ${R}); }

== scratch-vec-beside-filter
also: scalar-loop, dependency-chain
K: 24..64
--
let (signal, taps) = (reals(${K} + 8), reals(8));
<<<:::let mut out = Vec::new();>>>
step:
for _ in 0..200 {
    <<<let mut out = Vec::with_capacity(${K} + 1);:::out.clear();>>>
    out.extend(signal.windows(8).map(|w| w.iter().zip(&taps).map(|(a, b)| a * b).sum::<f64>()));
    keep(&out);
}
