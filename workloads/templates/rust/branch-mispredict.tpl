== filter-into-vec
P: 30..70
--
let (data, mut kept) = (ints(120000, 100), vec![0; 120000]);
step:
let mut n = 0;
for &v in &data { <<<if v < ${P} { kept[n] = v; n += 1; }:::kept[n] = v; n += (v < ${P}) as usize;>>> ${WORK(sum)} }
sum += n;

== unsorted-orders-by-side
--
struct Order { buy: bool, size: u32 }
let mut orders = make(100000, |_| Order { buy: below(2) == 0, size: below(99) as u32 });
<<<:::orders.sort_by_key(|o| o.buy);>>>
let (mut bids, mut asks) = (Vec::new(), Vec::new());
step:
bids.clear(); asks.clear();
for o in &orders { if o.buy { bids.push(o.size) } else { asks.push(o.size as u64 * 3) } ${WORK(sum)} }

== merge-two-sorted-lists
also: dependency-chain
--
let run = || { let mut v = ints(50000, 1 << 20); v.sort_unstable(); v };
let (a, b) = (run(), run());
step:
let (mut i, mut j) = (0, 0);
while i < a.len() && j < b.len() {
    <<<if a[i] < b[j] { i += 1; held(i); } else if a[i] > b[j] { j += 1 } else { sum += 1; i += 1; j += 1 }:::let (x, y) = (a[i], b[j]); sum += (x == y) as usize; i += (x <= y) as usize; j += (y <= x) as usize;>>>
}

== character-classes-by-if
--
let raw = make(100000, |_| 32 + below(95) as u8);
let class = |c: u8| if c.is_ascii_digit() { held(0) } else if c.is_ascii_lowercase() { held(1) } else if c.is_ascii_uppercase() { 2 } else { 3 };
<<<:::let classes = make(256, |c| class(c as u8) as u8);>>>
step:
let mut seen = [0usize; 4];
for &c in &raw { seen[<<<class(c):::classes[c as usize] as usize>>>] += 1; }
sum += seen[1];

== collatz-parity
also: dependency-chain
--
step:
for start in 1..opaque(600) {
    let mut n = scramble(start) as u64 >> 24;
    while n != 1 { <<<if n % 2 == 0 { n /= 2; } else { n = held(3 * n as usize + 1) as u64; }:::let m = (n & 1).wrapping_neg(); n = (n >> 1) + (n + 1 & m);>>> sum += 1; }
}

== lomuto-partition
--
let (source, mut v) = (floats(80000), floats(80000));
step:
v.copy_from_slice(&source);
let mut low = 0;
for i in 0..v.len() { <<<if v[i] < 0.5 { v.swap(i, low); low += 1; }:::let small = v[i] < 0.5; v.swap(i, low); low += small as usize;>>> }
sum += low;

== optional-readings
also: dependency-chain
--
let mut readings = make(100000, |_| (below(2) == 0).then(real));
<<<:::readings.sort_by_key(Option::is_some);>>>
let mut bins = vec![0u32; 65];
step:
for r in readings.iter().flatten() { bins[(r * 64.0) as usize] += 1; ${WORK(sum)} }

== set-bits-tested-one-by-one
--
let (masks, mut hits) = (make(3000, |_| rnd()), vec![0u32; 64]);
step:
for &m in &masks {
    <<<for b in 0..64 { if m >> b & 1 == 1 { hits[held(b)] += 1; } }:::let mut m = m; while m != 0 { hits[m.trailing_zeros() as usize] += 1; m &= m - 1; }>>>
}

== short-circuit-box-test
--
let points = make(100000, |_| (real() as f32, real() as f32));
let mut inside = vec![0u32; 100001];
step:
for (i, &(x, y)) in points.iter().enumerate() { <<<if x > 0.4 && y < 0.6 { inside[sum] = i as u32; sum += 1; }:::inside[sum] = i as u32; sum += ((x > 0.4) & (y < 0.6)) as usize;>>> }

== rare-error-branch
--
let codes = ints(30000, 2000);
let mut failed = Vec::new();
step:
failed.clear();
for (i, &c) in codes.iter().enumerate() { if c == 0 { failed.push(i); } else { sum += c ^ i; } }

== fizzbuzz-pattern
--
step:
for i in 0..opaque(30000usize) { if i % 3 == 0 { sum += held(i); } else if i % 5 == 0 { sum ^= held(i * 2); } else { sum += 1; } }
