== shapes-behind-interface
also: call-overhead
--
type Shape interface{ Area() int }
type Square struct{ s int }; type Rect struct{ w, h int }; type Triangle struct{ b, h int }
func (s *Square) Area() int { return s.s * s.s }
func (r *Rect) Area() int { return r.w * r.h }
func (t *Triangle) Area() int { return t.b * t.h / 2 }
setup:
shapes := Make(60000, func(i int) Shape { return []Shape{&Square{2}, &Rect{2, 3}, &Triangle{4, 5}}[<<<Below(3):::i/20000>>>] })
step:
for _, s := range shapes { sum += s.Area(); ${WORK(sum)} }

== handler-table
also: call-overhead
--
handlers := []func(int) int{func(x int) int { return x + 1 }, func(x int) int { return x * 3 }, func(x int) int { return x >> 1 }, func(x int) int { return -x }}
kinds := Ints(50000, 4)
<<<:::sort.Ints(kinds)>>>
step:
for i, k := range kinds { sum += handlers[k](i); ${WORK(sum)} }

== opcode-switch-on-random-code
also: branch-mispredict
--
code := Make(70000, func(i int) byte { return byte(<<<Below(9):::i % 9>>>) })
step:
var r [4]int
for i, op := range code { switch op { case 0: r[0] += i; case 1: r[1] ^= i; case 2: r[2] -= i; case 3: r[3] |= i; case 4: r[0] >>= 1; case 5: r[1] *= 3; case 6: r[2] = r[0]; case 7: r[3] = -i; case 8: sum += r[1] } }

== operators-as-closures
also: call-overhead
--
scale := func(k int) func(int) int { return func(x int) int { return x * k } }
shift := func(k int) func(int) int { return func(x int) int { return x + k } }
pick := Ints(60000, 2)
<<<ops := Make(60000, func(i int) func(int) int { return []func(int) int{scale(3), shift(7)}[pick[i]] }):::factor, offset := [2]int{scale(3)(1), 1}, [2]int{0, shift(7)(0)}>>>
step:
<<<for i, op := range ops { sum += op(i) }:::for i, p := range pick { sum += i*factor[p] + offset[p] }>>>

== messages-applied-in-arrival-order
also: call-overhead
--
type Message interface{ Apply(*[3]int) }
type Credit uint8; type Debit uint8; type Audit uint8
func (m Credit) Apply(s *[3]int) { s[0] += int(m) }
func (m Debit) Apply(s *[3]int) { s[1] -= int(m) }
func (m Audit) Apply(s *[3]int) { s[2] ^= int(m) }
setup:
state, inbox := new([3]int), Make(60000, func(i int) Message { return [...]Message{Credit(1), Debit(2), Audit(3)}[<<<Below(3):::i/500%3>>>] })
step:
for _, m := range inbox { m.Apply(state); ${WORK(sum)} }

== state-functions-on-noise
also: call-overhead, branch-mispredict, dependency-chain
--
type state func(c byte) int
setup:
states := []state{func(c byte) int { return int(c & 3) }, func(c byte) int { return int(c >> 6) }, func(c byte) int { return int(c >> 2 & 3) }, func(c byte) int { return int(c >> 4 & 3) }}
input := Bytes(60000)
<<<:::next := Make(1024, func(i int) byte { return byte(states[i>>8](byte(i))) })>>>
step:
at := 0
for _, c := range input { at = <<<states[at](c):::int(next[at<<8|int(c)])>>>; sum += at }

== one-implementation-only
--
type Scorer interface{ Score(int) int }
type Model struct{ depth int }
func (m Model) Score(x int) int { return Crunch(x, m.depth) }
setup:
scorer := Opaque[Scorer](Model{70})
step:
for i := 0; i < 1000; i++ { sum += scorer.Score(i) }
