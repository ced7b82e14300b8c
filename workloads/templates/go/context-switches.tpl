== unbuffered-channel-per-item
also: atomic-churn, spin-wait, lock-contention, true-sharing
threads: 2
R: 5..200
--
const batch = <<<1:::1000>>>
step:
items := make(chan int)
go func() { for i := 0; i < 4000; i += batch { items <- i }; close(items) }()
for at := range items { for i := at; i < at+batch; i++ { sum += Crunch(i, ${R}) } }

== pipeline-of-tiny-stages
also: atomic-churn, spin-wait, lock-contention, true-sharing
threads: 2
--
func stage(in <-chan int) <-chan int { out := make(chan int); go func() { for v := range in { out <- Crunch(v, 20) }; close(out) }(); return out }
setup:
step:
@slow
source := make(chan int)
go func() { for i := 0; i < 1500; i++ { source <- i }; close(source) }()
for v := range stage(stage(stage(source))) { sum += v }
@fast
for i := 0; i < 1500; i++ { sum += Crunch(Crunch(Crunch(i, 20), 20), 20) }
@end

== state-owned-by-a-goroutine
also: atomic-churn, spin-wait
threads: 2
--
prices := Ints(256, 99)
<<<ask, answer := make(chan int), make(chan int); go func() { for k := range ask { answer <- prices[k] } }():::>>>
step:
for i := 0; i < 3000; i++ { <<<ask <- i & 255; p := <-answer:::p := prices[i&255]>>>; sum += Crunch(p, 40) }

== worker-pool-fed-single-numbers
also: atomic-churn, spin-wait, lock-contention, true-sharing
threads: 2
--
const grain = <<<1:::2000>>>
step:
jobs := make(chan int, 1)
go func() { for i := 0; i < 8000; i += grain { jobs <- i }; close(jobs) }()
Parallel(4, func(int) (sum int) { for at := range jobs { for i := at; i < at+grain; i++ { sum += Crunch(i, 100) } }; return })

== sleep-after-each-item
R: 20000..300000
--
step:
for i := 0; i < 8; i++ { sum += Crunch(i, ${R}); <<<time.Sleep(50 * time.Microsecond):::>>> }

== io-pipe-with-small-writes
also: atomic-churn, spin-wait, stream-overhead
threads: 2
--
rows, buf := Rows(2000), make([]byte, 1<<15)
step:
r, pipe := io.Pipe()
go func() { defer pipe.Close(); w := <<<pipe:::bufio.NewWriterSize(pipe, 1<<15); defer w.Flush()>>>; for _, row := range rows { io.WriteString(w, row) } }()
for { n, err := r.Read(buf); if err != nil { break }; sum += Crunch(n, n*2) }

== locked-threads-take-turns
also: spin-wait, small-syscalls
threads: 2
--
calls, done := make(chan int), make(chan int)
go func() { runtime.LockOSThread(); for n := range calls { done <- Crunch(n, n*1500) } }()
step:
const batch = <<<1:::200>>>
for i := 0; i < 200; i += batch { calls <- batch; sum += <-done }

== cond-signalled-per-item
also: atomic-churn, spin-wait, lock-contention
threads: 2
--
changed, pending := sync.NewCond(new(sync.Mutex)), 0
go func() { changed.L.Lock(); for { for pending == 0 { changed.Wait() }; Keep(Crunch(1, pending*100)); pending = 0; changed.Signal() } }()
step:
const batch = <<<1:::2000>>>
for i := 0; i < 2000; i += batch { changed.L.Lock(); pending = batch; changed.Signal(); for pending > 0 { changed.Wait() }; changed.L.Unlock() }

== channel-of-large-jobs
threads: 2
--
step:
jobs := make(chan int, 16)
for j := 0; j < 16; j++ { jobs <- j }
close(jobs)
Parallel(2, func(int) (sum int) { for j := range jobs { sum += Crunch(j, 400000) }; return })
