== array-of-lanes
--
void run() {
  array<u32, 1024> v{};
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 20; r++) { for (auto &x : v) x = (x ^ x >> 5) + 77; keep(v); }
    return s;
  });
}

== blocked-matrix-product
--
void run() {
  array<array<float, 32>, 32> a{}, b{};
  repeat([&] {
    u64 s = 0;
    auto c = a;
    for (int i = 0; i < 32; i++) for (int k = 0; k < 32; k++) for (int j = 0; j < 32; j++) c[i][j] += a[i][k] * b[k][j];
    keep(c);
    return s;
  });
}

== bitset-algebra
N: 4096 | 16384 | 65536
--
void run() {
  bitset<${N}> a, b;
  for (int i = 0; i < 999; i++) { a.set(below(4096)); b.set(below(4096)); }
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 20; r++) { a ^= b; b |= a; keep(a); }
    return s;
  });
}

== string-view-lines
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  string t = paragraphs(40000);
  replace(t.begin(), t.end(), '\n', ' ');
  for (size_t i = 0; i < t.size(); i += 400) t[i] = '\n';
  repeat([&] {
    u64 s = 0;
    string_view v = t;
    for (size_t p; (p = v.find('\n')) != v.npos; v.remove_prefix(p + 1)) s += job(${KIND}, p, 200);
    return s;
  });
}

== prefix-sums
N: 1000..8000
--
void run() {
  auto v = ints<long>(${N}, 99), out = v;
  repeat([&] {
    u64 s = 0;
    partial_sum(v.begin(), v.end(), out.begin()); s = out.back();
    return s;
  });
}

== deque-as-window
N: 30..120
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  deque<int> w(32, 1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) { w.push_back(job(${KIND}, i, ${N})); s += w.front(); w.pop_front(); }
    return s;
  });
}

== reverse-and-rotate
N: 500..3000
--
void run() {
  auto v = ints<u64>(${N}, 99);
  repeat([&] {
    u64 s = 0;
    reverse(v.begin(), v.end());
    adjacent_difference(v.begin(), v.end(), v.begin());
    s = v[3];
    return s;
  });
}

== chacha-rounds
--
void quarter(u32 &a, u32 &b, u32 &c, u32 &d) { auto rol = [](u32 x, int k) { return x << k | x >> (32 - k); }; a += b; d = rol(d ^ a, 16); c += d; b = rol(b ^ c, 12); a += b; d = rol(d ^ a, 8); c += d; b = rol(b ^ c, 7); }
void run() {
  array<u32, 16> state; iota(state.begin(), state.end(), 1);
  repeat([&] {
    u64 s = 0;
    auto x = state;
    for (int r = 0; r < 1000; r++) { quarter(x[0], x[4], x[8], x[12]); quarter(x[1], x[5], x[9], x[13]); quarter(x[2], x[6], x[10], x[14]); quarter(x[3], x[7], x[11], x[15]); } state = x;
    return s;
  });
}

== mersenne-twister-draws
T: mt19937 | mt19937_64
--
void run() {
  ${T} g;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 8000; i++) s += g() >> 8;
    return s;
  });
}

== base64-encoder
--
void run() {
  auto in = ints<u8>(6000, 256);
  string out(8000, ' '), digits = word(64);
  repeat([&] {
    u64 s = 0;
    char *o = out.data();
    const char *d = digits.data();
    const u8 *p = in.data();
    for (int i = 0; i < 2000; i++) { u32 x = p[3 * i] << 16 | p[3 * i + 1] << 8 | p[3 * i + 2]; *o++ = d[x >> 18]; *o++ = d[x >> 12 & 63]; *o++ = d[x >> 6 & 63]; *o++ = d[x & 63]; }
    return s;
  });
}

== fenwick-tree
also: branch-mispredict
--
void run() {
  vector<long> t(1025);
  repeat([&] {
    u64 s = 0;
    for (int i = 1; i < 1025; i++) { for (int k = i; k < 1025; k += k & -k) t[k] += i; for (int k = i; k; k &= k - 1) s += t[k]; }
    return s;
  });
}

== crtp-pipeline
--
template <class D> struct Stage { u64 run(u64 x) { return static_cast<D *>(this)->apply(x); } };
struct Mix : Stage<Mix> { u64 apply(u64 x) { return scramble(opaque(x)) >> 9; } };
struct Clip : Stage<Clip> { u64 apply(u64 x) { return min<u64>(x, 1ul << 54); } };
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 9000; i++) s += Clip().run(Mix().run(i));
    return s;
  });
}

== moved-buffers
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<vector<int>> pool(8, vector<int>(500));
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { auto b = move(pool[i & 7]); b[i] = job(${KIND}, i, 100); pool[i & 7] = move(b); }
    return s;
  });
}

== flat-grid-stencil
--
void run() {
  array<array<float, 66>, 66> a{};
  repeat([&] {
    u64 s = 0;
    decltype(a) b;
    keep(a);
    for (int y = 0; y < 64; y++) for (int x = 0; x < 64; x++) b[y + 1][x + 1] = a[y][x + 1] + a[y + 2][x + 1] + a[y + 1][x] + a[y + 1][x + 2];
    keep(b);
    return s;
  });
}

== unique-on-sorted
N: 2000..9000
--
void run() {
  vector<int> v(${N}), out = v;
  for (size_t i = 0; i < v.size(); i++) v[i] = i / 4;
  repeat([&] {
    u64 s = 0;
    s = unique_copy(v.begin(), v.end(), out.begin()) - out.begin();
    return s;
  });
}

== next-permutation
also: branch-mispredict
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    array<int, 7> p{0, 1, 2, 3, 4, 5, 6};
    do s += job(${KIND}, p[0] + p[6], 20);
    while (next_permutation(p.begin(), p.end()));
    return s;
  });
}

== tuple-records
--
void run() {
  vector<tuple<int, short, long>> v(1500, {1, 2, 3});
  repeat([&] {
    u64 s = 0;
    for (auto &[id, kind, total] : v) { total += id * kind; s += scramble(total) >> 60; }
    return s;
  });
}

== service-with-a-bit-of-everything
N: 3000..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto w = words(64, 6, 12);
  unordered_map<string, int> hits;
  mutex m;
  vector<string> log;
  repeat([&] {
    u64 s = 0;
    log.clear();
    for (auto &x : w) { { lock_guard g(m); hits[x]++; } s += job(${KIND}, x[0], ${N}); log.push_back(x + ":" + to_string(s % 1000)); }
    return s;
  });
}

== simulation-with-observers
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<function<void(u64)>> observers;
  u64 seen = 0;
  for (int i = 0; i < 3; i++) observers.push_back([&](u64 x) { seen += x; });
  auto world = make_shared<vector<u64>>(40);
  repeat([&] {
    u64 s = 0;
    for (int t = 0; t < 10; t++) { auto w = world; for (auto &x : *w) x = job(${KIND}, x, 200); for (auto &o : observers) o(t); }
    return s;
  });
}

== scheduler-with-small-heap
N: 600..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  priority_queue<pair<long, int>> q;
  for (int i = 0; i < 8; i++) q.push({-i, i});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { auto [t, id] = q.top(); q.pop(); s += job(${KIND}, id, ${N}); q.push({t - 8, id}); }
    return s;
  });
}

== rows-parsed-then-computed
N: 500..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  string t = number_text(200);
  repeat([&] {
    u64 s = 0;
    for (const char *p = t.data(), *e = p + t.size(); p < e; p++) { int x = 0; p = from_chars(p, e, x).ptr; s += job(${KIND}, x, ${N}); }
    return s;
  });
}

== bitboard-moves
--
void run() {
  auto boards = ints<u64>(2000, 1u << 31);
  repeat([&] {
    u64 s = 0;
    for (auto &b : boards) { u64 l = b >> 1 & 0x7f7f7f7f7f7f7f7f, r = b << 1 & 0xfefefefefefefefe; s += opaque((l | r) << 16 | (l | r) >> 16); }
    return s;
  });
}

== clamp-and-convert
--
void run() {
  array<float, 2048> in{}; array<short, 2048> out;
  repeat([&] {
    u64 s = 0;
    keep(in);
    array<short, 2048> t;
    for (int i = 0; i < 2048; i++) t[i] = short(in[i] * 32767);
    out = t;
    return s;
  });
}

== fixed-point-class
--
struct Fixed { int raw; Fixed operator*(Fixed o) const { return {int(long(raw) * o.raw >> 16)}; } Fixed operator+(Fixed o) const { return {raw + o.raw}; } };
void run() {
  vector<Fixed> a(2000, {70000}), b = a;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) s += opaque((a[i] * b[i] + a[i] * a[i]).raw);
    return s;
  });
}

== big-number-addition
also: dependency-chain
N: 500..3000
--
void run() {
  auto a = ints<u64>(${N}, 1u << 31), b = a;
  repeat([&] {
    u64 s = 0;
    unsigned __int128 carry = 0;
    for (size_t i = 0; i < a.size(); i++) { carry += a[i]; carry += b[i]; a[i] = carry; carry >>= 64; }
    return s;
  });
}

== varint-writer
--
void run() {
  auto v = ints<u32>(3000, 8000);
  for (auto &x : v) x += 128;
  vector<u8> out(9000);
  repeat([&] {
    u64 s = 0;
    u8 *o = out.data();
    for (u32 x : v) { for (; x > 127; x >>= 7) *o++ = x | 128; *o++ = x; }
    return s;
  });
}

== two-workers-own-vectors
threads: 2
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; array<u32, 2048> v{}; for (int r = 0; r < 5000; r++) { for (auto &x : v) x = (x ^ x >> 3) + r; keep(v); } return s; });
    return s;
  });
}

== packaged-long-tasks
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  Channel<packaged_task<u64()>> tasks(32);
  for (int t = 0; t < 2; t++) thread([&] { for (;;) tasks.pop()(); }).detach();
  repeat([&] {
    u64 s = 0;
    vector<future<u64>> f;
    for (int i = 0; i < 16; i++) { packaged_task<u64()> t([i] { return job(${KIND}, i, 500000); }); f.push_back(t.get_future()); tasks.push(move(t)); } for (auto &x : f) s += x.get();
    return s;
  });
}

== interval-merging
--
void run() {
  vector<pair<int, int>> spans, out;
  for (int i = 0; i < 3000; i++) spans.push_back({i * 10, i * 10 + (i % 4 ? 12 : 5)});
  repeat([&] {
    u64 s = 0;
    out.assign(1, spans[0]);
    for (auto [a, b] : spans) if (a <= out.back().second) out.back().second = b; else out.emplace_back(a, b);
    s = out.size();
    return s;
  });
}

== equal-and-mismatch
N: 1000..3500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto a = ints(${N}, 99), b = a;
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 10; r++) { s += job(${KIND}, r, 3000); keep(a); s += a == b; }
    return s;
  });
}

== ring-of-preallocated-messages
N: 15..90
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Message { u64 id, digest; };
void run() {
  array<Message, 64> ring{};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) { auto &m = ring[i % 64]; s += m.digest; m = {u64(i), job(${KIND}, i, ${N})}; }
    return s;
  });
}

== variant-of-one-kind
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<variant<int, long, float>> v(1000, 4L);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) s += visit([](auto n) { return job(${KIND}, u64(n), 60); }, x);
    return s;
  });
}

== raii-guards-cost-nothing
N: 20..100
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Depth { int &n; explicit Depth(int &d) : n(++d) {} ~Depth() { n--; } };
void run() {
  int depth = 0; auto data = make_unique<u64[]>(1000);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { Depth guard(depth); data[i] = job(${KIND}, data[i] + depth, ${N}); }
    return s;
  });
}

== omp-balanced-vectors
threads: 2
flags: -fopenmp
flavour: gcc-O2
--
void run() {
  vector<array<u32, 1024>> rows(8);
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2)
    for (int r = 0; r < 8; r++) { auto v = rows[r]; for (int t = 0; t < 2000; t++) { for (auto &x : v) x += x >> 3 ^ t; keep(v); } rows[r] = v; }
    return s;
  });
}
