== boxed-shapes-mixed
also: call-overhead, branch-mispredict, dependency-chain
--
trait Shape { fn area(&self) -> f32; }
struct Circle(f32); struct Square(f32); struct Ring(f32, f32);
impl Shape for Circle { fn area(&self) -> f32 { 3.14 * self.0 * self.0 } }
impl Shape for Square { fn area(&self) -> f32 { self.0 * self.0 } }
impl Shape for Ring { fn area(&self) -> f32 { 3.14 * (self.0 * self.0 - self.1) } }
let mut kinds = ints(50000, 3);
<<<:::kinds.sort();>>>
let shapes = make(50000, |i| -> Box<dyn Shape> { match kinds[i] { 0 => Box::new(Circle(2.0)), 1 => Box::new(Square(3.0)), _ => Box::new(Ring(4.0, 1.0)) } });
step:
for s in &shapes { sum += s.area() as usize; ${WORK(sum)} }

== function-table-by-opcode
also: call-overhead
--
let ops: [fn(usize) -> usize; 4] = opaque([|x| x + 1, |x| x * 3, |x| x * 2 + 7, |_| 5]);
let program = ints(60000, 4);
step:
for (x, &op) in program.iter().enumerate() { sum += <<<ops[op](x):::x * [1, 3, 2, 0][op] + [1, 0, 7, 5][op]>>>; ${WORK(sum)} }

== enum-match-jump-table
also: branch-mispredict
--
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Event { Add, Sub, Mask, Shift, Store, Load }
use Event::*;
let mut events = make(80000, |_| ([Add, Sub, Mask, Shift, Store, Load][below(6)], below(16)));
<<<:::events.sort_by_key(|e| e.0);>>>
let mut slots = [0usize; 16];
step:
for &(e, v) in &events { match e { Add => sum += v, Sub => sum = sum.saturating_sub(v), Mask => sum &= 0xfff0 + v, Shift => sum >>= v & 1, Store => slots[v] = sum, Load => sum ^= slots[v] } }

== closures-in-random-order
also: call-overhead
--
let (a, b) = opaque((3, 9));
let handlers: Vec<Box<dyn Fn(usize) -> usize>> = opaque(vec![Box::new(move |x| x + a), Box::new(move |x| x ^ b), Box::new(|x| x >> 2), Box::new(move |x| x.min(a * b)), Box::new(|x| x * 5)]);
let mut inbox = make(60000, |i| (below(5), i));
<<<:::inbox.sort_unstable();>>>
step:
for &(topic, body) in &inbox { sum += handlers[topic](body); ${WORK(sum)} }

== entities-updated-through-trait
also: call-overhead
--
trait Actor { fn tick(&mut self); }
struct Mover<const K: u32>(u32, u32);
impl<const K: u32> Actor for Mover<K> { fn tick(&mut self) { self.0 = (self.0 + self.1 * K) & 0xffff; } }
let mut actors = make(40000, |i| -> Box<dyn Actor> { match <<<below(4):::i / 10000>>> { 0 => Box::new(Mover::<1>(0, 1)), 1 => Box::new(Mover::<3>(0, 1)), 2 => Box::new(Mover::<6>(0, 1)), _ => Box::new(Mover::<11>(0, 1)) } });
step:
for a in &mut actors { a.tick(); ${WORK(sum)} }

== directions-matched
also: branch-mispredict
--
let route = make(90000, |_| below(6) as u8);
step:
let mut at = [0i64; 3];
for &d in &route {
    <<<match d { 0 => at[0] += 1, 1 => at[0] -= 2, 2 => at[1] += 3, 3 => at[1] -= 1, 4 => at[2] += 2, _ => at[2] -= 5 }:::at[d as usize / 2] += [1, -2, 3, -1, 2, -5][d as usize];>>>
}
keep(&at);

== columns-dispatched-per-cell
also: call-overhead
--
let widths: Vec<fn(u32) -> usize> = opaque(vec![|_| 1, |v| 4 + (v & 1) as usize, |v| v.leading_zeros() as usize]);
let cells = make(60000, |_| (below(3), rnd() as u32));
<<<:::let columns = make(3, |k| cells.iter().filter(|c| c.0 == k).map(|c| c.1).collect::<Vec<_>>());>>>
step:
sum += <<<cells.iter().map(|c| widths[c.0](c.1)):::columns.iter().zip(&widths).map(|(c, w)| c.iter().map(|&v| w(v)).sum::<usize>())>>>.sum::<usize>();

== heavy-plugins
R: 150..600
--
let plugins: Vec<Box<dyn Fn(usize) -> usize>> = opaque(vec![Box::new(|x| crunch(x, ${R})), Box::new(|x| crunch(x + 1, ${R}) + 1), Box::new(|x| crunch(x * 3, ${R}) ^ 9)]);
let order = ints(500, 3);
step:
for &p in &order { sum += plugins[p](sum); }
