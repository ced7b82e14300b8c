== pairs-split-by-first-index
threads: 2
--
step:
Parallel(2, func(id int) (sum int) { <<<for i := id * 900; i < id*900+900; i++:::for i := id; i < 1800; i += 2>>> { sum += Crunch(i, i*4) }; return })

== goroutine-per-uneven-file
threads: 2
K: 4..30
--
sizes := []int{6000000, 6000000 / ${K}}
step:
Parallel(2, func(id int) (sum int) { <<<sum = Crunch(id, sizes[id]):::for _, s := range sizes { sum += Crunch(id, s/2) }>>>; return })

== hot-tenant-on-one-worker
threads: 2
--
tenants := Make(3000, func(i int) int { return Bit(i%12 == 0) })
step:
Parallel(2, func(id int) (sum int) { for i, t := range tenants { if <<<t:::i%2>>> == id { sum += Crunch(i+t, 2000) } }; return })

== slow-stage-in-a-pipeline
also: context-switches
threads: 2
--
step:
batches := make(chan int, 2)
go func() { for b := 0; b < 20; b++ { batches <- Crunch(b, <<<20000:::160000>>>) }; close(batches) }()
for b := range batches { sum += Crunch(b, <<<300000:::160000>>>) }

== equal-parts
threads: 2
--
data := Ints(40000, 99)
step:
Parallel(2, func(id int) (sum int) { for _, v := range data[id*20000:][:20000] { sum += Crunch(v, 160) }; return })
