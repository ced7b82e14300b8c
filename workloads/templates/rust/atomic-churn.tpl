== arc-cloned-per-call
--
#[inline(never)]
fn rate(table: <<<Arc<Vec<usize>>:::&[usize]>>>, i: usize) -> usize { table[i & 255] }
let rates = Arc::new(ints(256, 99));
step:
for i in 0..10000 { sum += rate(<<<rates.clone():::&rates>>>, i); ${WORK(sum)} }

== mutex-locked-per-element
--
let (bins, data) = (Arc::new(Mutex::new(vec![0usize; 256])), bytes(10000));
step:
<<<:::let mut guard = bins.lock().unwrap();>>>
for &b in &data { <<<bins.lock().unwrap():::guard>>>[b as usize] += 1; ${WORK(sum)} }

== global-statistics-counters
O: Relaxed | SeqCst | AcqRel
--
static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);
let sizes = ints(8000, 1500);
step:
for &s in &sizes { <<<CALLS.fetch_add(1, ${O}); BYTES.fetch_add(s, ${O});:::>>> sum += s; ${WORK(sum)} }
<<<:::CALLS.fetch_add(sizes.len(), ${O}); BYTES.fetch_add(sum, ${O});>>>

== rwlock-read-per-pixel
--
let (gain, mut image) = (Arc::new(RwLock::new(3u8)), bytes(12000));
step:
<<<:::let g = *gain.read().unwrap();>>>
for p in &mut image { *p = p.wrapping_add(<<<*gain.read().unwrap():::g>>>); ${WORK(sum)} }

== arc-mutex-nodes-on-one-thread
--
let bodies = make(1000, |i| <<<Arc::new(Mutex::new((i, 1usize))):::Rc::new(RefCell::new((i, 1usize)))>>>);
step:
for _ in 0..5 { for b in bodies.iter().cloned() { let mut b = b.<<<lock().unwrap():::borrow_mut()>>>; b.0 ^= b.1; sum += b.0; ${WORK(sum)} } }

== weak-upgraded-per-child
--
let parent = Arc::new(ints(8, 9));
let children = make(6000, |i| (Arc::downgrade(&parent), i % 8));
step:
for c in &children { sum += <<<c.0.upgrade().unwrap()[c.1] + parent.len():::parent[c.1] + parent.len()>>>; ${WORK(sum)} }

== seqcst-progress-store
--
let (progress, data) = (Arc::new(AtomicUsize::new(0)), ints(12000, 99));
step:
for (i, v) in data.iter().enumerate() { sum += v * i; progress.store(i, <<<SeqCst:::Relaxed>>>); }

== channel-as-local-queue
also: malloc-churn
--
<<<let (tx, rx) = mpsc::sync_channel(64);:::let mut queue = VecDeque::new();>>>
step:
for round in 0..100 {
    for i in 0..50 { <<<tx.send(i + round).unwrap():::queue.push_back(i + round)>>>; }
    for _ in 0..50 { sum += <<<rx.recv():::queue.pop_front()>>>.unwrap(); ${WORK(sum)} }
}

== float-sum-by-compare-exchange
also: dependency-chain
--
let (total, xs) = (Arc::new(AtomicU64::new(0)), reals(8000));
step:
let add = |x: f64| total.fetch_update(SeqCst, Relaxed, |t| Some((f64::from_bits(t) + x).to_bits())).unwrap();
<<<for x in &xs { add(x * x); }:::add(xs.iter().map(|x| x * x).sum());>>>

== lock-once-per-job
R: 200..1000
--
let done = Arc::new(Mutex::new(0));
step:
for j in 0..100 { let r = crunch(j, ${R}); *Arc::clone(&done).lock().unwrap() ^= r; }

== relaxed-flag-read-in-loop
also: scalar-loop
--
let (cancel, data) = (Arc::new(AtomicBool::new(false)), ints(4000, 999));
step:
for &v in &data { if cancel.load(Relaxed) { break; } sum += crunch(v, 6); }
