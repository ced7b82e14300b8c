== column-sums-of-flat-matrix
also: scalar-loop, dependency-chain
N: 700..1300
--
let n = ${N} | 1;
let (m, mut totals) = (vec![1.5f64; n * n], vec![0.0; n]);
step:
<<<for c in 0..n { for r in 0..n:::for r in 0..n { for c in 0..n>>> { totals[c] += m[r * n + c]; } }

== nested-vec-column-first
also: scalar-loop
N: 600..1200
--
let mut grid = vec![vec![1u32; ${N}]; ${N}];
step:
<<<for x in 0..${N} { for y in 0..${N}:::for y in 0..${N} { for x in 0..${N}>>> { grid[y][x] ^= x as u32; ${WORK(sum)} } }

== matrix-product-ijk
also: scalar-loop, dependency-chain
N: 500..900
--
let n = ${N} | 1;
let (a, b, mut c) = (reals(n * 3), vec![0.5; n * n], reals(n * 3));
step:
for i in 0..3 {
    <<<for j in 0..n { c[i * n + j] = (0..n).map(|k| a[i * n + k] * b[k * n + j]).sum(); }:::for k in 0..n { let x = a[i * n + k]; for (o, y) in c[i * n..][..n].iter_mut().zip(&b[k * n..]) { *o += x * y; } }>>>
}

== step-by-per-series
also: scalar-loop
K: 40..300
--
let frames = vec![3u32; ${K} * (1500000 / ${K})];
step:
@slow
for s in 0..${K} { sum += *frames.iter().skip(s).step_by(${K}).max().unwrap() as usize; }
@fast
let mut top = [0; ${K}];
for f in frames.chunks_exact(${K}) { for s in 0..${K} { top[s] = top[s].max(f[s]); } }
keep(&top);
@end

== pixels-x-outermost
also: scalar-loop
--
struct Image { width: usize, data: Vec<[u8; 4]> }
impl Image { fn pixel(&mut self, x: usize, y: usize) -> &mut [u8; 4] { &mut self.data[y * self.width + x] } }
let mut image = opaque(Image { width: 1920, data: vec![[9; 4]; 1920 * 900] });
step:
<<<for x in 0..1920 { for y in 0..900:::for y in 0..900 { for x in 0..1920>>> { let p = image.pixel(x, y); p[0] = 255 - p[1]; } }

== volume-wrong-axis-order
also: scalar-loop
--
let mut volume = vec![[[1f32; 110]; 110]; 110];
step:
for a in 0..110 { for b in 0..110 { for c in 0..110 { let v = &mut volume<<<[c][b][a]:::[a][b][c]>>>; *v = 2.0 - *v; } } }

== columns-of-small-board
also: scalar-loop
--
let board = make(40, |_| [3u16; 40]);
step:
for _ in 0..20 { for x in 0..40 { sum += opaque(&board).iter().map(|r| r[x] as usize).sum::<usize>(); } }

== votes-tallied-per-candidate
also: scalar-loop, sparse-line-use
--
let ballots = make(6000, |_| vec![1u16; 300]);
step:
@slow
let tally: Vec<u32> = (0..300).map(|c| ballots.iter().map(|b| b[c] as u32).sum()).collect();
@fast
let tally = ballots.iter().fold(vec![0u32; 300], |mut t, b| { t.iter_mut().zip(b).for_each(|(t, &v)| *t += v as u32); t });
@end
keep(&tally);
