== println-per-answer
also: text-conversion, malloc-churn
--
os.Stdout = Scratch("")
answers := Ints(600, 1e6)
step:
Rewind(os.Stdout)
<<<:::out := bufio.NewWriter(os.Stdout); defer out.Flush()>>>
for _, a := range answers { <<<fmt.Println(a):::fmt.Fprintln(out, a)>>>; ${WORK(sum)} }

== scan-from-bare-stdin
also: text-conversion, stream-overhead
--
os.Stdin = Scratch(Numbers(400))
step:
in := <<<Rewind(os.Stdin):::bufio.NewReader(Rewind(os.Stdin))>>>
for i, v := 0, 0; i < 400; i++ { fmt.Fscan(in, &v); sum += v }

== write-string-per-row
--
file, rows := Scratch(""), Rows(600)
step:
w := <<<Rewind(file):::bufio.NewWriterSize(Rewind(file), 1<<15); defer w.Flush()>>>
for _, r := range rows { w.WriteString(r); ${WORK(sum)} }

== binary-read-from-file
also: stream-overhead, malloc-churn
--
file := Scratch(Bytes(8000))
step:
r := <<<Rewind(file):::bufio.NewReader(Rewind(file))>>>
for v := uint32(0); binary.Read(r, binary.LittleEndian, &v) == nil; { sum += int(v); ${WORK(sum)} }

== tiny-copy-buffer
K: 8..128
--
from, to, buf := Scratch(Bytes(${K}*500)), Scratch(""), make([]byte, <<<${K}:::32768>>>)
step:
Rewind(from); Rewind(to)
for { n, _ := from.Read(buf); if n == 0 { break }; to.Write(buf[:n]); sum += Crunch(n, n) }

== logger-on-bare-file
also: text-conversion, slow-instruction
R: 20..800
--
file := Scratch("")
logger := log.New(<<<file:::bufio.NewWriter(file)>>>, "", 0)
step:
Rewind(file)
for i := 0; i < 400; i++ { sum += Crunch(i, ${R}); logger.Print("handled request") }

== csv-flushed-per-record
--
file, record := Scratch(""), Words(5)
step:
w := csv.NewWriter(Rewind(file))
for i := 0; i < 500; i++ { w.Write(record); <<<w.Flush();:::>>> ${WORK(sum)} }
w.Flush()

== stat-per-lookup
also: malloc-churn
--
path := ScratchPath("x")
step:
<<<:::info := Must(os.Stat(path))>>>
for i := 0; i < 400; i++ { sum += Crunch(int(<<<Must(os.Stat(path)):::info>>>.Size()), 100) }

== open-and-close-per-entry
also: malloc-churn
--
path, entries := ScratchPath(""), Rows(200)
step:
<<<:::f := Must(os.OpenFile(path, os.O_WRONLY, 0)); defer f.Close(); w := bufio.NewWriter(f); defer w.Flush()>>>
for _, e := range entries { <<<w := Must(os.OpenFile(path, os.O_WRONLY, 0)); w.WriteString(e); w.Close():::w.WriteString(e)>>>; ${WORK(sum)} }

== json-encoder-on-file
also: text-conversion, malloc-churn
--
type Event struct { ID int; OK bool }
setup:
file := Scratch("")
step:
w := <<<Rewind(file):::bufio.NewWriter(Rewind(file)); defer w.Flush()>>>
encoder := json.NewEncoder(w)
for i := 0; i < 400; i++ { encoder.Encode(Event{i, true}) }

== header-and-body-sent-apart
--
near, far := SocketPair()
body, inbox := Bytes(28), make([]byte, 640)
step:
for b := 0; b < 10; b++ {
	w := <<<near:::bufio.NewWriterSize(near, 640)>>>
	for m := 0; m < 20; m++ { w.Write(body[:4]); w.Write(body) }
	<<<:::w.Flush()>>>
	io.ReadFull(far, inbox)
}

== pid-asked-per-record
--
step:
<<<:::pid := os.Getpid()>>>
for i := 0; i < 3000; i++ { sum += Crunch(<<<os.Getpid():::pid>>>, 20); ${WORK(sum)} }

== read-at-per-node
--
file, nodes, key := Scratch(Bytes(32000)), Ints(900, 2000), make([]byte, 16)
step:
var src io.ReaderAt = <<<file:::bytes.NewReader(Must(io.ReadAll(Rewind(file))))>>>
for _, n := range nodes { src.ReadAt(key, int64(n*16)); sum += int(key[0]); ${WORK(sum)} }

== buffered-rows-with-real-work
--
file, rows := Scratch(""), Rows(500)
step:
w := bufio.NewWriter(Rewind(file))
for _, r := range rows { sum += Crunch(len(r), 600); w.WriteString(r) }
w.Flush()

== printf-per-cell
also: text-conversion
--
os.Stdout = Scratch("")
step:
Rewind(os.Stdout)
<<<:::w := bufio.NewWriter(os.Stdout); defer w.Flush()>>>
for i := 0; i < 700; i++ { <<<fmt.Printf(:::fmt.Fprintf(w, >>>"%4d", Crunch(i, 30)) }

== stdin-read-one-byte
--
os.Stdin = Scratch(Text(300))
buf := make([]byte, <<<1:::4096>>>)
step:
Rewind(os.Stdin)
for { n, err := os.Stdin.Read(buf); if err != nil { break }; for _, c := range buf[:n] { sum += Crunch(int(c), 5) } }

== read-file-per-request
also: repeated-work, malloc-churn
--
path := ScratchPath(Text(40))
step:
<<<:::page := Must(os.ReadFile(path))>>>
for r := 0; r < 150; r++ { sum += Crunch(len(<<<Must(os.ReadFile(path)):::page>>>), 500) }

== pipe-written-per-token
--
r, w, _ := os.Pipe()
tokens, inbox := Words(500), make([]byte, 8192)
step:
<<<for _, t := range tokens { w.WriteString(t) }:::w.WriteString(strings.Join(tokens, ""))>>>
sum += Crunch(Must(r.Read(inbox)), 5000)
