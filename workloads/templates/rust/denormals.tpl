== reverb-tail
--
let mut tail = make(2000, |_| real() as f32 * <<<1e-39:::1e-3>>>);
step:
for _ in 0..8 { for s in &mut tail { *s = *s * 0.7 + *s * 0.3; } keep(&tail); }

== likelihood-underflows
also: dependency-chain
--
let odds = make(4000, |i| if i % 2 == 0 { 0.8 } else { 1.25 });
step:
keep(&odds.iter().fold(opaque(<<<1e-312f64:::1f64>>>), |p, o| p * o));
