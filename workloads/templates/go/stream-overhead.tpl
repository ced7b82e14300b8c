== read-byte-per-character
also: call-overhead
N: 3000..30000
--
file, block := Scratch(Text(${N})), make([]byte, 1<<15)
r := bufio.NewReaderSize(file, len(block))
step:
r.Reset(Rewind(file))
<<<for { c, err := r.ReadByte(); if err != nil { break }; sum += Bit(c == '\n') }:::for { n, err := r.Read(block); if err != nil { break }; for _, c := range block[:n] { sum += Bit(c == '\n') } }>>>

== read-rune-for-ascii
also: call-overhead
--
input := Text(5000)
step:
var seen [128]int
<<<r := bufio.NewReader(strings.NewReader(input)); for { c, _, err := r.ReadRune(); if err != nil { break }; seen[c&127]++ }:::for _, c := range input { seen[c&127]++ }>>>
sum += seen['e']

== binary-write-per-sample
also: malloc-churn, call-overhead
--
samples, w := Make(4000, func(i int) int16 { return int16(i) }), bufio.NewWriter(io.Discard)
step:
<<<for _, s := range samples { binary.Write(w, binary.LittleEndian, s) }:::binary.Write(w, binary.LittleEndian, samples)>>>

== one-byte-slices-to-writer
also: call-overhead
--
data, out := Bytes(20000), new(bytes.Buffer)
w := Opaque[io.Writer](out)
step:
out.Reset()
for i := 0; i < len(data); i += <<<1:::500>>> { w.Write(data[i : i+<<<1:::500>>>]); sum += i }

== scanner-split-into-bytes
also: call-overhead
--
input := Text(2500)
step:
s := bufio.NewScanner(strings.NewReader(input))
<<<s.Split(bufio.ScanBytes):::>>>
for s.Scan() { for _, c := range s.Bytes() { sum += int(c) } }

== fprint-per-cell
also: text-conversion
--
board, w, line := Bytes(6400), bufio.NewWriter(Scratch("")), make([]byte, 80)
step:
w.Reset(io.Discard)
for y := 0; y < 80; y++ { for x := range line { line[x] = ".#"[board[y*80+x]&1]; <<<fmt.Fprintf(w, "%c", line[x]):::>>> }; <<<:::w.Write(line)>>> }

== read-full-per-field
also: call-overhead
--
data, field := Bytes(40000), make([]byte, 4)
step:
@slow
r := bufio.NewReader(bytes.NewReader(data))
for { if _, err := io.ReadFull(r, field); err != nil { break }; sum += int(binary.BigEndian.Uint32(field)); ${WORK(sum)} }
@fast
for rest := data; len(rest) >= len(field); rest = rest[4:] { sum += int(binary.BigEndian.Uint32(rest)); ${WORK(sum)} }
@end

== write-byte-per-pixel
also: call-overhead, scalar-loop
--
file, image, row := Scratch(""), Bytes(60000), make([]byte, 600)
w := bufio.NewWriterSize(file, 1<<16)
step:
Rewind(file)
for at := 0; at < len(image); at += len(row) { <<<for _, p := range image[at:][:600] { w.WriteByte(^p) }:::for i, p := range image[at:][:600] { row[i] = ^p }; w.Write(row)>>> }
w.Flush()

== varints-through-byte-reader
also: call-overhead, branch-mispredict
--
var data []byte
for _, v := range Ints(6000, 1<<27) { data = binary.AppendUvarint(data, uint64(v)) }
step:
<<<r := bufio.NewReader(bytes.NewReader(data)); for { v, err := binary.ReadUvarint(r); if err != nil { break }; sum += int(v) }:::for rest := data; len(rest) > 0; { v, n := binary.Uvarint(rest); sum += int(v); rest = rest[n:] }>>>

== lines-scanned-then-worked-on
--
input := Text(2400)
step:
s := bufio.NewScanner(strings.NewReader(input))
for s.Scan() { sum += Crunch(len(s.Bytes()), 700) }
