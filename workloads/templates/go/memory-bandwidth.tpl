== scans-repeated-over-whole-log
--
data := Filled(48<<20, byte('a'))
step:
const block = <<<48 << 20:::1 << 17>>>
for at := 0; at < len(data); at += block { for _, c := range []byte("\n\t,") { sum += bytes.Count(data[at:][:block], []byte{c}) } }

== copy-then-checksum-in-two-passes
also: redundant-copy
--
from, to := Filled(3<<20, 1), Filled(3<<20, 2)
step:
const block = <<<3 << 20:::2048>>>
for at := 0; at < len(from); at += block { v := to[:block]; copy(v, from[at:]); for ; len(v) >= 4; v = v[4:] { sum += v[0] ^ v[1] ^ v[2] ^ v[3] } }

== stream-with-work-per-element
--
data, part := Filled(4<<20, 3), 0
step:
part = (part + 1) % 64
for _, v := range data[part<<16:][:1<<16] { sum += Crunch(v, 6) }
