== try-recv-in-a-loop
also: context-switches, oversubscription
threads: 2
--
let (tx, rx) = mpsc::channel();
for tx in [tx.clone(), tx] { thread::spawn(move || while tx.send(crunch(1, 800000)).is_ok() {}); }
step:
sum += <<<loop { if let Ok(v) = rx.try_recv() { break v; } }:::rx.recv().unwrap()>>>;

== idle-workers-poll-a-flag
also: oversubscription
threads: 2
W: hint::spin_loop() | {}
--
let ready = Arc::new(AtomicBool::new(false));
for _ in 0..2 { let ready = ready.clone(); thread::spawn(move || while !ready.load(Acquire) { <<<${W}:::thread::park()>>> }); }
let run = team(2, |id| crunch(id, 2000000));
step:
sum += run();

== empty-queue-polled-under-lock
also: oversubscription, atomic-churn, lock-contention
threads: 2
--
let jobs = Arc::new((Mutex::new(VecDeque::<usize>::new()), Condvar::new()));
thread::spawn(move || loop { let job = <<<jobs.0.lock():::jobs.1.wait(jobs.0.lock().unwrap())>>>.unwrap().pop_front(); keep(&job); });
let run = team(2, |id| crunch(id, 2500000));
step:
sum += run();

== frame-paced-by-polling-clock
also: slow-instruction, oversubscription
threads: 2
--
thread::spawn(|| loop { let frame = Instant::now(); keep(&crunch(1, 20000)); <<<while frame.elapsed() < Duration::from_millis(8) {}:::thread::sleep(Duration::from_millis(8));>>> });
let run = team(2, |id| crunch(id, 2000000));
step:
sum += run();

== home-made-spin-lock
also: lock-contention, oversubscription, context-switches
threads: 3
--
let lock = <<<AtomicBool::new(false):::Mutex::new(())>>>;
let run = team(3, move |_| (0..10).map(|j| {
    <<<while lock.swap(true, Acquire) { while lock.load(Relaxed) { hint::spin_loop(); } }:::let guard = lock.lock();>>>
    let r = crunch(j, 60000);
    <<<lock.store(false, Release);:::drop(guard);>>>
    crunch(r, 30000)
}).sum());
step:
sum += run();

== nonblocking-socket-polled
also: small-syscalls, oversubscription
threads: 2
--
let (mut near, far) = UnixStream::pair().unwrap();
near.set_nonblocking(<<<true:::false>>>).unwrap();
thread::spawn(move || { let _open = far; while near.read(&mut [0; 64]).is_err() {} });
let run = team(2, |id| crunch(id, 2000000));
step:
sum += run();

== workers-check-stop-flag
threads: 2
--
let stop = AtomicBool::new(false);
let run = team(2, move |id| { let (mut n, mut sum) = (0, id); while n < 400000 && !stop.load(Acquire) { sum += crunch(n, 4); n += 1; } sum });
step:
sum += run();

== workers-in-register-only-loops
threads: 2
--
let run = team(2, |id| (0..1500000).filter(|i| held(scramble(i + id)) < 1 << 40).count());
step:
sum += run();
