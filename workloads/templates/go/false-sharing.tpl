== partial-sums-side-by-side
threads: 2
--
data, partial := Ints(4000, 99), make([]int, 64)
step:
Parallel(2, func(id int) int { for r := 0; r < 100; r++ { for _, v := range data { partial[id<<<::: * 32>>>] += Crunch(v, 2) } }; return 0 })

== two-atomic-fields
also: atomic-churn
threads: 2
--
stats := new(struct { sent atomic.Int64; <<<:::_ [120]byte;>>> received atomic.Int64 })
step:
Parallel(2, func(id int) int { c := &stats.sent; if id == 1 { c = &stats.received }; for i := 0; i < 150000; i++ { c.Add(int64(Crunch(i, 6))) }; return 0 })

== shards-without-padding
also: atomic-churn
threads: 2
--
shards := make([]struct { sync.Mutex; n int; <<<:::_ [112]byte>>> }, 4)
step:
Parallel(2, func(id int) int { s := &shards[id]; for i := 0; i < 100000; i++ { v := Crunch(i, 6); s.Lock(); s.n += v; s.Unlock() }; return 0 })

== cells-dealt-round-robin
threads: 2
--
cells := make([]int32, 256)
step:
Parallel(2, func(id int) int { for r := 0; r < 5000; r++ { for k := 0; k < 128; k++ { cells[<<<k*2+id:::id*128+k>>>] += int32(r) } }; return 0 })

== generator-states-in-one-array
also: dependency-chain
threads: 2
--
type Source struct { state uint64; <<<:::_ [15]uint64>>> }
//go:noinline
func (s *Source) Next() int { s.state = s.state*6364136223846793005 + 1; return int(s.state >> 40) }
setup:
sources := make([]Source, 2)
step:
Parallel(2, func(id int) (sum int) { for i := 0; i < 300000; i++ { sum += Crunch(sources[id].Next(), 4) }; return })

== slots-written-once
threads: 2
--
results := make([]int, 2)
step:
Parallel(2, func(id int) int { results[id] = Crunch(id, 3000000); return 0 })
