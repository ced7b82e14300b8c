== header-of-each-page
also: random-access, sparse-line-use
--
const pitch = <<<520:::1>>>
pages, asked := Filled(9000*pitch, 1), Ints(60000, 9000)
step:
for _, p := range asked { pages[p*pitch]++ }

== counters-inside-connections
also: random-access, sparse-line-use
--
type Conn struct { reads int; buffer <<<[4500]byte:::[]byte>>> }
setup:
conns, order := Make(7000, func(int) *Conn { return &Conn{reads: 1} }), Shuffled(7000)
step:
for r := 0; r < 8; r++ { for _, c := range order { conns[c].reads++ } }
