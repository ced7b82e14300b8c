== mutex-in-each-method-call
also: call-overhead
--
type Tally struct { mu sync.Mutex; n [64]int }
func (t *Tally) Add(keys ...int) { t.mu.Lock(); defer t.mu.Unlock(); for _, k := range keys { t.n[k]++ } }
setup:
tally, keys := new(Tally), Ints(8000, 64)
step:
<<<for _, k := range keys { tally.Add(k) }:::tally.Add(keys...)>>>

== metrics-added-per-item
--
sizes, metrics := Ints(8000, 1500), new(struct{ items, size atomic.Int64 })
step:
for _, s := range sizes { sum += s; <<<metrics.items.Add(1); metrics.size.Add(int64(s));:::>>> }
<<<:::metrics.items.Add(int64(len(sizes))); metrics.size.Add(int64(sum))>>>

== read-lock-per-lookup
--
mu, prices := new(sync.RWMutex), Ints(512, 99)
step:
<<<:::mu.RLock(); defer mu.RUnlock()>>>
for i := 0; i < 9000; i++ { <<<mu.RLock(); sum += prices[i&511]; mu.RUnlock():::sum += prices[i&511]>>>; ${WORK(sum)} }

== buffered-channel-as-local-queue
--
<<<queue := make(chan int, 64):::queue := make([]int, 0, 64)>>>
step:
for r := 0; r < 80; r++ {
	for i := 0; i < 50; i++ { <<<queue <- i:::queue = append(queue[:i], i)>>> }
	for i := 0; i < 50; i++ { sum += <<<<-queue:::queue[i]>>>; ${WORK(sum)} }
}

== global-rand-takes-its-lock
also: call-overhead
--
<<<:::local := rand.New(rand.NewSource(1))>>>
step:
for i := 0; i < 8000; i++ { sum += int(<<<rand:::local>>>.Int63() & 7) }

== context-error-per-element
also: call-overhead
--
ctx, cancel := context.WithCancel(context.Background())
Sink = cancel
data := Ints(8000, 99)
step:
for i, v := range data { if <<<:::i%1024 == 0 && >>>ctx.Err() != nil { break }; sum += v ^ i; ${WORK(sum)} }

== atomic-store-of-position
--
position, data := new(int64), Bytes(10000)
step:
for i, b := range data { sum += int(b); if <<<true:::i&4095 == 0>>> { atomic.StoreInt64(position, int64(i)) } }

== wait-group-per-inline-task
--
pending := new(sync.WaitGroup)
step:
<<<:::pending.Add(1); defer pending.Done()>>>
for i := 0; i < 5000; i++ { <<<pending.Add(1); sum += Crunch(i, 4); pending.Done():::sum += Crunch(i, 4)>>> }

== lock-around-each-long-job
--
mu := new(sync.Mutex)
step:
for j := 0; j < 100; j++ { mu.Lock(); sum += Crunch(j, 900); mu.Unlock() }
