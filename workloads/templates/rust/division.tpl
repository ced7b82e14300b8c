== bucket-by-remainder
T: u32 | u64
--
let (keys, mut load, n) = (make(6000, |_| rnd() as ${T}), vec![0u32; 1024], opaque(1024 as ${T}));
step:
for k in &keys { load[(<<<k % n:::k & (n - 1)>>>) as usize] += 1; }

== modulus-in-a-field
also: dependency-chain
--
struct Field { p: u64 }
let field = <<<opaque:::>>>(Field { p: 1_000_000_007 });
step:
let p = <<<field.p:::1_000_000_007>>>;
for base in 2..200u64 { let (mut r, mut b, mut e) = (1, base, opaque(0xffff)); while e > 0 { r = r * b % p; b = b * b % p; e >>= 1; } sum += r as usize; }

== normalise-by-total
--
let (weights, mut shares, total) = (reals(2000), reals(2000), opaque(977.0));
step:
for _ in 0..8 { for (s, w) in shares.iter_mut().zip(&weights) { *s = <<<w / total:::w * (1.0 / total)>>>; } keep(&shares); }

== ring-index-wraps-by-modulo
also: dependency-chain
N: 100..3000
--
let (ring, mut head) = (ints(${N}, 9), 0);
step:
for _ in 0..8000 { <<<head = (head + 1) % ring.len();:::head += 1; if head == ring.len() { head = 0; }>>> sum += ring[head]; ${WORK(sum)} }

== coordinates-from-flat-index
W: 50..300
--
let (width, cells) = (opaque(${W}), bytes(${W} * 60));
step:
<<<for (i, &c) in cells.iter().enumerate() { let (x, y) = (i % width, i / width); sum += held(c as usize * x + y); }:::for (y, row) in cells.chunks(width).enumerate() { for (x, &c) in row.iter().enumerate() { sum += held(c as usize * x + y); } }>>>

== digits-in-runtime-radix
also: dependency-chain
--
let (values, radix) = (make(1500, |_| (1 << 29) + below(1 << 28)), opaque(10));
step:
let radix = <<<radix:::10>>>;
for &v in &values { let mut v = v; while v > 0 { sum += v % radix; v /= radix; } }

== constant-divisors
--
let stamps = ints(4000, 1 << 30);
step:
for t in &stamps { sum += t / 86400 + t % 3600 / 60; }

== mean-of-fixed-window
--
let (totals, mut means, counts) = (ints(4000, 1 << 60), ints(4000, 1), opaque(64usize));
step:
for (m, t) in means.iter_mut().zip(&totals) { *m = <<<t / counts:::t >> counts.trailing_zeros()>>>; }
