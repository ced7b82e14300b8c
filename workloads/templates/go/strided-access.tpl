== slice-of-slices-by-column
also: scalar-loop, tlb-pressure
N: 700..1200
--
grid := Make(${N}, func(int) []int { return Filled(${N}, 1) })
step:
for a := 0; a < ${N}; a++ { for b := 0; b < ${N}; b++ { sum += grid<<<[b][a]:::[a][b]>>>; ${WORK(sum)} } }

== product-in-textbook-order
also: scalar-loop, dependency-chain
N: 600..1000
--
const n = ${N} | 1
a, b, c := Reals(2*n), Filled(n*n, 0.5), Reals(2*n)
step:
for i := 0; i < 2; i++ { <<<for j := 0; j < n; j++ { for k := 0; k < n; k++:::for k := 0; k < n; k++ { for j := 0; j < n; j++>>> { c[i*n+j] += a[i*n+k] * b[k*n+j] } } }

== image-x-outermost
also: scalar-loop
--
const w, h = 1600, 1000
pix := Filled(w*h*4, byte(9))
step:
<<<for x := 0; x < w; x++ { for y := 0; y < h; y++:::for y := 0; y < h; y++ { for x := 0; x < w; x++>>> { p := pix[(y*w+x)*4:][:4]; p[0], p[2] = p[2], p[0] } }

== rotation-without-tiles
also: tlb-pressure
--
const n, tile = 1280, <<<1280:::16>>>
from, to := Filled(n*n, 1), Filled(n*n, 2)
step:
for y0 := 0; y0 < n; y0 += tile { for x0 := 0; x0 < n; x0 += tile { for y := y0; y < y0+tile; y++ { for x := x0; x < x0+tile; x++ { to[x*n+n-1-y] = from[y*n+x] } } } }

== table-filled-down-columns
also: scalar-loop, dependency-chain
--
table := new([1100][1100]int32)
step:
<<<for j := 1; j < 1100; j++ { for i := 1; i < 1100; i++:::for i := 1; i < 1100; i++ { for j := 1; j < 1100; j++>>> { table[i][j] = table[i-1][j-1] + int32(i^j) } }

== feature-means
also: scalar-loop, dependency-chain
K: 60..400
--
data, means := Filled(1500000/${K}*${K}, 0.5), make([]float64, ${K})
step:
<<<for f := range means { for at := f; at < len(data); at += ${K} { means[f] += data[at] } }:::for at := 0; at < len(data); at += ${K} { for f, v := range data[at:][:${K}] { means[f] += v } }>>>

== sudoku-columns
also: scalar-loop
--
board := new([9][9]byte)
step:
for r := 0; r < 300; r++ { for x := 0; x < 9; x++ { seen := 0; for y := 0; y < 9; y++ { seen |= 1 << (board[y][x] & 15) }; sum += seen } }
