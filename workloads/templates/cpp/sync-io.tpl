== journal-class-syncs-each-entry
also: small-syscalls
--
struct Journal { int fd = scratch_fd(""); void add(const string &e, long at) { KEEP(pwrite(fd, e.data(), e.size(), at)); <<<fsync(fd);:::>>> } };
void run() {
  Journal j; auto w = words(6, 50, 50);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6; i++) j.add(w[i], i * 50); <<<:::fsync(j.fd);>>>
    return s;
  });
}

== stream-flushed-to-disk
also: small-syscalls
N: 10000..200000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const char *path = scratch_file();
  ofstream out(path);
  int fd = open(path, O_WRONLY);
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (int i = 0; i < 8; i++) { out << job(${KIND}, i, ${N}) << '\n'; <<<:::if (i == 7)>>> { out.flush(); fdatasync(fd); } }
    return s;
  });
}

== transaction-per-row
also: small-syscalls
--
struct Transaction { int fd; ~Transaction() { fdatasync(fd); } };
void run() {
  int fd = scratch_fd(""); array<u64, 16> row{};
  repeat([&] {
    u64 s = 0;
    <<<:::Transaction t{fd};>>> for (int i = 0; i < 8; i++) { <<<Transaction t{fd};:::>>> row[0]++; s += pwrite(fd, &row, sizeof row, i * sizeof row); }
    return s;
  });
}

== writer-thread-syncs
also: context-switches, small-syscalls
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  int fd = scratch_fd("");
  repeat([&] {
    u64 s = 0;
    Channel<u64> c(2);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 8; i++) if (id) { u64 x = c.pop(); s += pwrite(fd, &x, 8, i * 8); <<<:::if (i == 7)>>> fsync(fd); } else c.push(job(${KIND}, i, 20000)); return s; });
    return s;
  });
}
