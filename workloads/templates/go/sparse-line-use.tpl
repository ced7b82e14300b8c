== one-field-of-wide-rows
also: memory-bandwidth
K: 7..24
--
type Row struct { amount int; <<<other [${K}]int:::>>> }
setup:
rows := Filled(300000, Row{amount: 2})
step:
for i := range rows { sum += rows[i].amount; ${WORK(sum)} }

== entities-moved-in-place
also: memory-bandwidth, scalar-loop
--
type Entity struct { x, dx float32; <<<sprite [120]byte:::>>> }
setup:
world := Filled(350000, Entity{dx: 1})
step:
for i := range world { world[i].x += world[i].dx }

== expired-sessions-counted
also: memory-bandwidth
--
type Session struct { token [96]byte; expires int32; address [60]byte }
setup:
sessions := Filled(250000, Session{expires: 5})
<<<:::expiry := Make(len(sessions), func(i int) int32 { return sessions[i].expires })>>>
step:
for i := range sessions { sum += Bit(<<<sessions[i].expires:::expiry[i]>>> < 3); ${WORK(sum)} }

== type-byte-of-fixed-records
also: memory-bandwidth, strided-access
--
const size = <<<128:::1>>>
records := Filled(350000*size, byte(1))
step:
for at := 0; at < len(records); at += size { sum += int(records[at] & 3) }

== whole-record-used
also: scalar-loop
--
boxes := Filled(3000, [8]int{1, 2, 3, 4, 5, 6, 7, 8})
step:
for i := range boxes { b := &boxes[i]; sum += (b[1]-b[0])*(b[3]-b[2]) + (b[5]-b[4])*(b[7]-b[6]) }
