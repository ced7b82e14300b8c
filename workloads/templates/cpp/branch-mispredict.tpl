== copy-if-over-threshold
N: 20000..90000
--
void run() {
  const int n = ${N}; auto v = ints(n, 256), out = v;
  repeat([&] {
    u64 s = 0;
    <<<s = copy_if(v.begin(), v.end(), out.begin(), [](int x) { return x >= 128; }) - out.begin():::for (auto &x : v) { out[s] = x; s += x >= 128; }>>>;
    return s;
  });
}

== unsorted-filter-pushes
N: 20000..60000
N2: 3 | 5 | 7
--
void run() {
  auto v = reals(${N});
  <<<:::sort(v.begin(), v.end());>>> vector<double> kept;
  repeat([&] {
    u64 s = 0;
    kept.clear();
    for (auto &x : v) { if (x > .${N2}) kept.push_back(x); ${WORK(s)}; } s += kept.size();
    return s;
  });
}

== lower-bound-in-cache
also: pointer-chase
N: 8..13
--
void run() {
  const int n = 1 << ${N};
  auto t = ints(n, 1 << 20), q = ints(6000, 1 << 20);
  sort(t.begin(), t.end());
  repeat([&] {
    u64 s = 0;
    for (auto &x : q) { <<<s += lower_bound(t.begin(), t.end(), x) - t.begin():::size_t at = 0; for (int h = n / 2; h; h /= 2) at += h & -(t[at + h - 1] < x); s += at>>>; }
    return s;
  });
}

== sort-of-small-keys
T: u8 | u16 | int
N: 8000..40000
--
void run() {
  auto v = ints<${T}>(${N}, 256);
  repeat([&] {
    u64 s = 0;
    auto c = v;
    <<<sort(c.begin(), c.end()):::int n[256] = {}; for (auto &x : c) n[x]++; auto p = c.begin(); for (int k = 0; k < 256; k++) p = fill_n(p, n[k], k)>>>;
    s = c[99];
    return s;
  });
}

== merge-of-random-runs
also: dependency-chain, pointer-chase
N: 10000..40000
--
void run() {
  const int n = ${N};
  auto a = ints(n, 1 << 30), b = ints(n, 1 << 30);
  sort(a.begin(), a.end());
  sort(b.begin(), b.end());
  <<<:::for (auto &x : b) x += 1 << 30;>>> vector<int> out;
  repeat([&] {
    u64 s = 0;
    out.clear();
    set_union(a.begin(), a.end(), b.begin(), b.end(), back_inserter(out));
    s = out.size();
    return s;
  });
}

== partition-by-flag
N: 20000..80000
--
void run() {
  auto v = ints(${N}, 1000), c = v;
  repeat([&] {
    u64 s = 0;
    c = v;
    <<<s = partition(c.begin(), c.end(), [](int x) { return x & 1; }) - c.begin():::for (auto &x : c) { int t = x; x = c[s]; c[s] = t; s += t & 1; }>>>;
    return s;
  });
}

== optionals-half-empty
--
void run() {
  vector<optional<int>> v(40000);
  for (int i = 0; i < 40000; i++) if (<<<below(2):::i < 20000>>>) v[i] = i;
  vector<long> bins(16);
  repeat([&] {
    u64 s = 0;
    for (auto &o : v) { if (o) bins[*o & 15] += *o; ${WORK(s)}; }
    return s;
  });
}

== classify-characters
--
void run() {
  string t = paragraphs(60000);
  for (auto &c : t) if (!below(3)) c = "0123,.AZ"[below(8)];
  array<u8, 256> kind;
  for (int c = 0; c < 256; c++) kind[c] = islower(c) ? 0 : isdigit(c) ? 1 : 2;
  int n[3] = {};
  repeat([&] {
    u64 s = 0;
    for (u8 c : t) { <<<if (islower(c)) n[0]++; else if (isdigit(c)) n[1]++; else n[2]++:::n[kind[c]]++>>>; ${WORK(s)}; }
    return s;
  });
}

== boxes-overlap-short-circuit
also: scalar-loop
--
struct Box { float x0, x1, y0, y1; };
void run() {
  vector<Box> v(30000);
  for (auto &b : v) { b.x0 = unit(); b.x1 = unit(); b.y0 = unit(); b.y1 = unit(); } vector<int> hits(30001);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30000; i++) { auto &b = v[i]; <<<if (b.x0 < .7f && b.x1 > .3f && b.y0 < .7f && b.y1 > .3f) hits[s++] = i:::hits[s] = i; s += (b.x0 < .7f) & (b.x1 > .3f) & (b.y0 < .7f) & (b.y1 > .3f)>>>; }
    return s;
  });
}

== life-with-vector-bool
also: scalar-loop
N: 150..300
--
void run() {
  const int n = ${N};
  vector<bool> g(n * n);
  for (int i = 0; i < n * n; i++) g[i] = below(2);
  vector<u8> out(n * n);
  repeat([&] {
    u64 s = 0;
    for (int i = n; i < n * n - n; i++) { <<<int k = 0; for (int d : {-n, -1, 1, n}) if (g[i + d]) { k++; out[i] = k; }:::out[i] = g[i - n] + g[i - 1] + g[i + 1] + g[i + n]>>>; }
    return s;
  });
}

== heap-of-random-priorities
N: 6000..20000
--
void run() {
  auto v = ints(${N}, 1 << 30); <<<:::sort(v.rbegin(), v.rend());>>>
  repeat([&] {
    u64 s = 0;
    priority_queue<int> q;
    for (auto &x : v) { q.push(x); ${WORK(s)}; } s += q.top();
    return s;
  });
}

== orders-by-side
N: 20000..60000
--
struct Order { bool buy; int quantity; };
struct Book { long bids = 0, asks = 0; NOINLINE void bid(int q) { bids += q; } NOINLINE void ask(int q) { asks += q; } };
void run() {
  vector<Order> v(${N});
  for (auto &o : v) o = {below(2) == 0, 5};
  <<<:::partition(v.begin(), v.end(), [](Order o) { return o.buy; });>>> Book b;
  repeat([&] {
    u64 s = 0;
    for (auto &o : v) { if (o.buy) b.bid(o.quantity); else b.ask(o.quantity); ${WORK(s)}; }
    return s;
  });
}

== remove-random-letters
N: 30000..90000
--
void run() {
  string t = word(${N}), c;
  repeat([&] {
    u64 s = 0;
    c = t;
    <<<c.erase(remove_if(c.begin(), c.end(), [](char x) { return x < 'm'; }), c.end()):::char *o = c.data(); for (char x : t) { *o = x; o += x >= 'm'; }>>>;
    keep(c);
    return s;
  });
}

== rare-errors
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto v = ints(9000, 500); vector<int> bad;
  repeat([&] {
    u64 s = 0;
    bad.clear();
    for (auto &x : v) { if (!x) bad.push_back(x); s += job(${KIND}, x, 12); }
    return s;
  });
}

== alternating-pattern
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<bool> odd(6000);
  for (int i = 0; i < 6000; i++) odd[i] = i % 3 == 0;
  long a = 0;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) if (odd[i]) s += job(${KIND}, i, 10); else a += i;
    return s;
  });
}
