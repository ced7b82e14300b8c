== one-atomic-total
also: atomic-churn
threads: 2
R: 4..40
--
let total = AtomicUsize::new(0);
let run = team(2, move |_| { <<<for i in 0..100000 { total.fetch_add(crunch(i, ${R}), Relaxed); }:::total.fetch_add((0..100000).map(|i| crunch(i, ${R})).sum(), Relaxed);>>> 0 });
step:
sum += run();

== arc-cloned-by-all-threads
also: atomic-churn, false-sharing
threads: 2
--
let model = Arc::new(ints(64, 99));
let run = team(2, move |_| (0..80000).map(|i| { let m = <<<Arc::clone(&model):::&model>>>; crunch(m[i % 64], 15) }).sum());
step:
sum += run();

== work-claimed-one-index-at-a-time
also: atomic-churn
threads: 2
--
const GRAIN: usize = <<<1:::1000>>>;
let next = AtomicUsize::new(0);
let run = team(2, move |_| (0..100000 / GRAIN).map(|_| { let at = next.fetch_add(GRAIN, Relaxed); (at..at + GRAIN).map(|i| crunch(i, 12)).sum::<usize>() }).sum());
step:
sum += run();

== shared-atomic-histogram
also: atomic-churn, false-sharing
threads: 2
--
let (bins, data) = (make(512, |_| AtomicU32::new(0)), ints(150000, 8));
let run = team(2, move |id| { for &v in &data { bins[v<<<::: + id * 256>>>].fetch_add(1, Relaxed); } 0 });
step:
sum += run();

== readers-share-a-lock-word
also: atomic-churn, lock-contention
threads: 2
--
let routes = RwLock::new(ints(256, 99));
let run = team(2, move |_| { <<<:::let r = routes.read().unwrap();>>> (0..80000).map(|i| crunch(<<<routes.read().unwrap():::r>>>[i & 255], 15)).sum() });
step:
sum += run();

== best-score-always-written
also: atomic-churn
threads: 2
--
let best = AtomicUsize::new(0);
let run = team(2, move |_| { for i in 0..100000 { let s = crunch(i, 12); if <<<true:::s > best.load(Relaxed)>>> { best.fetch_max(s, SeqCst); } } 0 });
step:
sum += run();

== table-read-by-all
threads: 2
--
let shared = Arc::new(ints(2000, 999));
let run = team(2, move |id| (0..400).map(|q| shared.iter().map(|v| held(v ^ q) * 3 + id).sum::<usize>()).sum());
step:
sum += run();
