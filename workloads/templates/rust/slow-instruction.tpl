== deadline-checked-each-node
R: 1..20
--
step:
let deadline = Instant::now() + Duration::from_secs(9);
for node in 0..4000 { if <<<:::node % 1024 == 0 && >>>Instant::now() > deadline { break; } sum += crunch(node, ${R}); }

== timestamp-per-event
--
let mut log = Vec::new();
step:
log.clear();
<<<:::let now = SystemTime::now();>>>
for id in 0..3000u32 { log.push((<<<SystemTime::now():::now>>>, id)); ${WORK(sum)} }

== each-call-timed
R: 4..40
--
fn timed<T>(spent: &mut Duration, f: impl FnOnce() -> T) -> T { let t = Instant::now(); let r = f(); *spent += t.elapsed(); r }
let mut spent = Duration::ZERO;
step:
sum += <<<(0..2000).map(|i| timed(&mut spent, || crunch(i, ${R}))).sum::<usize>():::timed(&mut spent, || (0..2000).map(|i| crunch(i, ${R})).sum::<usize>())>>>;

== expiry-by-elapsed-per-entry
--
let entries = make(3000, |_| Instant::now());
step:
<<<:::let now = Instant::now();>>>
sum += entries.iter().filter(|e| <<<e.elapsed():::now.duration_since(**e)>>>.as_secs() < 60).count();

== clock-per-frame
--
step:
for frame in 0..10 { let t = Instant::now(); sum += crunch(frame, 5000); keep(&t.elapsed()); }
