== endl-after-each-line
also: stream-overhead
N: 10..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ofstream out(scratch_file()); auto w = words(300, 10, 60);
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (auto &x : w) { out << x << <<<endl:::'\n'>>>; s += job(${KIND}, s, ${N}); }
    return s;
  });
}

== cout-with-endl
also: stream-overhead, text-conversion
--
void run() {
  redirect(1, "");
  repeat([&] {
    u64 s = 0;
    cout.seekp(0);
    for (int i = 0; i < 400; i++) { cout << i << <<<endl:::"\n">>>; ${WORK(s)}; }
    return s;
  });
}

== progress-to-cerr
also: stream-overhead, text-conversion
N: 200..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  redirect(2, "");
  repeat([&] {
    u64 s = 0;
    cerr.seekp(0);
    for (int i = 0; i < 200; i++) { <<<:::if (i % 100 == 0)>>> cerr << "step " << i << " of 200\r"; s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== log-reopened-per-message
also: stream-overhead, malloc-churn
N: 100..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const char *path = scratch_file(); fstream kept(path);
  repeat([&] {
    u64 s = 0;
    kept.seekp(0);
    for (int i = 0; i < 100; i++) { <<<fstream log(path); log.seekp(i * 8):::auto &log = kept>>>; log << "started\n"; s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== exists-checked-per-item
also: malloc-churn
N: 50..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  filesystem::path p = scratch_file("x");
  repeat([&] {
    u64 s = 0;
    bool there = filesystem::exists(p);
    for (int i = 0; i < 200; i++) s += <<<filesystem::exists(p):::there>>> + job(${KIND}, i, ${N});
    return s;
  });
}

== file-size-in-loop-condition
N: 50..1000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  filesystem::path p = scratch_file(word(300));
  repeat([&] {
    u64 s = 0;
    <<<:::const auto size = filesystem::file_size(p);>>> for (size_t i = 0; i < <<<filesystem::file_size(p):::size>>>; i++) s += job(${KIND}, i, ${N});
    return s;
  });
}

== seekg-before-each-record
also: stream-overhead
N: 16..96
--
void run() {
  ifstream in(scratch_file(paragraphs(40000))); char record[${N}];
  repeat([&] {
    u64 s = 0;
    in.seekg(0);
    for (int i = 0; i < 400; i++) { <<<in.seekg(i * sizeof record);:::>>> in.read(record, sizeof record); s += record[0]; ${WORK(s)}; }
    return s;
  });
}

== tellg-per-line
also: stream-overhead
--
void run() {
  ifstream in(scratch_file(paragraphs(30000))); string line;
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    for (long at = 0; getline(in, line);) { s += <<<in.tellg():::at += line.size() + 1>>>; ${WORK(s)}; }
    return s;
  });
}

== unbuffered-filebuf
also: stream-overhead
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ifstream in;
  <<<in.rdbuf()->pubsetbuf(nullptr, 0);:::>>> in.open(scratch_file(paragraphs(3000)));
  string w;
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    while (in >> w) s += job(${KIND}, w.size(), 50);
    return s;
  });
}

== tied-cin-flushes-cout
also: stream-overhead, text-conversion
--
void run() {
  redirect(0, number_text(400));
  redirect(1, "");
  ios::sync_with_stdio(false);
  <<<:::cin.tie(nullptr);>>>
  repeat([&] {
    u64 s = 0;
    cin.clear();
    cin.seekg(0);
    cout.seekp(0);
    for (int x; cin >> x;) cout << x * 2 << '\n';
    return s;
  });
}

== hardware-concurrency-per-call
N: 200..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const unsigned cores = thread::hardware_concurrency();
    for (int i = 0; i < 100; i++) s += job(${KIND}, <<<thread::hardware_concurrency():::cores>>>, ${N});
    return s;
  });
}

== unitbuf-left-on
also: stream-overhead
N: 50..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ofstream out(scratch_file()); <<<out << unitbuf;:::>>>
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (int i = 0; i < 150; i++) { out << "<td>" << "value" << "</td>"; s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== setting-reread-from-file
also: stream-overhead, text-conversion, malloc-churn, repeated-work
N: 300..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
int read_level(const char *path) { int x = 0; ifstream(path) >> x; return x; }
void run() {
  const char *path = scratch_file("3\n");
  repeat([&] {
    u64 s = 0;
    int level = read_level(path);
    for (int i = 0; i < 100; i++) s += job(${KIND}, <<<read_level(path):::level>>>, ${N});
    return s;
  });
}

== flush-per-long-task
N: 100000..400000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ofstream out(scratch_file());
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (int i = 0; i < 8; i++) { s += job(${KIND}, i, ${N}); out << "done" << endl; }
    return s;
  });
}
