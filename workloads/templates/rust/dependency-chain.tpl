== iterator-sum-of-floats
also: scalar-loop
T: f32 | f64
--
let xs = make(4096, |_| real() as ${T});
step:
@slow
sum += xs.iter().sum::<${T}>() as usize;
@fast
let mut lanes = [0.0; 16];
for c in xs.chunks_exact(16) { for k in 0..16 { lanes[k] += c[k]; } }
sum += lanes.iter().sum::<${T}>() as usize;
@end

== dot-product-by-fold
also: scalar-loop
--
fn dot(a: &[f32], b: &[f32]) -> f32 { <<<a.iter().zip(b).fold(0.0, |s, (x, y)| s + x * y):::a.chunks_exact(8).zip(b.chunks_exact(8)).fold([0.0; 8], |s, (x, y)| std::array::from_fn(|k| s[k] + x[k] * y[k])).iter().sum()>>> }
let (query, index) = (floats(768), make(30, |_| floats(768)));
step:
for v in &index { sum += dot(&query, v) as usize; }

== fnv-byte-at-a-time
--
let data = bytes(32768);
let mix = |h: u64, v: u64| (h ^ v).wrapping_mul(0x100000001b3);
step:
sum += <<<data.iter().fold(7, |h, &b| mix(h, b as u64)):::data.chunks_exact(8).fold(7, |h, c| mix(h, u64::from_le_bytes(c.try_into().unwrap())))>>> as usize;

== horner-long-polynomial
--
let (terms, x) = (reals(2000), opaque(0.99));
step:
for _ in 0..5 {
    <<<let y = opaque(&terms).iter().fold(0.0, |s, c| s * x + c);:::let x4 = x * x * x * x; let y = opaque(&terms).chunks_exact(4).fold([0.0; 4], |s, c| [0, 1, 2, 3].map(|k| s[k] * x4 + c[k])).iter().fold(0.0, |s, c| s * x + c);>>>
    sum += y as usize;
}

== one-xorshift-stream
--
fn next(s: &mut u64) -> u64 { *s ^= *s << 13; *s ^= *s >> 7; *s ^= *s << 17; *s }
let (mut states, mut noise) = ([1, 2, 3, 4], vec![0; 4096]);
step:
for c in noise.chunks_exact_mut(4) { for k in 0..4 { c[k] = next(&mut states[<<<0:::k>>>]); } }

== histogram-of-flat-image
--
let image = make(40000, |i| (i / 5000) as u8);
step:
let mut bins = [[0f32; 256]; 4];
for c in image.chunks_exact(4) { for k in 0..4 { bins[<<<0:::k>>>][c[k] as usize] += 1.0; } }
keep(&bins);

== smoothing-one-channel-at-a-time
also: scalar-loop
--
let channels = [floats(2000), floats(2000), floats(2000), floats(2000)];
step:
let mut level = [0f32; 4];
<<<for c in 0..4 { for t in 0..2000:::for t in 0..2000 { for c in 0..4>>> { level[c] += (channels[c][t] - level[c]) * 0.1; } }
keep(&level);

== integer-running-total
--
let (sizes, mut offsets) = (ints(3000, 99), ints(3000, 1));
step:
for (o, s) in offsets.iter_mut().zip(&sizes) { *o = sum; sum += (s + 7 & !7) + (s >> 3) * 5; }

== mean-updated-per-sample
also: division, scalar-loop
--
let xs = reals(4000);
step:
<<<let mean = xs.iter().zip(1..).fold(0.0, |m, (x, n)| m + (x - m) * (1.0 / n as f64));:::let mean = xs.chunks_exact(8).map(|c| c.iter().sum::<f64>()).sum::<f64>() / xs.len() as f64;>>>
keep(&mean);
