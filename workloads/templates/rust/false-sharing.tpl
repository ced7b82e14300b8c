== adjacent-atomic-counters
also: atomic-churn
threads: 2
R: 2..20
--
#[derive(Default)]
#[repr(align(<<<8:::128>>>))]
struct Counter(AtomicUsize);
let hits: Box<[Counter; 2]> = Box::default();
let run = team(2, move |id| { for i in 0..150000 { hits[id].0.fetch_add(crunch(i, ${R}), Relaxed); } 0 });
step:
sum += run();

== results-interleaved-by-thread
threads: 2
--
let out = make(512, |_| AtomicU32::new(0));
let run = team(2, move |id| { for pass in 0..2000 { for k in 0..256 { let o = &out[<<<k * 2 + id:::id * 256 + k>>>]; o.store(o.load(Relaxed) ^ pass, Relaxed); } } 0 });
step:
sum += run();

== mutex-per-worker-side-by-side
also: atomic-churn
threads: 2
--
let shards = make(32, |_| Mutex::new(0u32));
let run = team(2, move |id| { for i in 0..100000 { *shards[id<<<::: * 16>>>].lock().unwrap() ^= crunch(i, 5) as u32; } 0 });
step:
sum += run();

== setting-beside-hot-counter
also: atomic-churn, thread-imbalance
threads: 2
--
#[derive(Default)]
#[repr(C, align(64))]
struct State { served: AtomicUsize, gap: [usize; <<<0:::16>>>], limit: AtomicUsize }
let state = Box::<State>::default();
let run = team(2, move |id| (0..200000).map(|i| crunch(if id == 0 { state.served.fetch_add(1, Relaxed) } else { state.limit.load(Relaxed) + i }, 8)).sum());
step:
sum += run();

== chunks-mut-of-one-accumulator
also: thread-churn
threads: 2
--
let (data, mut partial) = (ints(4000, 99), vec![0usize; 64]);
step:
thread::scope(|s| for slot in partial.chunks_mut(<<<1:::32>>>).take(2) { let data = &data; s.spawn(move || for _ in 0..300 { for &v in data { slot[0] += crunch(v, 2); keep(&slot); } }); });

== neighbours-written-rarely
threads: 2
--
let progress = make(2, |_| AtomicUsize::new(0));
let run = team(2, move |id| { for j in 0..300 { progress[id].store(crunch(j, 8000), Relaxed); } 0 });
step:
sum += run();
