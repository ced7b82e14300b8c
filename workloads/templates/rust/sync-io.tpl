== sync-all-per-record
--
let (file, records) = (scratch(""), words(8));
step:
let mut out = rewind(&file);
for r in &records { out.write_all(r.as_bytes()).unwrap(); <<<out.sync_all().unwrap();:::>>> sum += crunch(r.len(), 20000); }

== journal-commits-each-entry
--
struct Journal(BufWriter<File>);
impl Journal { fn commit(&mut self) { self.0.flush().unwrap(); self.0.get_ref().sync_data().unwrap(); } }
let (mut journal, mut entries) = (Journal(BufWriter::new(scratch(""))), 0);
step:
for i in 0..6 { writeln!(journal.0, "set {}", crunch(i, 9000)).unwrap(); entries += 1; if <<<true:::entries % 2000 == 0>>> { journal.commit(); } }

== opened-with-dsync
also: small-syscalls
--
use std::os::unix::fs::OpenOptionsExt;
const O_DSYNC: i32 = 0o10000;
let (file, page) = (fs::OpenOptions::new().write(true)<<<.custom_flags(O_DSYNC):::>>>.open(scratch_path("")).unwrap(), bytes(4096));
step:
for p in 0..6 { file.write_all_at(&page, p * 4096).unwrap(); sum += crunch(p as usize, 12000); }

== checkpoint-every-iteration
R: 20000..400000
--
let (file, mut round) = (scratch(""), 0);
step:
round += 1;
sum += crunch(round, ${R});
if <<<true:::round % 500 == 0>>> { file.write_all_at(&sum.to_le_bytes(), 0).unwrap(); file.sync_all().unwrap(); }
