== unwrap-caught-for-bad-fields
also: malloc-churn, text-conversion
K: 2..60
--
let fields = make(400, |i| if i % ${K} == 0 { word() } else { i.to_string() });
step:
for f in &fields { sum += <<<catch_unwind(|| f.parse::<usize>().unwrap()):::f.parse::<usize>()>>>.unwrap_or(0); ${WORK(sum)} }

== index-panic-at-border
--
let row = ints(40, 9);
step:
for i in 0..200 { let at = opaque(i % 44); sum += <<<catch_unwind(|| row[at]).ok():::row.get(at).copied()>>>.unwrap_or(0); ${WORK(sum)} }

== unwind-to-leave-recursion
D: 3..20
--
#[inline(never)]
fn descend(d: usize) -> Result<usize, usize> { if d == 0 { <<<resume_unwind(Box::new(7usize)):::return Err(7)>>> } Ok(opaque(descend(d - 1)?) + 1) }
step:
for _ in 0..60 { sum += <<<catch_unwind(|| descend(opaque(${D}))):::descend(opaque(${D}))>>>.is_err() as usize; ${WORK(sum)} }

== missing-key-panics
--
let prices: HashMap<usize, usize> = (0..300).filter(|k| k % 5 != 0).map(|k| (k, k)).collect();
step:
for k in 0..300 { sum += <<<catch_unwind(|| prices[&k]).ok():::prices.get(&k).copied()>>>.unwrap_or(1); ${WORK(sum)} }

== divide-by-zero-caught
also: division
K: 3..100
--
let counts = ints(1000, ${K});
step:
for &c in &counts { sum += <<<catch_unwind(|| 5000 / c).ok():::5000usize.checked_div(c)>>>.unwrap_or(0); ${WORK(sum)} }

== validator-asserts
also: malloc-churn
--
trait Rule { fn check(&self, name: &str) -> bool; }
struct MinLength(usize);
impl Rule for MinLength { fn check(&self, name: &str) -> bool { <<<assert!(name.len() >= self.0, "{} is too short", name); true:::name.len() >= self.0>>> } }
let (rule, names): (Box<dyn Rule>, _) = (opaque(Box::new(MinLength(5))), words(300));
step:
for n in &names { sum += catch_unwind(AssertUnwindSafe(|| rule.check(n))).unwrap_or(false) as usize; ${WORK(sum)} }

== interpreter-break-by-panic-any
--
struct Break(usize);
fn body(i: usize) -> Option<Break> { if i == 20 { <<<std::panic::panic_any(Break(i)):::return Some(Break(i))>>> } None }
step:
for _ in 0..100 {
    let left = catch_unwind(|| (0..99).find_map(|i| body(opaque(i))).unwrap());
    sum += left.unwrap_or_else(|e| *e.downcast::<Break>().unwrap()).0;
}

== guard-that-never-fires
--
step:
for job in 0..300 { sum += catch_unwind(|| { assert!(opaque(job) < 999); crunch(job, 50) }).unwrap(); }
