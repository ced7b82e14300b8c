== chars-nth-in-loop
N: 100..450
--
let s = text(${N});
step:
@slow
for i in 0..s.len() { sum += s.chars().nth(i).unwrap() as usize; ${WORK(sum)} }
@fast
for c in s.chars() { sum += c as usize; ${WORK(sum)} }
@end

== chars-count-in-condition
N: 200..1200
--
let s = text(${N});
step:
let mut i = 0;
<<<:::let n = s.chars().count();>>>
while i < <<<opaque(&s).chars().count():::n>>> { sum += s.as_bytes()[i] as usize; i += 1; ${WORK(sum)} }

== mean-inside-map
also: dependency-chain
N: 200..2000
--
fn mean(v: &[f64]) -> f64 { opaque(v).iter().sum::<f64>() / v.len() as f64 }
let xs = reals(${N});
step:
<<<:::let m = mean(&xs);>>>
sum += xs.iter().map(|x| (x - <<<mean(&xs):::m>>>).powi(2)).sum::<f64>() as usize;

== sort-for-each-percentile
also: branch-mispredict
N: 300..4000
--
fn sorted(v: &[usize]) -> Vec<usize> { let mut s = v.to_vec(); s.sort_unstable(); s }
let latencies = ints(${N}, 99999);
step:
<<<:::let order = sorted(&latencies);>>>
for p in (0..100).step_by(5) { sum += <<<sorted(&latencies):::order>>>[${N} * p / 100]; }

== set-rebuilt-per-query
also: malloc-churn
N: 50..800
--
let (known, queries) = (words(${N}), words(100));
step:
<<<:::let set: HashSet<&String> = known.iter().collect();>>>
for q in &queries { <<<let set: HashSet<&String> = known.iter().collect();:::>>> sum += set.contains(q) as usize; ${WORK(sum)} }

== naive-fibonacci
also: call-overhead
N: 20..27
--
fn ways(n: usize, memo: &mut [usize]) -> usize {
    if n < 2 { return 1; }
    <<<:::if memo[n] > 0 { return memo[n]; }>>>
    let w = ways(n - 1, memo) + ways(n - 2, memo);
    <<<:::memo[n] = w;>>>
    w
}
step:
sum += ways(opaque(${N}), &mut [0; 32]) + crunch(1, 3000);

== prefix-summed-afresh
N: 1000..6000
--
let deposits = ints(${N}, 500);
step:
<<<:::let mut balance = 0;>>>
for day in 0..deposits.len() { <<<let balance: usize = deposits[..=day].iter().sum();:::balance += deposits[day];>>> sum ^= balance; ${WORK(sum)} }

== automaton-built-per-line
also: malloc-churn, page-faults
--
fn compile(p: &[u8]) -> Vec<[u8; 256]> {
    let (mut next, mut back) = (vec![[0u8; 256]; p.len() + 1], 0);
    for (i, &c) in p.iter().enumerate() { for b in 0..256 { next[i][b] = next[back][b]; } let to = next[back][c as usize]; next[i][c as usize] = i as u8 + 1; back = to as usize; }
    next
}
let (pattern, log) = (text(4), text(2000));
step:
<<<:::let dfa = compile(pattern.as_bytes());>>>
for line in log.lines() { <<<let dfa = compile(pattern.as_bytes());:::>>> sum += line.bytes().fold(0, |s, b| dfa[s][b as usize] as usize); }

== config-parsed-per-request
also: malloc-churn, text-conversion
K: 8..80
--
fn parse(t: &str) -> BTreeMap<&str, &str> { t.lines().filter_map(|l| l.split_once(',')).collect() }
let (config, requests) = (table(${K}), words(150));
step:
<<<:::let settings = parse(&config);>>>
for r in &requests { sum += <<<parse(&config):::settings>>>.get(r.as_str()).map_or(1, |v| v.len()); ${WORK(sum)} }

== costly-sort-key
also: branch-mispredict
N: 100..800
--
fn vowels(s: &str) -> usize { s.chars().filter(|c| "aeiou".contains(*c)).count() }
let titles = make(${N}, |_| text(6));
step:
let mut v: Vec<&String> = titles.iter().collect();
v.<<<sort_by_key:::sort_by_cached_key>>>(|t| vowels(t));
sum += v[0].len();

== line-number-from-start
N: 1000..6000
--
let source = text(${N});
step:
<<<:::let (mut line, mut from) = (0, 0);>>>
for (at, _) in source.match_indices('e').take(400) {
    <<<let line = source[..at].matches('\n').count();:::line += source[from..at].matches('\n').count(); from = at;>>>
    sum += line;
}

== lines-nth-per-row
N: 100..700
--
let sheet = table(${N});
step:
<<<:::let rows: Vec<&str> = sheet.lines().collect();>>>
for r in 0..${N} { sum += <<<sheet.lines().nth(r).unwrap():::rows[r]>>>.len(); ${WORK(sum)} }

== sieve-per-question
N: 1000..20000
--
fn sieve(n: usize) -> Vec<bool> { let mut p = vec![true; n]; for i in (2..n).take_while(|i| i * i < n) { if p[i] { for j in (i * i..n).step_by(i) { p[j] = false; } } } p }
let asked = ints(40, ${N});
step:
<<<:::let primes = sieve(${N});>>>
for &a in &asked { sum += <<<sieve(${N}):::primes>>>[a] as usize; }

== crc-table-per-message
also: dependency-chain
K: 32..400
--
fn crc_table() -> Vec<u32> { (0..256).map(|b| (0..8).fold(b, |c, _| c >> 1 ^ (c & 1) * opaque(0xedb88320))).collect() }
let stream = bytes(${K} * 100);
step:
<<<:::let t = crc_table();>>>
for m in stream.chunks(${K}) { <<<let t = crc_table();:::>>> sum += m.iter().fold(!0u32, |c, &b| t[(c as u8 ^ b) as usize] ^ c >> 8) as usize; }

== haystack-lowercased-per-term
also: malloc-churn
N: 200..3000
--
let (page, terms) = (text(${N}) + "É", words(30));
step:
<<<:::let lower = page.to_lowercase();>>>
for t in &terms { sum += <<<page.to_lowercase():::lower>>>[..400].contains(t.as_str()) as usize; }

== utf8-validated-per-token
N: 1500..6000
--
let raw = text(${N}).into_bytes();
step:
let mut at = 0;
<<<:::let all = std::str::from_utf8(&raw).unwrap();>>>
while let Some(n) = <<<std::str::from_utf8(&raw[at..]).unwrap():::all[at..]>>>.find(' ') { at += n + 1; sum += n; }

== maximum-per-element
also: scalar-loop
N: 300..2000
--
let heights = ints(${N}, 5000);
step:
<<<:::let top = *heights.iter().max().unwrap();>>>
for h in &heights { sum += <<<opaque(&heights).iter().max().unwrap():::top>>> - h; ${WORK(sum)} }

== resort-after-each-push
also: branch-mispredict, redundant-copy
N: 300..1800
--
let bids = ints(${N}, 1 << 20);
step:
let mut book = <<<Vec:::BinaryHeap>>>::new();
for &b in &bids { book.push(b); <<<book.sort(); sum += book.last().unwrap();:::sum += book.peek().unwrap();>>> }

== long-key-hashed-each-time
K: 30..400
--
let query = text(${K});
let plans: HashMap<String, Vec<usize>> = [(query.clone(), ints(500, 9))].into();
step:
<<<:::let plan = &plans[&query];>>>
for i in 0..500 { sum += <<<plans[&query]:::plan>>>[i]; ${WORK(sum)} }

== small-table-reused-for-new-data
--
let (weights, data) = (ints(16, 50), ints(16000, 1000));
step:
for block in data.chunks_exact(16) { sum += block.iter().zip(&weights).map(|(a, w)| a * w).sum::<usize>() >> 4; }

== relaxation-sweeps-change-data
also: scalar-loop
--
let (mut a, mut b) = (floats(2000), floats(2000));
step:
for _ in 0..30 { for (o, w) in b[1..].iter_mut().zip(a.windows(3)) { *o = (w[0] + w[2]) * 0.25 + w[1] * 0.5; } mem::swap(&mut a, &mut b); a[700] += 0.5; }
