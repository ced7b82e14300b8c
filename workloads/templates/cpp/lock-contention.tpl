== total-under-mutex
also: atomic-churn, true-sharing, context-switches
threads: 2
N: 10..100
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; u64 total = 0;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 30000; i++) { u64 x = job(${KIND}, i, ${N}); <<<lock_guard g(m); total += x:::s += x>>>; } return s; });
    return s;
  });
}

== work-done-inside-lock
also: context-switches
threads: 2
N: 2000..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; u64 total = 0;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 400; i++) { <<<lock_guard g(m);:::>>> u64 x = job(${KIND}, i, ${N}); <<<:::lock_guard g(m);>>> total += x; } return s; });
    return s;
  });
}

== shared-word-counts
also: true-sharing, atomic-churn, context-switches, branch-mispredict, division
threads: 2
--
void run() {
  auto w = words(200, 5, 9); mutex m; unordered_map<string, int> all;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; unordered_map<string, int> mine; for (int r = 0; r < 100; r++) for (auto &x : w) { <<<lock_guard g(m); all:::mine>>>[x]++; } lock_guard g(m); for (auto &[k, n] : mine) all[k] += n; return s; });
    return s;
  });
}

== results-pushed-under-lock
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 20..90
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; vector<u64> out;
  repeat([&] {
    u64 s = 0;
    out.clear();
    s += on_threads(2, [&](int id) { u64 s = 0; vector<u64> mine; for (int i = 0; i < 25000; i++) { u64 x = job(${KIND}, i, ${N}); <<<lock_guard g(m); out:::mine>>>.push_back(x); } lock_guard g(m); out.insert(out.end(), mine.begin(), mine.end()); return s; });
    return s;
  });
}

== one-engine-for-all
also: true-sharing, atomic-churn, context-switches, dependency-chain
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; mt19937 shared;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; mt19937 mine(id); for (int i = 0; i < 50000; i++) { <<<lock_guard g(m); s += shared():::s += mine()>>>; } s += job(${KIND}, s, 300000); return s; });
    return s;
  });
}

== rand-from-threads
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 5..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; u32 seed = id; for (int i = 0; i < 50000; i++) s += job(${KIND}, <<<rand():::rand_r(&seed)>>>, ${N}); return s; });
    return s;
  });
}

== readers-take-exclusive-lock
also: context-switches
threads: 2
N: 2000..8000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  shared_mutex m;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 500; i++) { <<<unique_lock:::shared_lock>>> g(m); s += job(${KIND}, i, ${N}); } return s; });
    return s;
  });
}

== omp-critical-best
also: true-sharing, spin-wait, atomic-churn
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 15..90
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2) <<<:::reduction(max : s)>>>
    for (int i = 0; i < 50000; i++) { u64 x = job(${KIND}, i, ${N});
@slow
#pragma omp critical
@end
    s = max(s, x); }
    return s;
  });
}

== logger-formats-under-lock
also: context-switches, text-conversion, stream-overhead
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; ostringstream logs[2];
  repeat([&] {
    u64 s = 0;
    for (auto &l : logs) l.seekp(0);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 5000; i++) { <<<lock_guard g(m);:::>>> logs[<<<0:::id>>>] << "item " << i << '\n'; s += job(${KIND}, i, 100); } return s; });
    return s;
  });
}

== cache-with-one-lock
also: true-sharing, atomic-churn, context-switches, pointer-chase, branch-mispredict
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct alignas(128) Cache { mutex m; map<int, int> items; int get(int k) { lock_guard g(m); return items[k]; } };
void run() {
  Cache shard[2];
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 25000; i++) s += job(${KIND}, shard[<<<0:::id>>>].get(i & 255), 30); return s; });
    return s;
  });
}

== transfers-lock-the-bank
also: context-switches, true-sharing
threads: 2
N: 300..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex bank;
  struct alignas(128) Account { mutex m; u64 balance = 0; } accounts[4];
  repeat([&] {
    u64 s = 0;
    s += on_threads(4, [&](int id) { u64 s = 0; for (int i = 0; i < 1500; i++) { <<<lock_guard g(bank):::lock_guard g(accounts[id].m)>>>; accounts[id].balance += job(${KIND}, i, ${N}); } return s; });
    return s;
  });
}

== sleeps-holding-the-lock
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 8; i++) { s += job(${KIND}, i, 200000); unique_lock g(m); <<<:::g.unlock();>>> this_thread::sleep_for(200us); } return s; });
    return s;
  });
}

== merge-once-at-end
threads: 2
N: 2000000..5000000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m; u64 total = 0;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; u64 x = job(${KIND}, id, ${N}); lock_guard g(m); total += x; return s; });
    return s;
  });
}

== brief-lock-between-long-tasks
threads: 2
N: 20000..40000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m;
  repeat([&] {
    u64 s = 0;
    int next = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (;;) { int t; { lock_guard g(m); t = next++; } if (t >= 200) break; s += job(${KIND}, t, ${N}); } return s; });
    return s;
  });
}
