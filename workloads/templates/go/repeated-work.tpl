== regexp-compiled-per-line
also: malloc-churn, branch-mispredict
P: ^[a-z]+,\d{3} | ^(\w+),(\d+),[0-9.]+$ | (?i)^(error|warn|fatal)[a-z]*,
--
lines := Rows(200)
step:
<<<:::re := regexp.MustCompile(`${P}`)>>>
for _, l := range lines { sum += Bit(<<<regexp.MustCompile(`${P}`):::re>>>.MatchString(l)); ${WORK(sum)} }

== match-string-in-validator
also: malloc-churn, branch-mispredict
--
const address = `^[a-z0-9._]+@[a-z]+\.[a-z]{2,4}$`
<<<:::var pattern = regexp.MustCompile(address)>>>
func valid(s string) bool { return <<<Must(regexp.MatchString(address, s)):::pattern.MatchString(s)>>> }
setup:
inputs := Make(150, func(int) string { return Word() + "@" + Word() + ".test" })
step:
for _, s := range inputs { sum += Bit(valid(s)) }

== template-parsed-per-page
also: malloc-churn, text-conversion
--
const page = `<h1>{{.}}</h1>{{if not .}}{{range $i, $r := .Rows}}<td>{{$i}}</td><td>{{$r.Name | printf "%s"}}</td>{{end}}{{end}}`
titles := Words(100)
step:
<<<:::t := Must(template.New("").Parse(page))>>>
for _, title := range titles { <<<Must(template.New("").Parse(page)):::t>>>.Execute(io.Discard, title) }

== replacer-built-per-call
also: malloc-churn
--
build := func() *strings.Replacer { return strings.NewReplacer("&&", "and", "||", "or", "<=", "le", ">=", "ge", "!=", "ne") }
names := Words(300)
step:
<<<:::r := build()>>>
for _, n := range names { sum += len(<<<build():::r>>>.Replace(n)); ${WORK(sum)} }

== rune-slice-per-index
also: malloc-churn
N: 40..140
--
s := Text(${N})
step:
<<<:::runes := []rune(s)>>>
for i := 0; i < len(s); i++ { sum += int(<<<[]rune(s):::runes>>>[i]); ${WORK(sum)} }

== rune-count-in-condition
N: 60..300
--
s := Text(${N})
step:
for <<<i := 0; i < utf8.RuneCountInString(s):::i, n := 0, utf8.RuneCountInString(s); i < n>>>; i++ { sum += int(s[i]); ${WORK(sum)} }

== generator-seeded-per-draw
also: malloc-churn, dependency-chain
--
step:
<<<:::r := rand.New(rand.NewSource(7))>>>
for i := 0; i < 200; i++ { sum += Crunch(<<<rand.New(rand.NewSource(7)):::r>>>.Intn(6), 400) }

== sort-before-each-search
also: call-overhead, branch-mispredict
N: 200..2000
--
ids := Ints(${N}, 1e6)
step:
<<<:::sort.Ints(ids)>>>
for q := 0; q < 200; q++ { <<<sort.Ints(ids);:::>>> sum += sort.SearchInts(ids, q*5000); ${WORK(sum)} }

== json-settings-decoded-per-request
also: malloc-churn, text-conversion
--
type Settings struct { Name string; Retries int; Hosts []string }
func load(raw []byte) (s Settings) { json.Unmarshal(raw, &s); return }
setup:
raw := Must(json.Marshal(Settings{Word(), 3, Words(12)}))
step:
<<<:::s := load(raw)>>>
for r := 0; r < 200; r++ { sum += Crunch(<<<load(raw):::s>>>.Retries, 300) }

== cart-total-per-item
also: dependency-chain
N: 200..1800
--
type Cart struct{ prices []float64 }
func (c *Cart) Total() (t float64) { for _, p := range c.prices { t += p }; return }
setup:
cart := &Cart{Reals(${N})}
step:
<<<:::total := cart.Total()>>>
for _, p := range cart.prices { sum += Bit(p*500 > <<<cart.Total():::total>>>); ${WORK(sum)} }

== lattice-paths-without-memo
also: call-overhead, branch-mispredict
N: 8..11
--
func paths(r, c int, memo *[12][12]int) int {
	if r == 0 || c == 0 { return 1 }
	<<<:::if memo[r][c] > 0 { return memo[r][c] }>>>
	n := paths(r-1, c, memo) + paths(r, c-1, memo)
	<<<:::memo[r][c] = n>>>
	return n
}
setup:
step:
sum += paths(${N}, ${N}, new([12][12]int)) + Crunch(1, 5000)

== lookup-map-built-in-function
also: malloc-churn
--
func numerals() map[byte]int { return map[byte]int{'i': 1, 'v': 5, 'x': 10, 'l': 50, 'c': 100, 'd': 500, 'm': 1000, 'a': 0, 'e': 0, 'o': 0} }
setup:
s := Text(200)
step:
<<<:::values := numerals()>>>
for i := range s { sum += <<<numerals():::values>>>[s[i]]; ${WORK(sum)} }

== document-split-per-line
also: malloc-churn
N: 80..500
--
doc := strings.Join(Rows(${N}), "\n")
step:
<<<:::lines := strings.Split(doc, "\n")>>>
for i := 0; i < ${N}; i++ { sum += len(<<<strings.Split(doc, "\n"):::lines>>>[i]); ${WORK(sum)} }

== less-recomputes-score
also: branch-mispredict, call-overhead
--
score := func(s string) (n int) { for _, c := range s { n += int(unicode.ToUpper(c)) }; return }
docs := Make(300, func(int) string { return Text(10) })
step:
order := Sequence(len(docs))
<<<:::scores := Make(len(docs), func(i int) int { return score(docs[i]) })>>>
sort.Slice(order, func(a, b int) bool { return <<<score(docs[order[a]]) < score(docs[order[b]]):::scores[order[a]] < scores[order[b]]>>> })

== window-summed-from-scratch
also: scalar-loop
K: 30..600
--
load := Ints(4000, 99)
step:
<<<:::total := 0>>>
for i := ${K}; i < len(load); i++ { <<<total := 0; for _, v := range load[i-${K} : i] { total += v }:::total += load[i] - load[i-${K}]>>>; sum += total; ${WORK(sum)} }

== same-secret-hashed-per-request
also: dependency-chain
K: 500..8000
--
secret := Bytes(${K})
step:
<<<:::key := sha256.Sum256(secret)>>>
for r := 0; r < 100; r++ { sum += Crunch(int(<<<sha256.Sum256(secret):::key>>>[r&31]), 200) }

== map-keys-sorted-per-page
also: malloc-churn, branch-mispredict
--
func sortedKeys(m map[string]int) (keys []string) { for k := range m { keys = append(keys, k) }; sort.Strings(keys); return }
setup:
index := map[string]int{}
for i, w := range Words(400) { index[w] = i }
step:
<<<:::keys := sortedKeys(index)>>>
for p := 0; p < 30; p++ { for _, k := range <<<sortedKeys(index):::keys>>>[p*10 : p*10+10] { sum += index[k] } }

== list-length-walked-each-time
also: pointer-chase
--
type Node struct{ next *Node }
func (n *Node) Len() (l int) { for ; n != nil; n = n.next { l++ }; return }
setup:
var head *Node
for i := 0; i < 900; i++ { head = &Node{head} }
step:
for <<<i := 0; i < head.Len():::i, n := 0, head.Len(); i < n>>>; i++ { sum += Crunch(i, 20) }

== regexp-compiled-once
also: branch-mispredict
--
re, lines := regexp.MustCompile(`^[a-z]+,\d+,\d\d\.`), Rows(400)
step:
for _, l := range lines { sum += Bit(re.MatchString(l)) }

== same-kernel-over-new-rows
also: scalar-loop
--
taps, signal := Ints(8, 9), Ints(4000, 255)
step:
for i := range signal[8:] { for k, t := range taps { sum += t * signal[i+k] } }

== regexp-built-to-clean-each-word
also: malloc-churn, branch-mispredict
--
<<<:::var vowels = regexp.MustCompile("[aeiou]+|[^[:alnum:]]")>>>
func slug(s string) string { return <<<regexp.MustCompile("[aeiou]+|[^[:alnum:]]"):::vowels>>>.ReplaceAllString(s, "-") }
setup:
titles := Words(250)
step:
for _, t := range titles { sum += len(slug(t)) }

== crc-table-made-per-packet
also: malloc-churn, branch-mispredict, dependency-chain
--
packets := Make(150, func(int) []byte { return Bytes(200) })
step:
<<<:::t := crc32.MakeTable(crc32.Koopman)>>>
for _, p := range packets { sum += int(crc32.Checksum(p, <<<crc32.MakeTable(crc32.Koopman):::t>>>)) }

== upper-case-of-text-per-keyword
also: malloc-churn, branch-mispredict
--
page, keywords := Text(800), Words(40)
step:
<<<:::upper := strings.ToUpper(page)>>>
for _, k := range keywords { sum += strings.Index(<<<strings.ToUpper(page):::upper>>>, k) }

== factorials-from-one-each-time
also: dependency-chain
--
factorial := func(n int) int { f := 1; for i := 2; i <= n; i++ { f = f * i % 1000000007 }; return f }
asked := Ints(800, 600)
<<<:::known := Make(600, factorial)>>>
step:
for _, n := range asked { sum += Crunch(<<<factorial(n):::known[n]>>>, 50) }

== newlines-counted-from-the-top
--
source := Text(8000)
step:
<<<:::line := 0>>>
for at := 40; at < len(source); at += 40 { <<<line := strings.Count(source[:at], "\n"):::line += strings.Count(source[at-40:at], "\n")>>>; sum += line; ${WORK(sum)} }
