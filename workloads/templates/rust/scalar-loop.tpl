== early-exit-validation
--
let data = make(20000, |_| below(128) as u8);
step:
sum += <<<opaque(&data).iter().all(|&b| b < 200):::opaque(&data).chunks(256).all(|c| c.iter().fold(true, |ok, &b| ok & (b < 200)))>>> as usize;

== checked-addition
--
let data = make(8000, |_| below(99) as u32);
step:
sum += <<<data.iter().try_fold(0u32, |s, &v| s.checked_add(v)).unwrap():::data.iter().fold(0u32, |s, &v| s.wrapping_add(v))>>> as usize;

== push-per-element
--
let (input, mut out) = (floats(4000), Vec::new());
step:
out.clear();
<<<for x in &input { out.push(x * 2.0 + 1.0); }:::out.extend(input.iter().map(|x| x * 2.0 + 1.0));>>>

== nested-vec-indexing
--
let (a, mut b) = (make(40, |_| floats(200)), make(40, |_| floats(200)));
step:
<<<for i in 0..40 { for j in 0..opaque(200) { b[i][j] = a[i][j] - b[i][j]; } }:::for (p, q) in a.iter().zip(&mut b) { for (x, y) in p.iter().zip(q) { *y = x - *y; } }>>>

== xor-with-cycled-key
--
let (mut data, key) = (bytes(16384), bytes(32));
step:
<<<for (d, k) in data.iter_mut().zip(key.iter().cycle()) { *d ^= k; }:::let key: [u8; 32] = key[..].try_into().unwrap(); for c in data.chunks_exact_mut(32) { for k in 0..32 { c[k] ^= key[k]; } }>>>

== deque-indexed-by-position
--
let mut window: VecDeque<u16> = (0..8000).collect();
window.rotate_left(999);
step:
<<<for i in 0..window.len() { window[i] ^= 21; }:::let (a, b) = window.as_mut_slices(); for half in [a, b] { for v in half { *v ^= 21; } }>>>

== overflow-checks-in-release
flags: <<<-Coverflow-checks=on:::>>>
--
let (a, b, mut c) = (make(3000, |i| i as i32), make(3000, |i| i as i32 % 9), vec![0; 3000]);
step:
for ((z, x), y) in c.iter_mut().zip(&a).zip(&b) { *z = x + y + y - 3; }

== optimised-for-size
flags: <<<-Copt-level=s -Cno-vectorize-loops:::>>>
--
let (mut image, overlay) = (bytes(12000), bytes(12000));
step:
for (p, o) in image.iter_mut().zip(&overlay) { *p = p.saturating_add(*o) >> 1; }

== already-vectorised-blend
--
let (mut a, b) = (floats(3000), floats(3000));
step:
for _ in 0..10 { a.iter_mut().zip(&b).for_each(|(x, y)| *x = *x * 0.5 + y); keep(&a); }
