== word-frequencies
also: branch-mispredict
--
let book = text(60).repeat(50);
let mut counts: HashMap<String, usize> = book.split_whitespace().map(|w| (w.into(), 0)).collect();
step:
for w in book.split_whitespace() { *counts.get_mut(w).unwrap() += 1; }

== integer-map-lookups
--
let map: HashMap<u64, u64> = (0..800).map(|k| (k * 7, k)).collect();
step:
for k in 0..800 { sum += map[&(k * 7)] as usize; }

== btree-range-totals
also: branch-mispredict
--
let ledger: BTreeMap<usize, usize> = (0..2000).map(|d| (d, d % 13)).collect();
step:
for from in (0..1900).step_by(20) { sum += ledger.range(from..from + 100).map(|e| e.1).sum::<usize>(); }

== chacha-rounds
--
fn quarter(s: &mut [u32; 16], [a, b, c, d]: [usize; 4]) { for (p, q) in [(16, 12), (8, 7)] { s[a] = s[a].wrapping_add(s[b]); s[d] = (s[d] ^ s[a]).rotate_left(p); s[c] = s[c].wrapping_add(s[d]); s[b] = (s[b] ^ s[c]).rotate_left(q); } }
let mut state = [7; 16];
step:
for _ in 0..2000 { quarter(&mut state, [0, 4, 8, 12]); quarter(&mut state, [1, 5, 9, 13]); quarter(&mut state, [2, 6, 10, 14]); quarter(&mut state, [3, 7, 11, 15]); state.swap(4, 5); }

== base64-encoder
also: scalar-loop
--
let (data, mut out, alphabet) = (bytes(9000), bytes(12000), bytes(64));
step:
for (i, o) in data.chunks_exact(3).zip(out.chunks_exact_mut(4)) { let v = u32::from_be_bytes([0, i[0], i[1], i[2]]) as usize; for k in 0..4 { o[k] = alphabet[v >> 18 - 6 * k & 63]; } }

== knapsack-rows
also: scalar-loop
--
let (items, mut best) = (make(40, |_| (1 + below(60), below(99) as u32)), vec![0u32; 2000]);
step:
best.fill(0);
for &(w, v) in &items { for c in (w..2000).rev() { best[c] = best[c].max(best[c - w] + v); } }

== blocked-matrix-product
--
let (a, b, mut c) = (floats(4096), floats(4096), floats(4096));
step:
for (row, out) in a.chunks(64).zip(c.chunks_mut(64)) { out.fill(0.0); for (x, line) in row.iter().zip(b.chunks(64)) { for (o, y) in out.iter_mut().zip(line) { *o += x * y; } } }

== bitset-intersections
--
let sets = make(16, |_| make(128, |_| rnd()));
step:
for a in &sets { for b in &sets { sum += a.iter().zip(b).map(|(x, y)| (x & y).count_ones() as usize).sum::<usize>(); } }

== radix-pass
--
let (keys, mut out) = (make(4000, |_| rnd() as u32), vec![0; 4000]);
step:
let mut at = [0; 257];
for k in &keys { at[(k & 255) as usize + 1] += 1; }
for i in 0..256 { at[i + 1] += at[i]; }
for &k in &keys { let p = &mut at[(k & 255) as usize]; out[*p] = k; *p += 1; }

== substring-search-once
--
let page = text(4000);
step:
sum += opaque(&page).matches("needle").count();

== string-built-in-place
also: branch-mispredict
--
let (cells, mut html) = (make(500, |_| word()), String::new());
step:
html.clear();
for c in &cells { html.push_str("<td>"); html.extend(c.chars().map(|c| c.to_ascii_uppercase())); html.push_str("</td>"); }

== grid-breadth-first
also: branch-mispredict
--
let (mut depth, mut queue) = (vec![0u16; 66 * 66], VecDeque::new());
step:
depth.fill(0); depth[2000] = 1; queue.push_back(2000usize);
while let Some(p) = queue.pop_front() { for n in [p.wrapping_sub(66), p.wrapping_sub(1), p + 1, p + 66] { if depth.get(n) == Some(&0) { depth[n] = depth[p] + 1; queue.push_back(n); } } }

== timer-heap
also: branch-mispredict
--
let mut timers: BinaryHeap<_> = (0..64usize).map(Reverse).collect();
step:
for _ in 0..2000 { let Reverse(t) = timers.pop().unwrap(); timers.push(Reverse(t + 64)); sum += crunch(t, 10); }

== stack-machine-loop
also: indirect-branch
--
#[derive(Clone, Copy)]
enum Op { Push(usize), Add, Xor, Dup, Pop }
let (code, mut stack) = (opaque(vec![Op::Push(3), Op::Dup, Op::Add, Op::Push(9), Op::Xor, Op::Pop]), Vec::new());
step:
for op in code.iter().cycle().take(12000) { match *op { Op::Push(v) => stack.push(v), Op::Dup => stack.push(stack[stack.len() - 1]), Op::Pop => sum += stack.pop().unwrap(), Op::Add => { let v = stack.pop().unwrap(); stack[0] += v } Op::Xor => { let v = stack.pop().unwrap(); stack[0] ^= v } } }

== queens-by-bitmask
also: branch-mispredict, call-overhead
--
fn place(cols: u32, left: u32, right: u32) -> usize { if cols == 127 { return 1; } let (mut free, mut n) = (!(cols | left | right) & 127, 0); while free != 0 { let b = free & free.wrapping_neg(); free ^= b; n += place(cols | b, (left | b) << 1, (right | b) >> 1); } n }
step:
for _ in 0..10 { sum += place(opaque(0), 0, 0); }

== refcell-cells-borrowed
--
let cells = make(500, |i| Rc::new(RefCell::new([i; 8])));
step:
for w in cells.windows(2) { let (a, mut b) = (w[0].borrow(), w[1].borrow_mut()); for k in 0..8 { b[k] = (a[k] * 5 + b[k]) & 0xffff; } sum += crunch(b[0], 8); }

== small-records-formatted-and-worked-on
--
let (names, mut line) = (words(100), String::new());
step:
for n in &names { line.clear(); write!(line, "{}: {}", n, crunch(n.len(), 2500)).unwrap(); }

== utf8-text-walked
--
let s = "naïve café 東京 ".repeat(300);
step:
for (i, c) in opaque(&s).char_indices() { sum += c.len_utf16() + (i ^ c as usize) % 8; }
