== remove-zero-as-queue
T: u32 | u64 | usize
N: 2000..30000
--
let mut jobs: <<<Vec:::VecDeque>>><${T}> = (0..${N}).collect();
step:
for _ in 0..300 { let job = jobs.<<<remove(0):::pop_front().unwrap()>>>; sum += job as usize; jobs.<<<push:::push_back>>>(job); ${WORK(sum)} }

== insert-at-front
N: 2000..12000
--
let events = ints(${N}, 1000);
step:
let mut newest_first = Vec::new();
for &e in &events { newest_first.<<<insert(0, e):::push(e)>>>; ${WORK(sum)} }
<<<:::newest_first.reverse();>>>
sum += newest_first[3];

== format-onto-itself
also: malloc-churn
N: 1500..6000
--
let items = words(${N});
step:
let mut page = String::new();
for item in &items { <<<page = format!("{}{}\n", page, item);:::page.push_str(item); page.push('\n');>>> }
sum += page.len();

== clone-plus-on-string
also: malloc-churn
N: 400..2000
--
let lines = make(${N}, |_| text(8));
step:
sum += lines.iter().fold(String::new(), |all, l| all<<<.clone():::>>> + l).len();

== vec-cloned-for-call
N: 1000..12000
--
#[inline(never)]
fn spread(v: <<<Vec<f64>:::&[f64]>>>, i: usize) -> f64 { v[i + 1] - v[i] }
let prices = reals(${N});
step:
for i in 0..400 { sum += (spread(<<<opaque(prices.clone()):::&prices>>>, i) * 99.0) as usize; ${WORK(sum)} }

== large-copy-struct-by-value
K: 300..4000
--
#[derive(Clone, Copy)]
struct Board { cells: [u32; ${K}], turn: usize }
#[inline(never)]
fn score(b: &Board) -> usize { opaque(b).cells[b.turn % 256] as usize }
let mut board = Board { cells: [1; ${K}], turn: 0 };
step:
for m in 0..1000 {
    <<<let mut next = board; next.cells[m % 256] += 1; sum += score(&next);:::board.cells[m % 256] += 1; sum += score(&board); board.cells[m % 256] -= 1;>>>
    ${WORK(sum)}
}

== rest-to-string-in-parser
also: malloc-churn
N: 1500..6000
--
let input = text(${N});
step:
let mut rest = input<<<.clone():::.as_str()>>>;
while let Some(at) = rest.find(' ') { sum += at; rest = <<<rest[at + 1..].to_string():::&rest[at + 1..]>>>; }

== drain-front-of-buffer
K: 16..128
--
let received = bytes(90000);
step:
@slow
let mut pending = received.clone();
while pending.len() >= ${K} { sum += pending[0] as usize; pending.drain(..${K}); ${WORK(sum)} }
@fast
for frame in received.chunks_exact(${K}) { sum += frame[0] as usize; ${WORK(sum)} }
@end

== remove-in-loop-not-retain
also: branch-mispredict
N: 3000..14000
--
let readings = ints(${N}, 100);
step:
let mut v = readings.clone();
@slow
let mut i = 0;
while i < v.len() { if v[i] < 30 { v.remove(i); } else { i += 1; } }
@fast
v.retain(|&r| r >= 30);
@end
sum += v.len();

== sorted-vec-insertions
also: branch-mispredict
N: 4000..12000
--
let keys = ints(${N}, 1 << 30);
step:
let mut sorted: Vec<(usize, usize)> = Vec::new();
for &k in &keys { <<<let at = sorted.partition_point(|e| e.0 < k); sorted.insert(at, (k, 1));:::sorted.push((k, 1));>>> }
<<<:::sorted.sort_unstable();>>>
sum += sorted[0].0;

== tail-to-vec-in-recursion
also: malloc-churn
N: 600..2000
--
fn total(v: &[usize]) -> usize { if v.is_empty() { 0 } else { v[0] + total(&v[1..]<<<.to_vec():::>>>) } }
let list = ints(${N}, 50);
step:
sum += total(&list[..600]);

== make-mut-with-snapshot-held
N: 1000..10000
--
let mut state = Rc::new(ints(${N}, 9));
step:
for i in 0..300 {
    let before = <<<Rc::clone(&state):::state[i]>>>;
    Rc::make_mut(&mut state)[i] ^= 1;
    sum += before<<<[i]:::>>>;
    ${WORK(sum)}
}

== map-cloned-to-read
N: 500..6000
--
let settings: HashMap<usize, [u32; 4]> = (0..${N}).map(|k| (k, [k as u32; 4])).collect();
step:
for k in 0..200 { let view = opaque(<<<settings.clone():::&settings>>>); sum += view[&k][1] as usize; ${WORK(sum)} }

== concat-to-append-chunk
also: malloc-churn, page-faults
--
let packets = make(400, |_| bytes(200));
step:
let mut body: Vec<u8> = Vec::new();
for p in &packets { <<<body = [&body[..], &p[..]].concat():::body.extend_from_slice(p)>>>; }
sum += opaque(body).len();

== rotate-window-each-sample
N: 512..8192
--
let (mut history, samples) = (vec![0f32; ${N}], floats(1000));
step:
for (i, &s) in samples.iter().enumerate() {
    <<<history.copy_within(1.., 0); sum += history[0] as usize; history[${N} - 1] = s;:::sum += history[i % ${N}] as usize; history[i % ${N}] = s;>>>
    ${WORK(sum)}
}

== string-remove-first-char
N: 1000..3000
--
let script = text(${N});
step:
@slow
let mut s = script.clone();
while !s.is_empty() { sum += s.remove(0) as usize; }
@fast
for c in script.chars() { sum += c as usize; }
@end

== frame-copied-not-swapped
N: 20000..200000
--
let (mut front, mut back) = (vec![0u32; ${N}], vec![1u32; ${N}]);
step:
for t in 0..20 { for p in &mut back[t * 500..][..2000] { *p ^= 0x55; } <<<front.clone_from(&back):::mem::swap(&mut front, &mut back)>>>; sum += opaque(&front)[t] as usize; }

== cache-returns-cloned-blob
K: 4000..60000
--
let cache: HashMap<usize, <<<Vec<u8>:::Rc<[u8]>>>> > = (0..16).map(|k| (k, bytes(${K}).into())).collect();
step:
for r in 0..300 { let blob = cache.get(&(r % 16)).cloned().unwrap(); sum += opaque(&blob)[r] as usize; ${WORK(sum)} }

== remove-zero-of-short-list
R: 50..200
--
let mut recent = ints(6, 99);
step:
for i in 0..500 { let old = recent.remove(0); recent.push(crunch(old + i, ${R})); sum += old; }

== clone-then-sort
also: branch-mispredict
N: 500..20000
--
let samples = ints(${N}, 1 << 20);
step:
let mut copy = samples.clone(); copy.sort_unstable(); sum += copy[${N} / 2];

== clear-then-accumulate
also: scalar-loop
--
let (mut bins, rows) = (vec![0u32; 2048], make(24, |_| bytes(2048)));
step:
for _ in 0..10 { bins.fill(0); for r in &rows { for (b, &v) in bins.iter_mut().zip(r) { *b += v as u32; } } keep(&bins); }
