== one-float-accumulator
also: scalar-loop
--
xs := Reals(4000)
step:
var a, b, c, d float64
<<<for _, x := range xs { a += x }:::for v := xs; len(v) >= 4; v = v[4:] { a += v[0]; b += v[1]; c += v[2]; d += v[3] }>>>
sum += int(a + b + c + d)

== polynomial-string-hash
--
data := Bytes(16000)
step:
const k = 1000003
<<<for _, b := range data { sum = sum*k + int(b) }:::for v := data; len(v) >= 3; v = v[3:] { sum = sum*(k*k*k) + (int(v[0])*(k*k) + int(v[1])*k + int(v[2])) }>>>

== compound-growth-product
also: scalar-loop
--
rates := Reals(4000)
step:
p, q, r, s := 1.0, 1.0, 1.0, 1.0
<<<for _, x := range rates { p += p * x * 1e-4 }:::for v := rates; len(v) >= 4; v = v[4:] { p *= 1 + v[0]*1e-4; q *= 1 + v[1]*1e-4; r *= 1 + v[2]*1e-4; s *= 1 + v[3]*1e-4 }>>>
sum += int(p * q * r * s)

== total-kept-in-memory
also: scalar-loop, store-forwarding
--
type Stats struct{ total float64 }
setup:
stats, xs := new(Stats), Reals(4000)
step:
<<<for _, x := range xs { stats.total += x }:::var a, b float64; for i := 0; i < len(xs); i += 2 { a += xs[i]; b += xs[i+1] }; stats.total += a + b>>>

== logistic-maps-in-turn
--
seeds := Reals(4)
step:
<<<for _, x := range seeds { for i := 0; i < 2000; i++ { x = 3.7 * x * (1 - x) }; sum += int(x * 9) }:::a, b, c, d := seeds[0], seeds[1], seeds[2], seeds[3]; for i := 0; i < 2000; i++ { a, b, c, d = 3.7*a*(1-a), 3.7*b*(1-b), 3.7*c*(1-c), 3.7*d*(1-d) }; sum += int(a + b + c + d)>>>

== table-crc-per-byte
--
data, table := Bytes(16000), crc32.IEEETable
step:
<<<c := ^uint32(0); for _, b := range data { c = table[byte(c)^b] ^ c>>8 }:::c := crc32.Checksum(data, table)>>>
sum += int(c)

== generator-feeds-itself
--
noise := make([]uint32, 5000)
step:
s := uint64(1)
for i := range noise { <<<s ^= s << 13; s ^= s >> 7; s ^= s << 17; s *= 0x2545f4914f6cdd1d; noise[i] = uint32(s >> 32):::s += 0x9e3779b97f4a7c15; noise[i] = uint32((s ^ s>>29) * 0x2545f4914f6cdd1d >> 32)>>> }

== short-independent-sums
also: scalar-loop
--
m, out := Reals(3000), Reals(1000)
step:
for i := range out { r := m[i*3:][:3]; out[i] = r[0]*0.3 + r[1]*0.6 + r[2]*0.1 }
