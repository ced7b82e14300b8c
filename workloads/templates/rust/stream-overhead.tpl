== bytes-of-buffered-reader
N: 3000..30000
--
let file = scratch(text(${N}));
step:
let mut input = BufReader::with_capacity(1 << 16, rewind(&file));
@slow
let mut b = [0];
while input.read(&mut b).unwrap() == 1 { sum += (b[0] == b' ') as usize; }
@fast
loop { let b = input.fill_buf().unwrap(); let n = b.len(); if n == 0 { break; } sum += b.iter().filter(|&&c| c == b' ').count(); input.consume(n); }
@end

== stdin-byte-by-byte
also: atomic-churn
--
let file = redirect(0, text(5000));
step:
rewind(&file);
<<<for b in io::stdin().bytes() { sum += b.unwrap() as usize; }:::let mut all = Vec::new(); io::stdin().read_to_end(&mut all).unwrap(); for b in all { sum += b as usize; }>>>

== print-per-character
also: atomic-churn, text-conversion
--
let (file, picture) = (redirect(1, ""), words(1500).concat());
step:
rewind(&file);
<<<for c in picture.chars() { print!("{}", c); }:::print!("{}", picture);>>>

== dyn-write-per-byte
also: call-overhead
--
#[inline(never)]
fn encode(out: &mut dyn Write, data: &[u8]) { <<<for b in data { out.write_all(&[b ^ 0x5a]).unwrap(); }:::out.write_all(&data.iter().map(|b| b ^ 0x5a).collect::<Vec<_>>()).unwrap();>>> }
let (file, data) = (scratch(""), bytes(50000));
step:
encode(opaque(&mut BufWriter::with_capacity(1 << 16, rewind(&file))), &data);

== samples-through-dyn-read
also: call-overhead
--
let wave = bytes(40000);
step:
let mut input: Box<dyn Read> = opaque(Box::new(BufReader::new(&wave[..])));
@slow
let mut s = [0; 2];
while input.read_exact(&mut s).is_ok() { sum += u16::from_le_bytes(s) as usize; ${WORK(sum)} }
@fast
let mut block = [0; 4000];
while input.read_exact(&mut block).is_ok() { for s in block.chunks_exact(2) { sum += u16::from_le_bytes([s[0], s[1]]) as usize; ${WORK(sum)} } }
@end

== stdin-read-line-per-digit
also: atomic-churn
--
let file = redirect(0, make(8000, |_| format!("{}\n", below(10))).concat());
let mut line = String::new();
step:
rewind(&file);
@slow
while { line.clear(); io::stdin().read_line(&mut line).unwrap() > 0 } { sum += line.as_bytes()[0] as usize; }
@fast
line.clear(); io::stdin().read_to_string(&mut line).unwrap();
for l in line.as_bytes().split(|&b| b == b'\n') { sum += *l.first().unwrap_or(&0) as usize; }
@end

== write-macro-per-cell
also: text-conversion
--
let (file, maze) = (scratch(""), make(100, |_| bytes(120)));
step:
let mut out = BufWriter::new(rewind(&file));
for row in &maze {
    <<<for c in row { write!(out, "{}", ['#', '.'][*c as usize & 1]).unwrap(); }:::out.write_all(&row.iter().map(|c| b"#."[*c as usize & 1]).collect::<Vec<_>>()).unwrap();>>>
}

== line-writer-per-byte
--
let (file, body) = (scratch(""), words(3000).concat());
step:
let mut out = io::LineWriter::with_capacity(1 << 15, rewind(&file));
for piece in body.as_bytes().chunks(<<<1:::4096>>>) { out.write_all(piece).unwrap(); }

== copy-through-chained-readers
--
let (head, body) = (bytes(100), bytes(30000));
step:
let (mut input, mut out) = (BufReader::new(Cursor::new(&head).chain(&body[..]).take(1 << 20)), Cursor::new(Vec::new()));
<<<for b in input.bytes() { out.write_all(&[b.unwrap()]).unwrap(); }:::io::copy(&mut input, &mut out).unwrap();>>>
sum += out.get_ref().len();

== buffered-records-with-real-work
R: 80..400
--
let file = scratch(bytes(256 * 100));
step:
let (mut input, mut record) = (BufReader::new(rewind(&file)), [0; 256]);
while input.read_exact(&mut record).is_ok() { sum += crunch(record[9] as usize, ${R} * 3); }
