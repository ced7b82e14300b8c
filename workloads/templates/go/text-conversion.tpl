== sprintf-as-map-key
also: malloc-churn
--
visits := map[<<<string:::[2]int>>>]int{}
step:
for x := 0; x < 40; x++ { for y := 0; y < 40; y++ { visits[<<<fmt.Sprintf("%d:%d", x, y):::[2]int{x, y}>>>]++; ${WORK(sum)} } }

== sprintf-for-one-integer
also: malloc-churn
--
ids, out := Ints(2000, 1e6), []byte(nil)
step:
out = out[:0]
for _, id := range ids { out = <<<append(out, fmt.Sprintf("%d", id)...):::strconv.AppendInt(out, int64(id), 10)>>>; ${WORK(sum)} }

== sscanf-per-line
also: malloc-churn, stream-overhead
--
lines := Make(600, func(i int) string { return fmt.Sprint(i, Below(9999)) })
step:
for _, l := range lines { var a, b int; <<<fmt.Sscanf(l, "%d %d", &a, &b):::x, y, _ := strings.Cut(l, " "); a, _ = strconv.Atoi(x); b, _ = strconv.Atoi(y)>>>; sum += a + b; ${WORK(sum)} }

== round-through-text
also: malloc-churn
--
amounts := Reals(1200)
step:
for _, a := range amounts { r := <<<Must(strconv.ParseFloat(fmt.Sprintf("%.2f", a*80), 64)):::math.Floor(a*8000+0.5) * 0.01>>>; sum += int(r); ${WORK(sum)} }

== deep-copy-through-json
also: malloc-churn
--
type Sample struct { ID int; Values [12]float64 }
setup:
original := Sample{ID: 1}
copy(original.Values[:], Reals(12))
step:
for i := 0; i < 150; i++ { var c Sample; <<<json.Unmarshal(Must(json.Marshal(original)), &c):::c = original>>>; sum += Crunch(c.ID, 300) }

== palindrome-by-itoa
also: malloc-churn
--
step:
for n := 100000; n < 104000; n++ { <<<s := strconv.Itoa(n); sum += Bit(s[0] == s[5] && s[1] == s[4]):::sum += Bit(n/100000 == n%10 && n/10000%10 == n/10%10)>>>; ${WORK(sum)} }

== balances-kept-as-strings
also: malloc-churn
--
balances := Filled(500, <<<"10.25":::10.25>>>)
step:
for _, d := range []float64{0.37, -0.37} { for i, b := range balances { balances[i] = <<<strconv.FormatFloat(Must(strconv.ParseFloat(b, 64))+d, 'f', -1, 64):::b + d>>>; ${WORK(sum)} } }

== hex-by-fprintf
also: malloc-churn
--
digest := Bytes(2048)
step:
var b strings.Builder
<<<for _, x := range digest { fmt.Fprintf(&b, "%02x", x) }:::b.WriteString(hex.EncodeToString(digest))>>>
sum += b.Len()

== days-compared-as-text
also: malloc-churn
--
stamps := Make(1000, func(i int) time.Time { return time.Unix(int64(i)*9000, 0).UTC() })
step:
for i, t := range stamps[1:] { sum += Bit(<<<t.Format("2006-01-02") == stamps[i].Format("2006-01-02"):::t.Unix()/86400 == stamps[i].Unix()/86400>>>); ${WORK(sum)} }

== debug-line-formatted-then-dropped
also: malloc-churn
--
var verbose bool
//go:noinline
func trace(line string) { if verbose { Sink = line } }
setup:
rates := Reals(1000)
step:
for i, r := range rates { if <<<true:::verbose>>> { trace(fmt.Sprintf("item %d rate %g", i, r)) }; sum += Crunch(i, 40) }

== slices-compared-by-sprint
also: malloc-churn
--
states := Make(300, func(int) (s [6]int) { copy(s[:], Ints(6, 999)); return })
step:
for i, s := range states[1:] { sum += Bit(<<<fmt.Sprint(s) == fmt.Sprint(states[i]):::s == states[i]>>>); ${WORK(sum)} }

== fscan-from-buffered-reader
also: stream-overhead, malloc-churn
--
input := Numbers(1500)
step:
@slow
r := bufio.NewReader(strings.NewReader(input))
for i, v := 0, 0; i < 1500; i++ { fmt.Fscan(r, &v); sum += v }
@fast
v := 0
for _, c := range []byte(input) { if c >= '0' { v = v*10 + int(c-'0') } else { sum += v; v = 0 } }
@end

== one-label-per-long-job
--
step:
for j := 0; j < 30; j++ { sum += len(fmt.Sprintf("job %d: %d", j, Crunch(j, 9000))) }

== prefix-tested-on-digits
also: malloc-churn
--
cards := Make(2500, func(int) int { return 1e15 + Below(8e15) })
step:
for _, c := range cards { sum += Bit(<<<strings.HasPrefix(fmt.Sprint(c), "41"):::c/1e14 == 41>>>); ${WORK(sum)} }

== any-to-float-through-sprint
also: malloc-churn
--
cells := Make(1000, func(int) any { return Real() * 99 })
step:
for _, c := range cells { sum += int(<<<Must(strconv.ParseFloat(fmt.Sprint(c), 64)):::c.(float64)>>>); ${WORK(sum)} }

== csv-between-two-stages
also: malloc-churn, stream-overhead
--
xs := Reals(800)
step:
@slow
var b bytes.Buffer
for i, x := range xs { fmt.Fprintf(&b, "%d,%e\n", i, x) }
for _, r := range Must(csv.NewReader(&b).ReadAll()) { sum += Crunch(int(Must(strconv.ParseFloat(r[1], 64))*99), 30) }
@fast
for _, x := range xs { sum += Crunch(int(x*99), 30) }
@end

== ones-counted-in-format-int
also: malloc-churn
--
masks := Ints(2500, 1<<40)
step:
for _, m := range masks { sum += <<<strings.Count(strconv.FormatInt(int64(m), 2), "1"):::bits.OnesCount(uint(m))>>>; ${WORK(sum)} }

== arguments-parsed-once-per-job
--
arguments := strings.Fields(Numbers(80))
step:
for _, a := range arguments { sum += Crunch(Must(strconv.Atoi(a)), 1500) }
