== many-threads-at-a-barrier
also: context-switches
threads: 2
K: 16 | 32 | 64
--
const THREADS: usize = <<<${K}:::2>>>;
let phase = Barrier::new(THREADS);
let run = team(THREADS, move |id| (0..16).map(|_| { phase.wait(); crunch(id, 256000 / THREADS) }).sum());
step:
sum += run();

== yielding-barrier-with-spare-threads
also: spin-wait, context-switches, small-syscalls
threads: 2
--
const THREADS: usize = <<<12:::2>>>;
let arrived = AtomicUsize::new(0);
let run = team(THREADS, move |id| (0..60).map(|_| { let all = (arrived.fetch_add(1, SeqCst) / THREADS + 1) * THREADS; while arrived.load(SeqCst) < all { thread::yield_now(); } crunch(id, 48000 / THREADS) }).sum());
step:
sum += run();

== pool-inside-each-worker
also: context-switches
threads: 2
--
const INNER: usize = <<<8:::1>>>;
let pools = make(2, |_| Mutex::new(team(INNER, |id| crunch(id, 64000 / INNER))));
let run = team(2, move |id| { let pool = pools[id].lock().unwrap(); (0..30).map(|_| pool()).sum() });
step:
sum += run();

== extra-threads-that-never-meet
threads: 2
--
let run = team(4, |id| crunch(id, 4000000));
step:
sum += run();
