== huge-vector-per-frame
also: malloc-churn
N: 34..40
--
void run() {
  const size_t n = ${N} << 20; vector<char> kept(<<<1:::n>>>);
  repeat([&] {
    u64 s = 0;
    <<<vector<char> frame(n):::auto &frame = kept; fill(frame.begin(), frame.end(), 0)>>>;
    keep(frame);
    return s;
  });
}

== scratch-above-mmap-threshold
also: malloc-churn
env: MALLOC_MMAP_THRESHOLD_=131072
N: 50000..500000
N2: 1000..300000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const int n = ${N}; vector<float> kept(n);
  repeat([&] {
    u64 s = 0;
    for (int f = 0; f < 3; f++) { <<<vector<float> t(n, f):::auto &t = kept; t.assign(n, f)>>>; keep(t); s += job(${KIND}, f, ${N2}); }
    return s;
  });
}

== heap-trimmed-between-batches
also: malloc-churn
N: 30..200
--
void run() {
  vector<vector<char>> batch(${N});
  repeat([&] {
    u64 s = 0;
    for (auto &b : batch) b.assign(60000, 'x');
    keep(batch);
    <<<for (auto &b : batch) b = vector<char>();:::>>>
    return s;
  });
}

== growing-without-reserve
also: redundant-copy, malloc-churn
env: MALLOC_MMAP_THRESHOLD_=131072
N: 100000..600000
--
void run() {
  vector<long> kept;
  repeat([&] {
    u64 s = 0;
    <<<vector<long> v:::auto &v = kept; v.clear()>>>;
    for (int i = 0; i < ${N}; i++) v.push_back(i);
    keep(v);
    return s;
  });
}

== sparse-use-of-fresh-array
also: malloc-churn
N: 200..2000
N2: 20..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const size_t n = 5 << 20; unique_ptr<long[]> kept(new long[n]);
  repeat([&] {
    u64 s = 0;
    <<<unique_ptr<long[]> t(new long[n]):::auto &t = kept>>>;
    for (int i = 0; i < ${N}; i++) { t[i * 2600] = i; s += job(${KIND}, i, ${N2}); } keep(t);
    return s;
  });
}

== matrix-temporaries
also: redundant-copy, malloc-churn, scalar-loop, memory-bandwidth
env: MALLOC_TRIM_THRESHOLD_=131072
N: 40000..200000
--
vector<double> operator+(const vector<double> &a, const vector<double> &b) { vector<double> r(a.size()); for (size_t i = 0; i < a.size(); i++) r[i] = a[i] + b[i]; return r; }
void run() {
  auto a = reals(${N}), b = a, c = a;
  repeat([&] {
    u64 s = 0;
    <<<c = a + b + a + b:::for (size_t i = 0; i < a.size(); i++) c[i] = a[i] + b[i] + a[i] + b[i]>>>;
    return s;
  });
}

== response-string-regrown
also: redundant-copy, malloc-churn
env: MALLOC_MMAP_THRESHOLD_=131072
N: 500..4000
--
void run() {
  string chunk = paragraphs(1000), kept;
  repeat([&] {
    u64 s = 0;
    <<<string body:::string &body = kept; body.clear()>>>;
    for (int i = 0; i < ${N}; i++) body += chunk;
    s = body.size();
    return s;
  });
}

== deque-filled-and-dropped
also: malloc-churn
N: 20000..80000
--
void run() {
  vector<array<long, 8>> kept;
  repeat([&] {
    u64 s = 0;
    <<<deque<array<long, 8>> q:::auto &q = kept; q.clear()>>>;
    for (int i = 0; i < ${N}; i++) q.push_back({i});
    keep(q);
    return s;
  });
}

== mapping-object-per-use
also: small-syscalls
N: 64..2000
--
struct Arena { size_t n = ${N} << 10; char *p = (char *)mmap(nullptr, n, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); ~Arena() { munmap(p, n); } };
void run() {
  Arena kept;
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 3; r++) { <<<Arena a:::Arena &a = kept>>>; fill_n(a.p, a.n, r); keep(a); }
    return s;
  });
}

== workers-allocate-images
also: malloc-churn
threads: 2
env: MALLOC_MMAP_THRESHOLD_=131072
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<u32> kept[2];
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int f = 0; f < 6; f++) { <<<vector<u32> img:::auto &img = kept[id]>>>; img.assign(200000, f); keep(img); s += job(${KIND}, f, 100000); } return s; });
    return s;
  });
}

== large-buffer-kept
N: 200000..900000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<u32> img(${N});
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < img.size(); i += 64) fill_n(&img[i], min<size_t>(64, img.size() - i), job(${KIND}, i, 150));
    return s;
  });
}

== medium-vectors-recycled
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 20; i++) { vector<int> t(8000, i); keep(t); s += job(${KIND}, i, 40000); }
    return s;
  });
}
