== gather-through-indices
also: tlb-pressure
N: 2000000..8000000
--
void run() {
  const int n = ${N};
  vector<int> t(n, 1);
  auto at = ints(200000, n);
  <<<:::sort(at.begin(), at.end());>>>
  repeat([&] {
    u64 s = 0;
    for (auto &i : at) { s += t[i]; ${WORK(s)}; }
    return s;
  });
}

== shuffled-object-pointers
also: tlb-pressure, sparse-line-use
N: 60000..400000
--
struct Body { double mass = 1, rest[7]; };
void run() {
  vector<Body> pool(${N});
  vector<Body *> v;
  for (int i : shuffled(pool.size())) v.push_back(&pool[i]);
  <<<:::for (size_t i = 0; i < v.size(); i++) v[i] = &pool[i];>>>
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { s += long(p->mass); ${WORK(s)}; }
    return s;
  });
}

== big-unordered-map-probes
also: pointer-chase, division, tlb-pressure
N: 150000..500000
--
void run() {
  const int n = ${N};
  unordered_map<int, int> m(n);
  for (int i = 0; i < n; i++) m[i] = i;
  auto q = ints(60000, n);
  <<<:::sort(q.begin(), q.end());>>>
  repeat([&] {
    u64 s = 0;
    for (auto &k : q) { s += m.find(k)->second; ${WORK(s)}; }
    return s;
  });
}

== counts-in-wide-type
also: tlb-pressure
N: 1000000..5000000
--
void run() {
  const int n = ${N};
  vector< <<<u64:::u8>>> > counts(n);
  auto k = ints(300000, n);
  repeat([&] {
    u64 s = 0;
    for (auto &i : k) counts[i]++;
    return s;
  });
}

== bloom-filter-probes
also: tlb-pressure
N: 20..22
--
void run() {
  vector<u64> filter(1 << ${N}, 5);
  u64 key = 0;
  const u64 mask = filter.size() - 1;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30000; i++) { u64 h = scramble(++key); for (int k = 0; k < 4; k++) s += filter[<<<scramble(h + k) >> 20 & mask:::(h >> 20 & mask) ^ k>>>] >> k & 1; }
    return s;
  });
}

== rank-pushed-along-edges
also: tlb-pressure
N: 1000000..4000000
--
void run() {
  const int n = ${N};
  vector<float> rank(n);
  vector<pair<int, int>> edges(200000);
  for (auto &e : edges) e = {below(n), below(n)};
  <<<:::for (auto &e : edges) e.second = e.first ^ (e.first > 7 && e.first < n - 8); sort(edges.begin(), edges.end());>>>
  repeat([&] {
    u64 s = 0;
    for (auto [a, b] : edges) rank[b] += rank[a] * .5f;
    return s;
  });
}

== open-addressing-without-prefetch
also: tlb-pressure, branch-mispredict
N: 15..50
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<u64> slots(1 << 22, 1); u64 key = 0;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 40000; i++) { key++; <<<:::__builtin_prefetch(&slots[scramble(key + 16) >> 42]);>>> s += job(${KIND}, slots[scramble(key) >> 42], ${N}); }
    return s;
  });
}

== permuted-copy
also: tlb-pressure
N: 500000..1500000
--
void run() {
  const int n = ${N};
  auto o = shuffled(n);
  <<<:::iota(o.begin(), o.end(), 0);>>> vector<double> a(n, 1), b(n);
  repeat([&] {
    u64 s = 0;
    transform(o.begin(), o.end(), b.begin(), [&](int i) { return a[i]; });
    return s;
  });
}

== embedding-rows
also: tlb-pressure
N: 200000..700000
--
void run() {
  const int n = ${N};
  vector<array<float, 16>> table(n);
  auto ids = ints(100000, n);
  <<<:::sort(ids.begin(), ids.end());>>> array<float, 16> sum{};
  repeat([&] {
    u64 s = 0;
    auto t = sum;
    for (auto &i : ids) for (int k = 0; k < 16; k++) t[k] += table[i][k];
    sum = t;
    return s;
  });
}

== lookup-table-in-cache
N: 256..4000
--
void run() {
  auto t = ints(${N}, 99), at = ints(5000, t.size());
  repeat([&] {
    u64 s = 0;
    for (auto &i : at) { s += t[i]; ${WORK(s)}; }
    return s;
  });
}

== prefetched-records
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<long> t(1 << 21, 1); auto at = ints(30016, t.size());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30000; i++) { __builtin_prefetch(&t[at[i + 16]]); s += job(${KIND}, t[at[i]], 100); }
    return s;
  });
}
