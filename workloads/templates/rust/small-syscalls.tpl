== writeln-to-bare-file
also: text-conversion
--
let (file, names) = (scratch(""), words(400));
step:
let mut out = <<<rewind(&file):::BufWriter::new(rewind(&file))>>>;
for n in &names { writeln!(out, "{}", n).unwrap(); ${WORK(sum)} }

== println-per-result
also: text-conversion, atomic-churn, stream-overhead
--
let (file, results) = (redirect(1, ""), ints(600, 99999));
step:
rewind(&file);
<<<:::let mut out = BufWriter::new(io::stdout().lock());>>>
for r in &results { <<<println!("{}", r):::writeln!(out, "{}", r).unwrap()>>>; ${WORK(sum)} }

== locked-stdout-still-flushes-lines
--
let (file, log) = (redirect(1, ""), text(5000));
step:
rewind(&file);
let mut out = <<<io::stdout().lock():::BufWriter::with_capacity(1 << 16, io::stdout())>>>;
for line in log.split_inclusive('\n') { out.write_all(line.as_bytes()).unwrap(); ${WORK(sum)} }

== bytes-of-bare-file
also: stream-overhead
--
let file = scratch(text(400));
step:
for b in <<<rewind(&file):::BufReader::new(rewind(&file))>>>.bytes() { sum += (b.unwrap() == b'\n') as usize; }

== read-exact-per-record
K: 4..96
--
let file = scratch(bytes(${K} * 1500));
step:
let (mut input, mut record) = (<<<rewind(&file):::BufReader::new(rewind(&file))>>>, [0; ${K}]);
while input.read_exact(&mut record).is_ok() { sum += record[2] as usize; ${WORK(sum)} }

== flush-after-each-entry
--
let (file, entries) = (scratch(""), make(500, |_| text(6)));
step:
let mut log = BufWriter::new(rewind(&file));
for e in &entries { log.write_all(e.as_bytes()).unwrap(); <<<log.flush().unwrap();:::>>> ${WORK(sum)} }

== log-reopened-per-line
--
let (path, lines) = (scratch_path(""), words(200));
step:
let open = || fs::OpenOptions::new().write(true).open(&path).unwrap();
<<<:::let mut log = BufWriter::new(open());>>>
for l in &lines { <<<open():::log>>>.write_all(l.as_bytes()).unwrap(); ${WORK(sum)} }

== exists-checked-per-item
--
let path = scratch_path("on");
step:
<<<:::let enabled = path.exists();>>>
for i in 0..500 { if <<<path.exists():::enabled>>> { sum += crunch(i, 30); } ${WORK(sum)} }

== length-asked-in-loop-condition
--
let file = scratch(bytes(900));
step:
let mut at = 0;
<<<:::let size = file.metadata().unwrap().len();>>>
while at < <<<file.metadata().unwrap().len():::size>>> { sum += crunch(at as usize, 12); at += 1; }

== seek-discards-read-buffer
--
let file = scratch(bytes(40000));
step:
let (mut input, mut head) = (BufReader::new(rewind(&file)), [0; 8]);
while input.read_exact(&mut head).is_ok() { sum += head[0] as usize; input.<<<seek(SeekFrom::Current(56)):::seek_relative(56)>>>.unwrap(); ${WORK(sum)} }

== field-by-field-to-socket
--
let (mut near, mut far) = UnixStream::pair().unwrap();
let fields = ints(40, 9999);
step:
for _ in 0..10 {
    <<<for f in &fields { near.write_all(&f.to_le_bytes()).unwrap(); }:::near.write_all(&fields.iter().flat_map(|f| f.to_le_bytes()).collect::<Vec<u8>>()).unwrap();>>>
    far.read_exact(&mut [0; 320]).unwrap();
}

== template-file-read-per-page
also: repeated-work, malloc-churn
--
let path = scratch_path(text(30));
step:
<<<:::let layout = fs::read_to_string(&path).unwrap();>>>
for page in 0..150 { <<<let layout = fs::read_to_string(&path).unwrap();:::>>> sum += crunch(layout.len() + page, 60); }

== progress-dot-flushed
also: atomic-churn
R: 20..900
--
let file = redirect(1, "");
step:
rewind(&file);
for i in 0..512 { sum += crunch(i, ${R}); if <<<true:::i % 256 == 0>>> { print!("."); io::stdout().flush().unwrap(); } }

== positioned-read-per-index-entry
--
let (file, wanted) = (scratch(bytes(32768)), ints(800, 8000));
step:
<<<:::let mut all = vec![0; 32768]; file.read_exact_at(&mut all, 0).unwrap();>>>
for &w in &wanted { let mut e = [0; 4]; <<<file.read_exact_at(&mut e, w as u64 * 4).unwrap():::e.copy_from_slice(&all[w * 4..][..4])>>>; sum += u32::from_le_bytes(e) as usize; ${WORK(sum)} }

== current-dir-per-name
also: malloc-churn
--
let names = words(600);
step:
<<<:::let here = std::env::current_dir().unwrap();>>>
for n in &names { sum += <<<std::env::current_dir().unwrap():::here>>>.as_os_str().len() + crunch(n.len(), 10); }

== large-reads-then-work
also: scalar-loop
--
let (file, mut block) = (scratch(bytes(1 << 18)), vec![0; 1 << 16]);
step:
let mut input = rewind(&file);
while input.read_exact(&mut block).is_ok() { for c in block.chunks(16) { sum += crunch(c[0] as usize, 8); } }

== one-status-line-per-batch
--
let file = redirect(1, "");
step:
rewind(&file);
for batch in 0..4 { sum += crunch(batch, 30000); println!("batch {} done", batch); }
