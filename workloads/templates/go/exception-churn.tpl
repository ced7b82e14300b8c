== must-parse-and-recover
also: malloc-churn, text-conversion
--
func parse(s string) (v int, ok bool) {
	<<<defer func() { ok = recover() == nil }(); return Must(strconv.Atoi(s)), true:::if s[0] > '9' { return 0, false }; return Must(strconv.Atoi(s)), true>>>
}
setup:
fields := Make(1000, func(i int) string { if i%2 == 0 { return Word() }; return "42" })
step:
for _, f := range fields { v, _ := parse(f); sum += v; ${WORK(sum)} }

== out-of-range-recovered
also: malloc-churn
--
func at(row []int, i int) (v int) { <<<defer func() { recover() }():::if i >= len(row) { return 0 }>>>; return row[i] }
setup:
row := Ints(12, 9)
step:
for i := 0; i < 2000; i++ { sum += at(row, i&15); ${WORK(sum)} }

== type-assertion-recovered
also: malloc-churn
--
func asInt(x any) (v int) { <<<defer func() { recover() }(); v = x.(int):::v, _ = x.(int)>>>; return }
setup:
values := []any{1, "two", 3.0, 4}
step:
for i := 0; i < 1500; i++ { sum += asInt(values[i&3]); ${WORK(sum)} }

== panic-leaves-deep-parser
also: call-overhead
D: 3..30
--
var errSyntax = errors.New("syntax")
func descend(d int) error { if d == 0 { <<<panic(errSyntax):::return errSyntax>>> }; return descend(d - 1) }
func try() (err error) { <<<defer func() { err = recover().(error) }();:::>>> return descend(${D}) }
setup:
step:
for i := 0; i < 500; i++ { sum += Bit(try() != nil); ${WORK(sum)} }

== nil-pointer-recovered
--
type Profile struct{ age int }
func age(p *Profile) (a int) { <<<defer func() { recover() }():::if p == nil { return 0 }>>>; return p.age }
setup:
people := []*Profile{{30}, nil, {41}, {52}}
step:
for i := 0; i < 800; i++ { sum += age(people[i&3]); ${WORK(sum)} }

== panic-stops-a-visitor
also: call-overhead
--
func each(v []int, visit func(int) bool) { for _, x := range v { if !visit(x) { return } } }
func first(v []int) (found int) { <<<defer func() { recover() }();:::>>> each(v, func(x int) bool { found = x; <<<if x > 4 { panic("stop") }; return true:::return x <= 4>>> }); return }
setup:
v := Sequence(20)
step:
for i := 0; i < 1000; i++ { sum += first(v); ${WORK(sum)} }

== recover-logs-a-stack
also: malloc-churn, text-conversion
--
func handle(n int) (status int) {
	defer func() { if recover() != nil { status = len(debug.Stack()) } }()
	if n%8 == 0 { <<<panic("not found"):::return 404>>> }
	return Crunch(n, 200)
}
setup:
step:
for n := 0; n < 400; n++ { sum += handle(n) }

== recover-that-is-never-needed
--
func safely(n int) (r int) { defer func() { if recover() != nil { r = -1 } }(); return Crunch(n, 150) }
setup:
step:
for n := 0; n < 400; n++ { sum += safely(n) }
