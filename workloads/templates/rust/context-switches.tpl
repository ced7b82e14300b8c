== request-and-reply-per-item
also: spin-wait, malloc-churn, atomic-churn, true-sharing
threads: 2
--
let ((ask, asked), (tell, told)) = (mpsc::channel::<std::ops::Range<usize>>(), mpsc::channel());
thread::spawn(move || for r in asked { tell.send(r.map(|i| crunch(i, 300)).sum::<usize>()).unwrap(); });
step:
const BATCH: usize = <<<1:::200>>>;
for at in (0..200).step_by(BATCH) { ask.send(at..at + BATCH).unwrap(); sum += told.recv().unwrap(); }

== rendezvous-channel
also: spin-wait, true-sharing, lock-contention
threads: 2
R: 200..3000
--
let (tx, rx) = mpsc::sync_channel(<<<0:::4096>>>);
thread::spawn(move || for i in 0.. { if tx.send(crunch(i, ${R})).is_err() { break; } });
step:
for v in rx.iter().take(200) { sum += crunch(v, ${R}); }

== condvar-one-slot
also: lock-contention
threads: 2
--
let shared = Arc::new((Mutex::new(0usize), Condvar::new()));
let other = shared.clone();
thread::spawn(move || loop { let mut n = other.1.wait_while(other.0.lock().unwrap(), |n| *n == 0).unwrap(); keep(&crunch(1, *n * 2000)); *n = 0; other.1.notify_all(); });
step:
for _ in 0..<<<150:::1>>> { let mut n = shared.0.lock().unwrap(); *n = <<<1:::150>>>; shared.1.notify_all(); drop(shared.1.wait_while(n, |n| *n > 0)); }

== barrier-after-tiny-phase
threads: 2
--
let phase = Barrier::new(2);
let run = team(2, move |id| (0..<<<200:::2>>>).map(|p| { phase.wait(); crunch(id + p, <<<2000:::200000>>>) }).sum());
step:
sum += run();

== sleep-between-items
R: 2000..40000
--
step:
for item in 0..30 { sum += crunch(item, ${R}); <<<thread::sleep(Duration::from_micros(20));:::>>> }

== socket-round-trip-per-key
also: small-syscalls
threads: 2
--
let (mut client, mut server) = UnixStream::pair().unwrap();
const BATCH: usize = <<<1:::128>>>;
thread::spawn(move || { let mut b = [0; BATCH]; while server.read_exact(&mut b).is_ok() { server.write_all(&b.map(|k| crunch(k as usize, 1500) as u8)).unwrap(); } });
step:
let mut keys = [7; BATCH];
for _ in 0..128 / BATCH { client.write_all(&keys).unwrap(); client.read_exact(&mut keys).unwrap(); }

== helper-unparked-per-task
threads: 2
--
let (busy, main) = (Arc::new(AtomicBool::new(false)), thread::current());
let flag = busy.clone();
let helper = thread::spawn(move || loop { while !flag.load(Acquire) { thread::park(); } keep(&crunch(2, 1000)); flag.store(false, Release); main.unpark(); });
step:
for _ in 0..100 { <<<busy.store(true, Release); helper.thread().unpark(); while busy.load(Acquire) { thread::park(); }:::sum += crunch(sum, 1000);>>> }

== pipeline-of-large-batches
threads: 2
--
let (tx, rx) = mpsc::sync_channel(4);
thread::spawn(move || while tx.send(make(2000, |i| crunch(i, 400))).is_ok() {});
step:
for v in rx.recv().unwrap() { sum += crunch(v, 400); }
