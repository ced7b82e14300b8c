== spawn-and-join-per-job
also: context-switches, page-faults
threads: 2
R: 1000..40000
--
step:
for j in 0..30 { sum += <<<thread::spawn(move || crunch(j, ${R})).join().unwrap():::crunch(j, ${R})>>>; }

== scoped-thread-per-row
also: context-switches, page-faults, oversubscription
threads: 2
--
let mut image = bytes(64 * 400);
step:
thread::scope(|s| for part in image.chunks_mut(<<<400:::32 * 400>>>) { s.spawn(|| for p in part { *p = crunch(*p as usize, 40) as u8; }); });

== handles-collected-per-word
also: context-switches, page-faults, oversubscription, malloc-churn
threads: 2
--
let list = words(50);
step:
@slow
let handles: Vec<_> = list.iter().cloned().map(|w| thread::spawn(move || crunch(w.len(), 3000))).collect();
for h in handles { sum += h.join().unwrap(); }
@fast
for w in &list { sum += crunch(w.len(), 3000); }
@end

== threads-per-time-step
also: context-switches, page-faults
threads: 2
--
<<<:::let run = team(2, |id| (0..40).map(|t| crunch(id + t, 12000)).sum());>>>
step:
<<<for t in 0..40 { thread::scope(|s| for id in 0..2 { s.spawn(move || crunch(id + t, 12000)); }); }:::sum += run();>>>

== recursion-forks-to-the-leaves
also: context-switches, page-faults, oversubscription
threads: 2
--
fn fold(v: &[usize]) -> usize {
    if v.len() <= <<<64:::2048>>> { return v.iter().map(|&x| crunch(x, 300)).sum(); }
    let (a, b) = v.split_at(v.len() / 2);
    thread::scope(|s| { let left = s.spawn(|| fold(a)); fold(b) + left.join().unwrap() })
}
let data = ints(4096, 99);
step:
sum += fold(&data);

== detached-thread-per-request
also: context-switches, page-faults, oversubscription
threads: 2
--
let (done, replies) = mpsc::channel();
<<<:::let (queue, requests) = mpsc::channel(); let reply = done.clone(); thread::spawn(move || for r in requests { reply.send(crunch(r, 8000)).unwrap(); });>>>
step:
for r in 0..40 { <<<let reply = done.clone(); thread::spawn(move || reply.send(crunch(r, 8000)));:::queue.send(r).unwrap();>>> }
sum += replies.iter().take(40).sum::<usize>();

== two-long-scoped-threads
threads: 2
--
step:
thread::scope(|s| { let other = s.spawn(|| crunch(1, 6000000)); sum += crunch(2, 6000000) + other.join().unwrap(); });
