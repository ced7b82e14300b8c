== one-atomic-total
also: atomic-churn
threads: 2
N: 2..60
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<long> total{0};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; long mine = 0; for (int i = 0; i < 60000; i++) <<<total:::mine>>> += job(${KIND}, i, ${N}); total += mine; return s; });
    return s;
  });
}

== shared-ptr-copied-by-all
also: atomic-churn
threads: 2
N: 5..60
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
NOINLINE int read(<<<shared_ptr<const int> :::const shared_ptr<const int> &>>>p) { return *p; }
void run() {
  auto config = make_shared<const int>(4);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 50000; i++) s += job(${KIND}, read(config), ${N}); return s; });
    return s;
  });
}

== next-index-one-at-a-time
also: atomic-churn
threads: 2
N: 4..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> next{0};
    const int chunk = <<<1:::1000>>>;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int a; (a = next.fetch_add(chunk)) < 150000;) for (int k = 0; k < chunk; k++) s += job(${KIND}, a + k, ${N}); return s; });
    return s;
  });
}

== atomic-histogram
also: atomic-churn
threads: 2
N: 4..64
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<atomic<int>> h(${N}); auto v = ints<u8>(100000, h.size());
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; <<<for (auto &x : v) h[x]++:::int mine[64] = {}; for (int r = 0; r < 1; r++) for (auto &x : v) mine[x]++; for (size_t k = 0; k < h.size(); k++) h[k] += mine[k]>>>; s += job(${KIND}, id, 400000); return s; });
    return s;
  });
}

== compare-exchange-sum
also: atomic-churn
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<double> energy{0};
  auto add = [&](double x) { double old = energy; while (!energy.compare_exchange_weak(old, old + x)) {} };
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; double mine = 0; for (int i = 0; i < 50000; i++) { double e = job(${KIND}, i, 15) & 7; <<<add(e):::mine += e>>>; } add(mine); return s; });
    return s;
  });
}

== omp-atomic-count
also: atomic-churn
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 4..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2) <<<:::reduction(+ : s)>>>
    for (int i = 0; i < 150000; i++) { u64 x = job(${KIND}, i, ${N}) & 1;
@slow
#pragma omp atomic
@end
    s += x; }
    return s;
  });
}

== instance-counter-in-constructor
also: atomic-churn
threads: 2
N: 5..50
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Token { static inline <<<atomic<long>:::thread_local long>>> made{0}; long id = ++made; };
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 70000; i++) { Token t; s += job(${KIND}, t.id, ${N}); } return s; });
    return s;
  });
}

== progress-stored-by-all
threads: 2
N: 6..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<int> last{0};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 120000; i++) { s += job(${KIND}, i, ${N}); <<<:::if (i % 4096 == 0)>>> last = i; } return s; });
    return s;
  });
}

== readers-share-a-shared-mutex
also: atomic-churn, lock-contention
threads: 2
N: 10..60
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  shared_mutex m; auto t = ints(256, 99);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; <<<:::shared_lock g(m);>>> for (int i = 0; i < 40000; i++) { <<<shared_lock g(m);:::>>> s += job(${KIND}, t[i & 255], ${N}); } return s; });
    return s;
  });
}

== rare-shared-progress
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<long> done{0};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 400; i++) { s += job(${KIND}, i, 8000); done++; } return s; });
    return s;
  });
}

== stop-flag-read-by-all
threads: 2
N: 10..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<bool> stop{false};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 100000 && !stop; i++) s += job(${KIND}, i, ${N}); return s; });
    return s;
  });
}
