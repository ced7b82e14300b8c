== pixel-through-interface
--
type Image interface{ At(x, y int) byte }
type Grey struct{ pix []byte }
func (g *Grey) At(x, y int) byte { return g.pix[y<<7+x] }
setup:
img := Opaque[<<<Image:::*Grey>>>](&Grey{Bytes(128 * 128)})
step:
for y := 0; y < 128; y++ { for x := 0; x < 128; x++ { sum += int(img.At(x, y)) } }

== generic-reduce-with-callback
--
//go:noinline
func reduce[T any](v []T, acc T, f func(T, T) T) T { for _, x := range v { acc = f(acc, x) }; return acc }
setup:
data := Ints(10000, 99)
step:
<<<sum = reduce(data, 0, func(a, b int) int { return a + b }):::for _, v := range data { sum += v }>>>

== defer-blocks-inlining
--
type Cursor struct{ at int }
func (c *Cursor) Next() int { <<<defer func() { c.at++ }(); return c.at:::c.at++; return c.at - 1>>> }
setup:
data := Ints(8000, 99)
step:
var c Cursor
for c.at < len(data) { sum += data[c.Next()]; ${WORK(sum)} }

== inlining-switched-off
flags: <<<-l:::>>>
--
type V struct{ x, y int }
func (a V) add(b V) V { return V{a.x + b.x, a.y + b.y} }
func (a V) dot(b V) int { return a.x*b.x + a.y*b.y }
setup:
points := Make(3000, func(i int) V { return V{i, -i} })
step:
for _, p := range points { sum += p.add(V{1, 2}).dot(p) }

== iterator-closure-per-element
--
//go:noinline
func iterate(v []int) func() (int, bool) { i := -1; return func() (int, bool) { if i++; i < len(v) { return v[i], true }; return 0, false } }
setup:
data := Ints(9000, 99)
step:
<<<next := iterate(data); for v, ok := next(); ok; v, ok = next():::for _, v := range data>>> { sum += v }

== math-max-on-integers
also: branch-mispredict, dependency-chain
--
heights := Ints(6000, 9999)
step:
top := 0
for _, h := range heights { <<<top = int(math.Max(float64(top), float64(h))):::if h > top { top = h }>>>; sum += top }

== reflection-per-element
also: malloc-churn
--
data := Ints(5000, 99)
step:
<<<v := reflect.ValueOf(data); for i := 0; i < v.Len(); i++ { sum += int(v.Index(i).Int()); ${WORK(sum)} }:::for _, x := range data { sum += x; ${WORK(sum)} }>>>

== callback-per-chunk
--
data, visit := Bytes(32768), Opaque(func(c []byte) (n int) { for i, b := range c { n += int(b) * i >> 2 }; return })
step:
for at := 0; at < len(data); at += 512 { sum += visit(data[at:][:512]) }
