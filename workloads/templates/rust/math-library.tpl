== powf-for-small-powers
also: scalar-loop
E: 3 | 4 | 5
--
let (speeds, mut drag) = (reals(3000), reals(3000));
step:
for (d, v) in drag.iter_mut().zip(&speeds) { *d = v.<<<powf(${E}.0):::powi(${E})>>>; ${WORK(sum)} }

== gamma-per-pixel
--
let curve = |p: u8| ((p as f32 / 255.0).powf(0.4545) * 255.0) as u8;
let (image, mut out) = (bytes(10000), bytes(10000));
<<<:::let lookup = make(256, |p| curve(p as u8));>>>
step:
for (o, &p) in out.iter_mut().zip(&image) { *o = <<<curve(p):::lookup[p as usize]>>>; }

== twiddles-in-dft
also: repeated-work, dependency-chain
--
let angle = |k: usize| (k as f64 * std::f64::consts::TAU / 64.0).sin_cos();
let signal = reals(64);
<<<:::let twiddle = make(64, angle);>>>
step:
for k in 0..64 { let (mut re, mut im) = (0.0, 0.0); for (n, x) in signal.iter().enumerate() { let (s, c) = <<<angle(k * n):::twiddle[k * n % 64]>>>; re += x * c; im += x * s; } sum += (re * re + im * im) as usize; }

== hypot-only-compared
--
let points = make(5000, |_| (real(), real()));
step:
for (x, y) in &points { sum += (<<<x.hypot(*y):::x * x + y * y>>> < 1.0) as usize; ${WORK(sum)} }

== decay-by-exp-each-step
also: dependency-chain
--
let (mut envelope, rate) = (floats(6000), opaque(0.001f32));
step:
<<<:::let (mut level, factor) = (1.0, (-rate).exp());>>>
for (t, e) in envelope.iter_mut().enumerate() { *e = <<<(-rate * t as f32).exp():::{ level *= factor; level }>>>; ${WORK(sum)} }

== float-remainder-for-phase
--
let times = make(4000, |_| real() * 1e5);
step:
for t in &times { sum += <<<(t % 360.0):::(t - (t * (1.0 / 360.0)) as u64 as f64 * 360.0)>>> as usize; ${WORK(sum)} }

== log2-for-size-class
--
let sizes = ints(5000, 1 << 24);
step:
for &s in &sizes { sum += <<<((s + 1) as f64).log2().floor() as usize:::63 - (s + 1).leading_zeros() as usize>>>; ${WORK(sum)} }

== tanh-activation
also: scalar-loop, division
--
let (input, mut layer) = (floats(4000), floats(4000));
step:
for (o, &x) in layer.iter_mut().zip(&input) { *o = <<<x.tanh():::x * (27.0 + x * x) / (27.0 + 9.0 * x * x)>>>; }

== one-rotation-for-all-points
also: scalar-loop
--
let mut points = make(2000, |_| [real(), real()]);
step:
for turn in 1..10 { let (s, c) = (turn as f64 * opaque(0.1)).sin_cos(); for p in &mut points { *p = [p[0] * c - p[1] * s, p[0] * s + p[1] * c]; } }
