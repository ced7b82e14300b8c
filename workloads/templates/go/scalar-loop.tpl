== bytes-counted-by-hand
--
data := []byte(Text(4000))
step:
<<<for _, c := range data { sum += Bit(c == '\n') }:::sum += bytes.Count(data, []byte{'\n'})>>>

== xor-byte-by-byte
--
a, b := Bytes(12000), Bytes(12000)
step:
<<<for i := range a { a[i] ^= b[i] }:::le := binary.LittleEndian; for i := 0; i < len(a); i += 8 { le.PutUint64(a[i:], le.Uint64(a[i:])^le.Uint64(b[i:])) }>>>

== elements-copied-in-a-loop
T: byte | int32 | float32
--
from, to := make([]${T}, 4000), make([]${T}, 4000)
step:
for r := 0; r < 4; r++ { <<<for i := 0; i < len(from); i++ { to[i] = from[i] }:::copy(to, from)>>>; sum += Crunch(r, 200) }

== equality-by-loop
--
a := Bytes(14000)
b := append([]byte(nil), a...)
step:
<<<same := true; for i := range a { if a[i] != b[i] { same = false; break } }:::same := bytes.Equal(a, b)>>>
sum += Bit(same)

== reset-with-three-clause-loop
--
marks := make([]uint16, 12000)
step:
<<<for i := 0; i < len(marks); i++:::for i := range marks>>> { marks[i] = 0 }
sum += Crunch(1, 500)

== library-scans-the-bytes
--
data := Text(5000)
step:
sum += strings.IndexByte(data, '#') + strings.Count(data, "\n")

== delimiter-found-by-loop
--
records := Make(30, func(int) []byte { return []byte(Text(100) + ";") })
step:
for _, r := range records { <<<i := 0; for r[i] != ';' { i++ }:::i := bytes.IndexByte(r, ';')>>>; sum += i }

== flags-merged-one-by-one
--
<<<a, b := make([]bool, 16384), Filled(16384, true):::a, b := make([]uint64, 256), Filled(256, ^uint64(0))>>>
step:
for i := range a { a[i] = a[i] <<<!=:::^>>> b[i] }
