== map-behind-one-mutex
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
--
mu, keys, counts := new(sync.Mutex), Ints(30000, 500), []map[int]int{{}, {}}
step:
Parallel(2, func(id int) int { for _, k := range keys { <<<mu.Lock(); counts[0][k]++; mu.Unlock():::counts[id][k]++>>> }; mu.Lock(); defer mu.Unlock(); return 0 })

== deferred-unlock-covers-the-work
also: context-switches, spin-wait
threads: 2
R: 2000..40000
--
type Results struct { sync.Mutex; total int }
func (r *Results) Add(j int) { <<<r.Lock(); defer r.Unlock(); r.total += Crunch(j, ${R}):::v := Crunch(j, ${R}); r.Lock(); r.total += v; r.Unlock()>>> }
setup:
results := new(Results)
step:
Parallel(2, func(int) int { for j := 0; j < 2000000/${R}; j++ { results.Add(j) }; return 0 })

== global-rand-in-workers
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
--
step:
Parallel(2, func(id int) (inside int) {
	<<<:::own := rand.New(rand.NewSource(int64(id)))>>>
	for i := 0; i < 50000; i++ { x, y := <<<rand.Float64(), rand.Float64():::own.Float64(), own.Float64()>>>; inside += Bit(x*x+y*y < 1) }
	return
})

== exclusive-lock-for-readers
also: context-switches, spin-wait, true-sharing
threads: 2
--
mu, index := new(sync.RWMutex), Ints(4000, 99)
step:
Parallel(4, func(int) (sum int) { for q := 0; q < 200; q++ { mu.<<<:::R>>>Lock(); for _, v := range index { sum += v ^ q }; mu.<<<:::R>>>Unlock() }; return })

== results-appended-under-lock
also: true-sharing, atomic-churn, spin-wait, context-switches
threads: 2
--
mu, all := new(sync.Mutex), make([]int, 0, 80000)
step:
all = all[:0]
Parallel(4, func(int) int {
	var mine [<<<1:::500>>>]int
	for n := 0; n < 20000; n += len(mine) { for i := range mine { mine[i] = Crunch(n+i, 25) }; mu.Lock(); all = append(all, mine[:]...); mu.Unlock() }
	return 0
})

== one-logger-for-all-workers
also: true-sharing, atomic-churn, spin-wait, context-switches, slow-instruction, text-conversion
threads: 2
--
loggers := Make(2, func(int) *log.Logger { return log.New(bufio.NewWriter(io.Discard), "", log.LstdFlags|log.LUTC) })
step:
Parallel(2, func(id int) int { for i := 0; i < 8000; i++ { loggers[<<<0:::id>>>].Output(1, "request done") }; return 0 })

== lock-between-long-jobs
threads: 2
--
mu, total := new(sync.Mutex), 0
step:
Parallel(2, func(int) int { for j := 0; j < 40; j++ { v := Crunch(j, 80000); mu.Lock(); total += v; mu.Unlock() }; return 0 })
