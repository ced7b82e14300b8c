== frame-allocated-each-time
M: 33..40
--
<<<:::let mut frame = vec![1u8; ${M} << 20];>>>
step:
<<<let mut frame = vec![0u8; ${M} << 20];:::>>>
for (i, p) in frame[..4 << 20].iter_mut().enumerate() { *p = i as u8; }
keep(&frame);

== worst-case-table-per-query
also: random-access, tlb-pressure
K: 200..2000
--
let touched = ints(${K}, 5 << 20);
<<<:::let mut distance = vec![0usize; 5 << 20];>>>
step:
<<<let mut distance = vec![0usize; 5 << 20];:::>>>
for &t in &touched { distance[t] += 1; sum += crunch(t, 40); }
keep(&distance);
<<<:::for &t in &touched { distance[t] = 0; }>>>

== rows-freed-and-heap-trimmed
also: malloc-churn
N: 60..400
--
<<<:::let mut rows = vec![vec![0f64; 2000]; ${N}];>>>
step:
<<<let rows = make(${N}, |r| vec![r as f64 + 1.0; 2000]);:::for (r, row) in rows.iter_mut().enumerate() { row.fill(r as f64 + 1.0); }>>>
keep(&rows);

== generous-capacity-per-batch
N: 100000..600000
--
<<<:::let mut out: Vec<usize> = Vec::with_capacity(8 << 20);>>>
step:
<<<let mut out: Vec<usize> = Vec::with_capacity(8 << 20);:::out.clear();>>>
out.extend((0..${N}).map(|i| i * i >> 3));
keep(&out);

== shrink-to-fit-after-each-batch
--
let (mut buffer, chunk) = (Vec::<u8>::new(), bytes(8192));
step:
buffer.reserve(48 << 20);
for _ in 0..300 { buffer.extend_from_slice(&chunk); ${WORK(sum)} }
keep(&buffer);
buffer.clear();
<<<buffer.shrink_to_fit();:::>>>

== temporaries-of-array-expression
also: malloc-churn, memory-bandwidth
N: 60000..300000
--
fn zip_with(a: &[f64], b: &[f64], f: fn(f64, f64) -> f64) -> Vec<f64> { a.iter().zip(b).map(|(x, y)| f(*x, *y)).collect() }
let (a, b) = (reals(${N}), reals(${N}));
<<<:::let mut c = reals(${N});>>>
step:
<<<let c = zip_with(&zip_with(&a, &b, |x, y| x + y), &zip_with(&a, &b, |x, y| x - y), |x, y| x * y);:::for ((c, x), y) in c.iter_mut().zip(&a).zip(&b) { *c = (x + y) * (x - y); }>>>
keep(&c);

== read-into-fresh-huge-buffer
--
let file = scratch(vec![7; 2 << 20]);
<<<:::let mut buffer = vec![0; 64 << 20];>>>
step:
<<<let mut buffer = vec![0; 64 << 20];:::>>>
sum += rewind(&file).read(&mut buffer).unwrap();

== large-buffer-kept
also: memory-bandwidth
--
let mut canvas = vec![1u32; 100000];
step:
for (i, p) in canvas.iter_mut().enumerate() { *p = (*p >> 1) + (i as u32 ^ 0x33); }
