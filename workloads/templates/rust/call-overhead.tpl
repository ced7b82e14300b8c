== accessor-not-inlined
also: scalar-loop
--
struct Image(Vec<u8>);
impl Image { <<<#[inline(never)]:::#[inline]>>> fn at(&self, i: usize) -> u8 { self.0[i] } }
let image = Image(bytes(20000));
step:
for i in 0..image.0.len() { sum += image.at(i) as usize; ${WORK(sum)} }

== dyn-closure-per-element
also: scalar-loop
--
#[inline(never)]
fn apply(v: &mut [f32], f: &<<<dyn:::impl>>> Fn(f32) -> f32) { for x in v { *x = opaque(f)(*x); } }
let mut v = floats(8000);
step:
apply(&mut v, &|x| 1.0 - x);

== boxed-iterator-chain
also: scalar-loop
--
fn stage<'a>(i: impl Iterator<Item = usize> + 'a) -> <<<Box<dyn Iterator<Item = usize> + 'a>:::impl Iterator<Item = usize> + 'a>>> { <<<opaque(Box::new(i)):::i>>> }
let data = ints(8000, 99);
step:
for v in stage(stage(stage(data.iter().copied()).map(|v| v + 2)).map(|v| v * 3)) { sum += v; ${WORK(sum)} }

== operators-from-another-crate
also: store-forwarding, scalar-loop
--
#[derive(Clone, Copy)]
struct V(f64, f64);
impl std::ops::Add for V { type Output = V; <<<#[inline(never)]:::>>> fn add(self, o: V) -> V { V(self.0 + o.0, self.1 + o.1) } }
impl std::ops::Mul<f64> for V { type Output = V; <<<#[inline(never)]:::>>> fn mul(self, k: f64) -> V { V(self.0 * k, self.1 * k) } }
let mut bodies = make(2000, |_| (V(0.0, 0.0), V(real(), real())));
step:
for (p, v) in &mut bodies { *p = *p + *v * 0.01; }

== trait-object-sink-per-sample
also: scalar-loop
--
trait Sink { fn put(&mut self, v: u32); fn put_all(&mut self, v: &[u32]) { v.iter().for_each(|&x| self.put(x)) } }
struct Peak(u32);
impl Sink for Peak { fn put(&mut self, v: u32) { self.0 |= v } }
let (mut sink, samples): (Box<dyn Sink>, _) = (opaque(Box::new(Peak(0))), make(10000, |_| rnd() as u32));
step:
<<<for &s in &samples { sink.put(s); }:::sink.put_all(&samples);>>>

== comparator-as-function-pointer
also: branch-mispredict, scalar-loop
--
let (data, less) = (make(12000, |i| i * 3), <<<opaque::<fn(&usize, &usize) -> bool>(|a, b| a < b):::|a: &usize, b: &usize| a < b>>>);
step:
for w in data.windows(2) { sum += less(&w[0], &w[1]) as usize; }

== recursive-halving-to-single-items
also: scalar-loop
--
fn total(v: &[usize]) -> usize { if v.len() <= <<<1:::256>>> { return v.iter().sum(); } let (a, b) = v.split_at(v.len() / 2); total(a) + total(b) }
let data = ints(8192, 99);
step:
sum += total(&data);

== call-per-row
--
#[inline(never)]
fn energy(row: &[u8]) -> u32 { row.iter().map(|&p| p as u32 * p as u32).sum() }
let image = bytes(512 * 60);
step:
for row in image.chunks(512) { sum += energy(row) as usize; }

== visitor-called-per-field
also: scalar-loop
--
#[inline(never)]
fn visit(rows: &[[u32; 4]], f: &mut <<<dyn:::impl>>> FnMut(u32)) { for r in rows { for &v in r { f(v) } } }
let rows = make(2500, |i| [i as u32; 4]);
step:
visit(&rows, opaque(&mut |v| sum += v as usize));
