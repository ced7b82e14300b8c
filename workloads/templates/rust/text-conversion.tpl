== grid-keyed-by-format
also: malloc-churn
--
let key = |x: usize, y: usize| <<<format!("{},{}", x, y):::(x as u32, y as u32)>>>;
let grid: HashMap<_, usize> = (0..1600).map(|i| (key(i / 40, i % 40), i)).collect();
step:
for x in 0..40 { for y in 0..40 { sum += grid[&key(x, y)]; ${WORK(sum)} } }

== round-through-format
also: malloc-churn
P: 1..4
--
let prices = reals(1000);
step:
for p in &prices { let r: f64 = <<<format!("{:.${P}}", p * 90.0).parse().unwrap():::(p * 90.0 * 1e${P} + 0.5) as u64 as f64 * 1e-${P}>>>; sum += r as usize; ${WORK(sum)} }

== digit-sum-by-to-string
also: malloc-churn
--
step:
for n in opaque(100000usize)..103000 {
    <<<sum += n.to_string().bytes().map(|d| (d - b'0') as usize).sum::<usize>();:::let mut m = n; while m > 0 { sum += m % 10; m /= 10; }>>>
}

== numbers-stored-as-strings
N: 500..8000
--
let column = make(${N}, |_| (real() * 1e3)<<<.to_string():::>>>);
step:
for limit in [10.0, 500.0] { for v in &column { sum += (<<<v.parse::<f64>().unwrap():::*v>>> > limit) as usize; ${WORK(sum)} } }

== floats-between-stages
--
let points = reals(1200);
<<<let mut wire = String::new();:::let mut wire = Vec::new();>>>
step:
wire.clear();
for p in &points { <<<write!(wire, "{} ", p).unwrap():::wire.extend(p.to_le_bytes())>>>; }
for v in <<<wire.split_terminator(' ').map(|t| t.parse::<f64>().unwrap()):::wire.chunks(8).map(|c| f64::from_le_bytes(c.try_into().unwrap()))>>> { sum += (v * 9.0) as usize; }

== hex-by-write-macro
--
let (digest, mut hex) = (bytes(4000), String::new());
step:
hex.clear();
for &b in &digest { <<<write!(hex, "{:02x}", b).unwrap();:::for d in [b >> 4, b & 15] { hex.push(b"0123456789abcdef"[d as usize] as char); }>>> }
sum += hex.len();

== bits-counted-in-binary-text
also: malloc-churn, branch-mispredict
--
let masks = ints(1500, 1 << 30);
step:
for m in &masks { sum += <<<format!("{:b}", m).bytes().filter(|&c| c == b'1').count():::m.count_ones() as usize>>>; ${WORK(sum)} }

== debug-text-as-state-key
also: malloc-churn
--
let states = make(400, |_| [below(99), below(99), below(99), below(99), below(99)]);
step:
let seen: HashSet<_> = states.iter().map(|s| <<<format!("{:?}", s):::*s>>>).collect();
sum += seen.len();

== message-formatted-but-not-logged
also: malloc-churn
--
let (verbose, losses) = (opaque(false), reals(1000));
step:
for (i, l) in losses.iter().enumerate() {
    <<<let line = format!("step {} loss {:.5}", i, l); if verbose { keep(&line); }:::if verbose { keep(&format!("step {} loss {:.5}", i, l)); }>>>
    sum += crunch(i, 10); ${WORK(sum)}
}

== padded-integers-by-formatter
--
let (stamps, mut out) = (ints(1500, 86400), Vec::<u8>::new());
step:
out.clear();
for t in &stamps {
    <<<write!(out, "{:02}:{:02}:{:02} ", t / 3600, t / 60 % 60, t % 60).unwrap();:::for (v, end) in [(t / 3600, b':'), (t / 60 % 60, b':'), (t % 60, b' ')] { out.extend([48 + (v / 10) as u8, 48 + (v % 10) as u8, end]); }>>>
    ${WORK(sum)}
}

== comparator-parses-both-sides
also: repeated-work, branch-mispredict
--
let ids = make(800, |_| below(1 << 40).to_string());
step:
<<<let mut v: Vec<&String> = ids.iter().collect(); v.sort_by_key(|s| s.parse::<u64>().unwrap());:::let mut v: Vec<u64> = ids.iter().map(|s| s.parse().unwrap()).collect(); v.sort();>>>
keep(&v);

== digits-joined-through-text
also: malloc-churn
--
let pairs = make(1500, |_| (below(99999), 100 + below(899)));
step:
for &(a, b) in &pairs { sum += <<<format!("{}{}", a, b).parse::<usize>().unwrap():::a * 10usize.pow(1 + (b > 9) as u32 + (b > 99) as u32) + b>>>; ${WORK(sum)} }

== parse-once-then-simulate
R: 300..1500
--
let input = numbers(100);
step:
for t in input.split_whitespace() { sum += crunch(t.parse().unwrap(), ${R}); }

== summary-line-per-block
--
let (data, mut report) = (ints(40000, 999), String::new());
step:
report.clear();
for b in data.chunks(4000) { writeln!(report, "{:>8}", b.iter().map(|v| v * v >> 3).sum::<usize>()).unwrap(); }
