== total-behind-one-mutex
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
R: 10..80
--
let total = Mutex::new(0);
let run = team(2, move |_| { <<<for i in 0..30000 { let v = crunch(i, ${R}); *total.lock().unwrap() += v; }:::let v: usize = (0..30000).map(|i| crunch(i, ${R})).sum(); *total.lock().unwrap() += v;>>> 0 });
step:
sum += run();

== guard-held-during-work
also: context-switches
threads: 2
R: 3000..40000
--
let results = Mutex::new([0; 64]);
let run = team(2, move |_| { for j in 0..2000000 / ${R} { <<<let mut all = results.lock().unwrap(); all[j % 64] = crunch(j, ${R});:::let r = crunch(j, ${R}); results.lock().unwrap()[j % 64] = r;>>> } 0 });
step:
sum += run();

== shared-word-counts
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
--
let (tokens, maps) = (ints(30000, 500), make(2, |_| Mutex::new(HashMap::new())));
let run = team(2, move |id| { <<<:::let mut mine = maps[id].lock().unwrap();>>> for &t in &tokens { *<<<maps[0].lock().unwrap():::mine>>>.entry(t).or_insert(0usize) += 1; } 0 });
step:
sum += run();

== while-let-keeps-queue-locked
also: context-switches, thread-imbalance
threads: 2
--
let queue = Mutex::new(0usize..);
let run = team(2, move |_| { let mut sum = 0; for _ in 0..100 { <<<if let Some(j) = queue.lock().unwrap().next():::let job = queue.lock().unwrap().next(); if let Some(j) = job>>> { sum += crunch(j, 15000); } } sum });
step:
sum += run();

== write-lock-for-reading
also: context-switches, spin-wait, true-sharing
threads: 2
--
let index = RwLock::new(ints(3000, 99));
let run = team(2, move |_| (0..400).map(|q| index.<<<write:::read>>>().unwrap().iter().map(|v| held(v ^ q)).sum::<usize>()).sum());
step:
sum += run();

== one-random-generator-for-all
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
--
let seed = Mutex::new(1);
let run = team(2, move |id| { let mut own = id; (0..40000).map(|_| crunch(<<<{ let mut s = seed.lock().unwrap(); *s = scramble(*s); *s }:::{ own = scramble(own + 1 >> 1); own }>>>, 20)).sum() });
step:
sum += run();

== lock-taken-between-long-jobs
threads: 2
--
let best = Mutex::new(0);
let run = team(2, move |_| { for j in 0..40 { let r = crunch(j, 60000); let mut b = best.lock().unwrap(); *b = r.max(*b); } 0 });
step:
sum += run();
