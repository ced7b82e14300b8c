== filter-by-append
P: 30..70
--
data, kept := Ints(120000, 100), make([]int, 120001)
step:
n := 0
for _, v := range data { <<<if v < ${P} { kept[n] = v; n++ }:::kept[n] = v; n += Bit(v < ${P})>>>; sum += n; ${WORK(sum)} }

== threshold-on-unsorted-floats
also: dependency-chain
--
readings := Reals(60000)
<<<:::sort.Float64s(readings)>>>
step:
high, low := 0.0, 0.0
for _, r := range readings { if r > 0.5 { high += r } else { low += r * r } }
sum += int(high + low)

== bases-counted-by-switch
--
genome := Make(120000, func(int) byte { return "ACGT"[Below(4)] })
step:
var n [8]int
for _, b := range genome { <<<switch b { case 'A': n[1]++; case 'C': n[3]++; case 'G': n[7]++; default: n[4]++ }:::n[b&7]++>>> }
sum += n[1]

== clamp-noisy-samples
--
samples, out := Ints(100000, 600), make([]byte, 100000)
<<<:::clamped := Make(600, func(v int) byte { return byte(math.Max(0, math.Min(255, float64(v-170)))) })>>>
step:
for i, v := range samples { <<<if v < 170 { out[i] = 0 } else if v > 425 { out[i] = 255 } else { out[i] = byte(v - 170) }:::out[i] = clamped[v]>>>; ${WORK(sum)} }

== merge-of-runs
also: dependency-chain
--
run := func() []int { at := 0; return Make(50000, func(int) int { at += Below(99); return at }) }
a, b, out := run(), run(), make([]int, 100000)
step:
for i, j := 0, 0; i < len(a) && j < len(b); { <<<if a[i] < b[j] { out[i+j] = a[i]; i++ } else { out[i+j] = b[j]; j++ }:::x, y := a[i], b[j]; t := Bit(x < y); out[i+j] = y ^ (x^y)&-t; i += t; j += 1 - t>>> }

== live-neighbours-by-if
--
cells, counts := Make(100000, func(int) bool { return Below(2) == 0 }), make([]byte, 100000)
step:
for i := 1; i < len(cells)-1; i++ { <<<if cells[i] { counts[i-1]++; counts[i+1]++ }:::b := byte(Bit(cells[i])); counts[i-1] += b; counts[i+1] += b>>> }

== case-swapped-by-range-tests
--
text := Make(100000, func(int) byte { return byte('A' + Below(26) + 32*Below(2)) })
step:
for i, c := range text { <<<if c >= 'a' { text[i] = c - 32 } else { text[i] = c + 32 }:::text[i] = c ^ 32>>>; ${WORK(sum)} }

== bitwise-crc
also: dependency-chain
--
data := Bytes(16000)
step:
crc := uint32(1)
for _, b := range data { crc ^= uint32(b); for k := 0; k < 8; k++ { <<<if crc&1 == 1 { crc = crc>>1 ^ 0xedb88320; Keep(int(crc)) } else { crc >>= 1 }:::crc = crc>>1 ^ 0xedb88320&-(crc&1)>>> } }
sum += int(crc)

== error-checks-that-pass
--
func checked(v int) (int, error) { if v < 0 { return 0, io.EOF }; return v*3 + v>>2, nil }
setup:
data := Ints(10000, 999)
step:
for _, v := range data { r, err := checked(v); if err != nil { return }; sum += r }
