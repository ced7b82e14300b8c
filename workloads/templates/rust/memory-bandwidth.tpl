== separate-passes-over-samples
--
let mut v = vec![1f32; 10 << 20];
step:
for block in v.chunks_mut(<<<10 << 20:::4096>>>) { block.iter_mut().for_each(|x| *x += 1.0); keep(&block); block.iter_mut().for_each(|x| *x *= 0.5); keep(&block); block.iter_mut().for_each(|x| *x -= 0.25); }

== small-values-in-usize
--
let grades = vec![3<<<usize:::u8>>>; 8 << 20];
let mut parts = (0..32).cycle();
step:
sum += grades[parts.next().unwrap() << 18..][..1 << 18].iter().fold(0, |a, g| a | g) as usize;

== bool-vectors-for-sets
--
let (mut a, b) = <<<(vec![true; 24 << 20], vec![true; 24 << 20]):::(vec![!0u64; 24 << 14], vec![!0u64; 24 << 14])>>>;
step:
for (x, y) in a.iter_mut().zip(&b) { *x &= y; }

== triad-in-double-precision
--
type Real = <<<f64:::f32>>>;
let (mut a, b, c): (Vec<Real>, Vec<Real>, Vec<Real>) = (vec![1.0; 3 << 20], vec![2.0; 3 << 20], vec![3.0; 3 << 20]);
step:
for ((x, y), z) in a.iter_mut().zip(&b).zip(&c) { *x = y + 3.0 * z; }

== long-stream-with-real-work
--
let (data, mut at) = (vec![5usize; 4 << 20], 0);
step:
at = (at + 1) % 64;
for &v in &data[at << 16..][..1 << 16] { sum += crunch(v, 5); }
