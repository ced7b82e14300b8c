== sync-after-each-append
--
file, entries := Scratch(""), Rows(8)
step:
Rewind(file)
for _, e := range entries { file.WriteString(e); sum += Crunch(len(e), 20000); <<<file.Sync():::>>> }

== opened-with-o-sync
--
file, block := Must(os.OpenFile(ScratchPath(""), os.O_WRONLY<<<|os.O_SYNC:::>>>, 0)), Bytes(512)
step:
for i := 0; i < 6; i++ { file.WriteAt(block, int64(i*512)); sum += Crunch(i, 30000) }

== store-commits-each-put
--
type Store struct { file *os.File; w *bufio.Writer; puts int }
func (s *Store) Put(v int) { fmt.Fprintln(s.w, v); if s.puts++; s.puts%<<<1:::5000>>> == 0 { s.w.Flush(); syscall.Fdatasync(int(s.file.Fd())) } }
setup:
file := Scratch("")
store := &Store{file, bufio.NewWriter(file), 0}
step:
for i := 0; i < 5; i++ { store.Put(Crunch(i, 50000)) }

== offset-saved-per-message
R: 30000..500000
--
file, handled := Scratch(""), 0
step:
handled++
sum += Crunch(handled, ${R})
if handled%<<<1:::400>>> == 0 { file.WriteAt([]byte(strconv.Itoa(handled)), 0); file.Sync() }
