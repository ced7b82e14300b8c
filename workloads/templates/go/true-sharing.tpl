== one-atomic-counter
also: atomic-churn
threads: 2
R: 4..40
--
var total int64
step:
Parallel(2, func(int) (mine int) { for i := 0; i < 100000; i++ { <<<atomic.AddInt64(&total, int64(Crunch(i, ${R}))):::mine += Crunch(i, ${R})>>> }; atomic.AddInt64(&total, int64(mine)); return })

== next-index-claimed-singly
also: atomic-churn
threads: 2
--
const grain = <<<1:::1000>>>
step:
var next atomic.Int64
Parallel(2, func(int) (sum int) { for { end := int(next.Add(grain)); if end > 200000 { return }; for i := end - grain; i < end; i++ { sum += Crunch(i, 14) } } })

== read-lock-shared-by-readers
also: atomic-churn, lock-contention
threads: 2
--
mu, limits := new(sync.RWMutex), Ints(64, 99)
step:
Parallel(2, func(int) (sum int) { <<<:::mu.RLock(); defer mu.RUnlock();>>> for i := 0; i < 80000; i++ { <<<mu.RLock(); l := limits[i&63]; mu.RUnlock():::l := limits[i&63]>>>; sum += Crunch(l, 16) }; return })

== float-added-by-compare-and-swap
also: atomic-churn, spin-wait
threads: 2
--
var cell atomic.Uint64
add := func(x float64) { for { old := cell.Load(); if cell.CompareAndSwap(old, math.Float64bits(math.Float64frombits(old)+x)) { return } } }
step:
Parallel(2, func(int) int { mine := 0.0; for i := 0; i < 80000; i++ { <<<add(float64(Crunch(i, 14))):::mine += float64(Crunch(i, 14))>>> }; add(mine); return 0 })

== heartbeat-stored-by-all
also: atomic-churn
threads: 2
--
var active atomic.Bool
step:
Parallel(2, func(int) (sum int) { for i := 0; i < 120000; i++ { if <<<true:::!active.Load()>>> { active.Store(true) }; sum += Crunch(i, 12) }; return })

== settings-loaded-by-all
threads: 2
--
var rounds atomic.Int64
rounds.Store(20)
step:
Parallel(2, func(int) (sum int) { for i := 0; i < 150000; i++ { sum += Crunch(i, int(rounds.Load())) }; return })
