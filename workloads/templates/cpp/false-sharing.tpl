== results-in-adjacent-elements
threads: 2
--
void run() {
  vector<long> sums(64); auto v = ints(4096, 99);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; long &mine = sums[id * <<<1:::32>>>]; for (int r = 0; r < 200; r++) for (auto &x : v) { mine += x; keep(mine); } return s; });
    return s;
  });
}

== atomic-counter-per-worker
also: atomic-churn
threads: 2
N: 1..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct alignas(<<<8:::128>>>) Counter { atomic<long> n{0}; };
void run() {
  alignas(128) Counter done[2];
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 80000; i++) { done[id].n.fetch_add(1, memory_order_relaxed); s += job(${KIND}, i, ${N}); } return s; });
    return s;
  });
}

== engines-side-by-side
also: dependency-chain
threads: 2
--
struct <<<:::alignas(128)>>> Source { minstd_rand engine; NOINLINE u32 draw() { return engine(); } };
void run() {
  alignas(128) array<Source, 2> g;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 300000; i++) s += g[id].draw() & 1; return s; });
    return s;
  });
}

== vector-headers-adjacent
threads: 2
--
struct <<<:::alignas(128)>>> Output { vector<int> items; };
void run() {
  alignas(128) Output out[2];
  for (auto &o : out) o.items.reserve(4096);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; auto &v = out[id].items; for (int r = 0; r < 100; r++) { v.clear(); for (int i = 0; i < 4000; i++) { v.push_back(i); keep(v); } } return s; });
    return s;
  });
}

== mutex-array-unpadded
also: atomic-churn
threads: 2
--
struct <<<:::alignas(128)>>> Stripe { mutex m; long n = 0; };
void run() {
  alignas(128) Stripe stripes[2];
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 80000; i++) { lock_guard g(stripes[id].m); stripes[id].n++; } return s; });
    return s;
  });
}

== setting-beside-counter
also: atomic-churn
threads: 2
N: 3..15
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct alignas(128) Server { atomic<long> served{0}; <<<:::alignas(128)>>> atomic<int> limit{5}; };
void run() {
  Server server;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 150000; i++) { if (id) server.served++; else s += server.limit; s += job(${KIND}, i, ${N}); } return s; });
    return s;
  });
}

== interleaved-elements
also: scalar-loop
threads: 2
--
void run() {
  const int n = 512; vector<int> v(n);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int r = 0; r < 2000; r++) { for (int k = 0; k < n / 2; k++) v[<<<k * 2 + id:::id * n / 2 + k>>>] += k; keep(v); } return s; });
    return s;
  });
}

== omp-partial-sums
also: dependency-chain
threads: 2
flags: -fopenmp
flavour: gcc-O2
--
NOINLINE void add(double &to, double x) { to += x; }
void run() {
  alignas(128) double part[64] = {};
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2)
    for (int t = 0; t < 2; t++) for (int i = 0; i < 200000; i++) add(part[t * <<<1:::32>>>], i * .5);
    return s;
  });
}

== worker-objects-in-array
also: atomic-churn
threads: 2
N: 4..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct <<<:::alignas(128)>>> Worker { atomic<u32> state{0}; u64 sum = 0; void work() { for (int i = 0; i < 80000; i++) { state = i; sum += job(${KIND}, i, ${N}); } } };
void run() {
  alignas(128) Worker w[2];
  repeat([&] {
    u64 s = 0;
    auto other = async(launch::async, &Worker::work, &w[1]);
    w[0].work();
    other.get();
    return s;
  });
}

== small-histograms-touch
threads: 2
--
void run() {
  alignas(128) int bins[2][<<<4:::64>>>] = {}; auto v = ints<u8>(8192, 4);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int r = 0; r < 60; r++) for (auto &x : v) bins[id][x]++; return s; });
    return s;
  });
}

== adjacent-results-written-once
threads: 2
N: 2000000..4000000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  array<u64, 2> result;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; result[id] = job(${KIND}, id, ${N}); return s; });
    return s;
  });
}

== shared-read-only-table
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto t = ints(64, 99);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 100000; i++) s += job(${KIND}, t[i & 63], 25); return s; });
    return s;
  });
}
