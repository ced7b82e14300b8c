== goroutine-per-element
also: context-switches, malloc-churn, atomic-churn, true-sharing, spin-wait, false-sharing
threads: 2
R: 5..150
--
data := Ints(4000, 99)
step:
const grain = <<<1:::2000>>>
var wg sync.WaitGroup
for at := 0; at < len(data); at += grain { wg.Add(1); go func(part []int) { defer wg.Done(); for i, v := range part { part[i] = Crunch(v, ${R}) } }(data[at : at+grain]) }
wg.Wait()

== future-per-call
also: context-switches, malloc-churn, spin-wait
threads: 2
--
func async(f func() int) chan int { c := make(chan int, 1); go func() { c <- f() }(); return c }
setup:
step:
for i := 0; i < 2000; i++ { sum += <<<<-async(func() int { return Crunch(i, 80) }):::Crunch(i, 80)>>> }

== recursion-spawns-to-the-leaves
also: context-switches, malloc-churn, atomic-churn, spin-wait
threads: 2
--
func total(v []int) (sum int) {
	if len(v) <= <<<2:::2048>>> { for _, x := range v { sum += Crunch(x, 100) }; return }
	left := make(chan int, 1)
	go func() { left <- total(v[:len(v)/2]) }()
	return total(v[len(v)/2:]) + <-left
}
setup:
data := Ints(4096, 99)
step:
sum += total(data)

== goroutine-per-matrix-cell
also: context-switches, malloc-churn, atomic-churn, true-sharing, false-sharing, spin-wait
threads: 2
--
a, c := Ints(4096, 9), make([]int, 4096)
cell := func(at int) int { t := 0; for k, x := range a[at&^63:][:64] { t += x * a[at&63<<6+k] }; c[at] = t; return t }
step:
<<<Parallel(4096, cell):::Parallel(2, func(id int) int { for at := id * 2048; at < id*2048+2048; at++ { cell(at) }; return 0 })>>>

== semaphore-and-goroutine-per-line
also: context-switches, malloc-churn, atomic-churn, spin-wait, lock-contention
threads: 2
--
lines := Rows(2500)
step:
@slow
slots := make(chan bool, 4)
for _, l := range lines { slots <- true; go func(l string) { Keep(Crunch(len(l), 120)); <-slots }(l) }
for i := 0; i < 4; i++ { slots <- true }
@fast
for _, l := range lines { sum += Crunch(len(l), 120) }
@end

== locked-thread-dies-with-each-task
also: context-switches, page-faults, spin-wait
threads: 2
--
step:
for t := 0; t < 30; t++ { Parallel(1, func(int) int { <<<runtime.LockOSThread();:::>>> return Crunch(t, 15000) }) }

== goroutine-per-large-part
threads: 2
--
step:
Parallel(8, func(id int) int { return Crunch(id, 800000) })
