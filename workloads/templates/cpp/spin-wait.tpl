== flag-polled-until-done
also: thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<bool> done{false};
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 100; i++) if (<<<!id:::i % 2 == id>>>) s += job(${KIND}, i, 40000); if (!id) done = true; <<<while (!done) {}:::>>> return s; });
    return s;
  });
}

== three-waiters-slow-the-worker
also: oversubscription, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<bool> ready{false};
    promise<void> p;
    auto f = p.get_future().share();
    s += on_threads(4, [&](int id) { u64 s = 0; if (id < 3) { <<<while (!ready.load(memory_order_acquire)) {}:::f.wait()>>>; } else { s = job(${KIND}, 1, 3000000); ready = true; p.set_value(); } return s; });
    return s;
  });
}

== future-polled-with-zero-timeout
also: thread-imbalance, slow-instruction
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    auto a = async(launch::async, [] { return job(${KIND}, 1, 3000000); }), b = async(launch::async, [] { return job(${KIND}, 2, 3000000); });
    <<<while (a.wait_for(0s) != future_status::ready) {}:::>>> s = a.get() + b.get();
    return s;
  });
}

== yield-until-workers-finish
also: small-syscalls, context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> left{2};
    vector<thread> pool;
    for (int t = 0; t < 2; t++) pool.emplace_back([&] { KEEP(job(${KIND}, 1, 3000000)); left--; });
    <<<while (left) this_thread::yield();:::>>> for (auto &t : pool) t.join();
    return s;
  });
}

== consumer-polls-locked-queue
also: lock-contention, atomic-churn, true-sharing, thread-imbalance, context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    mutex m;
    condition_variable c;
    queue<int> q;
    s += on_threads(3, [&](int id) { u64 s = 0; if (id) { for (int i = 0; i < 10; i++) { s += job(${KIND}, i, 250000); lock_guard g(m); q.push(i); c.notify_one(); } } else for (int got = 0; got < 20;) { unique_lock g(m); <<<:::c.wait(g, [&] { return !q.empty(); });>>> if (!q.empty()) { q.pop(); got++; } } return s; });
    return s;
  });
}

== spinlock-around-long-work
also: lock-contention, true-sharing
threads: 2
N: 10000..25000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Spin { atomic_flag f = ATOMIC_FLAG_INIT; void lock() { while (f.test_and_set(memory_order_acquire)) {} } void unlock() { f.clear(memory_order_release); } };
void run() {
  Spin spin;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 100; i++) { <<<lock_guard g(spin);:::>>> s += job(${KIND}, i, ${N}); <<<:::lock_guard g(spin);>>> } return s; });
    return s;
  });
}

== frame-limiter-watches-clock
also: slow-instruction
N: 300..1200
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int f = 0; f < 3; f++) { <<<auto until = chrono::steady_clock::now() + ${N}us;:::>>> s += job(${KIND}, f, 150000); <<<while (chrono::steady_clock::now() < until) {}:::>>> }
    return s;
  });
}

== try-lock-in-a-loop
also: lock-contention, atomic-churn, true-sharing
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  mutex m;
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 60; i++) { <<<:::s += job(${KIND}, i, 30000);>>> <<<while (!m.try_lock()) {}:::m.lock();>>> <<<s += job(${KIND}, i, 30000);:::>>> m.unlock(); } return s; });
    return s;
  });
}

== ring-consumer-starved
also: thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> head{0}; array<u64, 128> ring;
@slow
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 128; i++) if (id) { while (head.load(memory_order_acquire) <= i) {} s += ring[i]; } else { ring[i] = job(${KIND}, i, 30000); head.store(i + 1, memory_order_release); } return s; });
@fast
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 64; i++) ring[id * 64 + i] = job(${KIND}, i, 30000); return s; });
@end
    return s;
  });
}

== turns-taken-by-spinning
also: thread-imbalance
threads: 2
N: 20000..50000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> turn{0};
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = id; i < 100; i += 2) { <<<while (turn != i) {}:::>>> s += job(${KIND}, i, ${N}); turn++; } return s; });
    return s;
  });
}

== idle-helper-spins
also: thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> task{0};
    s += on_threads(2, [&](int id) { u64 s = 0; if (id) { <<<while (task.load(memory_order_relaxed) >= 0) {}:::s = job(${KIND}, 1, 2000000)>>>; } else { s = job(${KIND}, 2, <<<4000000:::2000000>>>); task = -1; } return s; });
    return s;
  });
}

== register-only-workers
threads: 2
N: 2000000..6000000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; s = job(${KIND}, id, ${N}); return s; });
    return s;
  });
}

== workers-reread-shared-limit
threads: 2
N: 300000..700000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<long> limit{${N}};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (long i = 0; i < limit.load(memory_order_relaxed); i++) s += job(${KIND}, i, 4); return s; });
    return s;
  });
}

== workers-count-collatz
also: branch-mispredict, dependency-chain
threads: 2
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (u64 i = 1 + id; i < 12000; i += 2) for (u64 x = i + id * 7 | 1; x != 1; s++) x = x & 1 ? 3 * x + 1 : x / 2; return s; });
    return s;
  });
}

== workers-rescan-small-array
also: scalar-loop
threads: 2
--
void run() {
  auto v = ints(64, 99);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int r = 0; r < 60000; r++) { keep(v); s += count(v.begin(), v.end(), r & 63); } return s; });
    return s;
  });
}

== main-sleeps-in-get
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    auto a = async(launch::async, [] { return job(${KIND}, 1, 4000000); }), b = async(launch::async, [] { return job(${KIND}, 2, 4000000); });
    s = a.get() + b.get();
    return s;
  });
}

== spin-then-yield
also: thread-imbalance, small-syscalls
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    atomic<int> phase{0};
    s += on_threads(2, [&](int id) { u64 s = 0; for (int r = 0; r < 10; r++) if (id) { <<<for (int tries = 0; phase <= r; tries++) if (tries % 4096 == 4095) this_thread::yield();:::s += job(${KIND}, r, 200000);>>> } else { s += job(${KIND}, r, <<<400000:::200000>>>); phase++; } return s; });
    return s;
  });
}
