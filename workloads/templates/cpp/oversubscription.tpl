== many-threads-at-a-barrier
also: context-switches, lock-contention
threads: 2
N: 8..32
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const int n = <<<${N}:::2>>>;
    Barrier b(n);
    s += on_threads(n, [&](int id) { u64 s = 0; for (int t = 0; t < 20; t++) { s += job(${KIND}, t, 160000 / n); b.wait(); } return s; });
    return s;
  });
}

== omp-team-too-large
also: context-switches, spin-wait
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 6..32
N2: 300..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int t = 0; t < 20; t++) {
#pragma omp parallel for num_threads(<<<${N}:::2>>>) reduction(+ : s)
    for (int i = 0; i < 96; i++) s += job(${KIND}, i, ${N2});
    }
    return s;
  });
}

== yielding-barrier-crowded
also: spin-wait, context-switches, small-syscalls
threads: 2
N: 6..16
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const int n = <<<${N}:::2>>>;
    atomic<int> arrived{0};
    s += on_threads(n, [&](int id) { u64 s = 0; for (int t = 0; t < 100; t++) { s += job(${KIND}, t, 20000 / n); arrived++; while (arrived < (t + 1) * n) this_thread::yield(); } return s; });
    return s;
  });
}

== spinning-barrier-crowded
also: spin-wait
threads: 2
N: 3..4
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const int n = <<<${N}:::2>>>;
    atomic<int> arrived{0};
    s += on_threads(n, [&](int id) { u64 s = 0; for (int t = 0; t < 2; t++) { s += job(${KIND}, t, 1200000 / n); arrived++; while (arrived < (t + 1) * n) {} } return s; });
    return s;
  });
}

== omp-inside-each-thread
also: context-switches, spin-wait, thread-churn
threads: 2
flags: -fopenmp
flavour: gcc-O2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 20; t++) {
#pragma omp parallel for num_threads(<<<4:::1>>>) reduction(+ : s)
    for (int i = 0; i < 16; i++) s += job(${KIND}, i, 4000);
    } return s; });
    return s;
  });
}

== pool-larger-than-machine
also: context-switches, lock-contention
threads: 2
N: 12..48
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const int n = <<<${N}:::2>>>;
  Channel<long> in(64), out(64);
  for (int t = 0; t < n; t++) thread([&] { for (;;) out.push(job(${KIND}, 1, in.pop())); }).detach();
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 10; r++) { for (int t = 0; t < n; t++) in.push(200000 / n); for (int t = 0; t < n; t++) s += out.pop(); }
    return s;
  });
}

== omp-stencil-crowded
also: context-switches, spin-wait, scalar-loop
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 8..24
--
void run() {
  vector<float> a(40000, 1), b = a;
  repeat([&] {
    u64 s = 0;
#pragma omp parallel num_threads(<<<${N}:::2>>>)
    for (int t = 0; t < 20; t++) { auto &from = t & 1 ? b : a, &to = t & 1 ? a : b;
#pragma omp for
    for (int i = 1; i < 39999; i++) to[i] = (from[i - 1] + from[i + 1]) * .5f;
    }
    return s;
  });
}

== many-independent-threads
threads: 2
N: 4..8
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(${N}, [&](int id) { u64 s = 0; s = job(${KIND}, id, 2000000); return s; });
    return s;
  });
}

== idle-pool-and-two-workers
threads: 2
N: 8..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  Channel<int> never(1);
  for (int t = 0; t < ${N}; t++) thread([&] { never.pop(); }).detach();
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; s = job(${KIND}, id, 4000000); return s; });
    return s;
  });
}
