== triangle-split-in-halves
threads: 2
--
let run = team(2, |id| <<<(id * 800..id * 800 + 800):::(id..1600).step_by(2)>>>.map(|row| crunch(row, row * 4)).sum());
step:
sum += run();

== large-files-in-one-chunk
threads: 2
K: 4..30
--
let sizes = make(64, |i| if i < 16 { 300000 } else { 300000 / ${K} });
let run = team(2, move |id| <<<sizes.chunks(32).nth(id).unwrap().iter():::sizes.iter().skip(id).step_by(2)>>>.map(|&s| crunch(s, s)).sum());
step:
sum += run();

== fractal-bands
also: dependency-chain, branch-mispredict
threads: 2
--
fn escape(a: f64, b: f64) -> usize { let (mut x, mut y) = (0.0, 0.0); (0..200).take_while(|_| { (x, y) = (x * x - y * y + a, 2.0 * x * y + b); x * x + y * y < 4.0 }).count() }
let run = team(2, |id| <<<(id * 80..id * 80 + 80):::(id..160).step_by(2)>>>.map(|r| (0..200).map(|c| escape(c as f64 * 0.0125 - 2.0, r as f64 * 0.009)).sum::<usize>()).sum());
step:
sum += run();

== shard-chosen-by-skewed-key
threads: 2
--
let keys = make(3000, |i| if i % 10 == 0 { 1 } else { below(999) * 2 });
let run = team(2, move |id| keys.iter().filter(|&&k| <<<k:::scramble(k)>>> % 2 == id).map(|&k| crunch(k, 1500)).sum());
step:
sum += run();

== last-thread-takes-the-remainder
threads: 2
--
step:
thread::scope(|s| for jobs in <<<[0..10, 10..100]:::[0..50, 50..100]>>> { s.spawn(|| jobs.map(|j| crunch(j, 80000)).sum::<usize>()); });

== even-halves
threads: 2
--
let data = ints(40000, 999);
let run = team(2, move |id| data[id * 20000..][..20000].iter().map(|&v| crunch(v, 150)).sum());
step:
sum += run();
