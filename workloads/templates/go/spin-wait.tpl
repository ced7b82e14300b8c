== select-with-empty-default
also: oversubscription, atomic-churn, call-overhead
threads: 2
--
quit := make(chan bool)
for i := 0; i < 2; i++ { go func() { for { select { case <-quit: return; <<<default: :::>>> } } }() }
step:
Parallel(2, func(id int) int { return Crunch(id, 2000000) })

== flag-polled-by-a-watcher
also: oversubscription
threads: 2
--
stop, stopped := new(atomic.Bool), make(chan bool)
go func() { for !stop.Load() { <<<:::<-stopped>>> }; close(stopped) }()
step:
Parallel(2, func(id int) int { return Crunch(id, 2500000) })

== gosched-until-done
also: context-switches, lock-contention, atomic-churn
threads: 2
--
step:
var left atomic.Int32
left.Store(2)
done := make(chan bool)
for w := 0; w < 2; w++ { go func() { Keep(Crunch(1, 2000000)); if left.Add(-1) == 0 { close(done) } }() }
Parallel(2, func(int) int { <<<for left.Load() > 0 { runtime.Gosched() }:::<-done>>>; return 0 })

== queue-length-polled
also: oversubscription, atomic-churn
threads: 2
--
ready, queue := sync.NewCond(new(sync.Mutex)), list.New()
go func() { for { ready.L.Lock(); if queue.Len() == 0 { <<<:::ready.Wait()>>> }; ready.L.Unlock() } }()
step:
Parallel(2, func(id int) int { return Crunch(id, 2200000) })

== tick-awaited-by-polling-time
also: oversubscription, slow-instruction
threads: 2
--
go func() { for { next := time.Now().Add(20 * time.Millisecond); <<<for time.Now().Before(next) {}:::time.Sleep(time.Until(next))>>> } }()
step:
Parallel(2, func(id int) int { return Crunch(id, 1800000) })

== workers-check-for-cancellation
threads: 2
--
quit := make(chan bool)
step:
Parallel(2, func(int) (sum int) { for i := 0; i < 10000; i++ { select { case <-quit: return; default: sum += Crunch(i, 300) } }; return })

== workers-search-for-a-nonce
threads: 2
--
var found atomic.Bool
step:
Parallel(2, func(id int) int { for n := id + 1; n < 3000000 && !found.Load(); n += 2 { if Scramble(n) < 9 { found.Store(true) } }; return 0 })
