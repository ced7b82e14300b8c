== gomaxprocs-above-the-cpus
also: context-switches, spin-wait, thread-churn, lock-contention
threads: 2
env: GOMAXPROCS=<<<64:::2>>>
--
step:
for phase := 0; phase < 20; phase++ { Parallel(64, func(id int) int { return Crunch(id, 3000) }) }

== locked-workers-meet-each-phase
also: context-switches, spin-wait
threads: 2
--
const workers = <<<32:::2>>>
runtime.GOMAXPROCS(workers)
done := make(chan int, workers)
starts := Make(workers, func(int) chan int { c := make(chan int, 1); go func() { runtime.LockOSThread(); for p := range c { done <- Crunch(p, 256000/workers) } }(); return c })
step:
for p := 0; p < 12; p++ { for _, c := range starts { c <- p }; for range starts { sum += <-done } }

== spinning-barrier-with-spare-threads
also: spin-wait, context-switches
threads: 2
--
const workers = <<<4:::2>>>
runtime.GOMAXPROCS(workers)
step:
var arrived atomic.Int32
Parallel(workers, func(id int) (sum int) { for p := int32(1); p <= 2; p++ { sum += Crunch(id, 2000000/workers); for arrived.Add(1); arrived.Load() < p*workers; {} }; return })

== many-goroutines-on-few-threads
threads: 2
--
step:
Parallel(50, func(id int) int { return Crunch(id, 150000) })
