== triangle-split-in-halves
threads: 2
N: 250..400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  const int n = ${N};
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; <<<for (int i = id * n / 2; i < (id + 1) * n / 2; i++):::for (int i = id; i < n; i += 2)>>> for (int j = 0; j < i; j++) s += job(${KIND}, j, 80); return s; });
    return s;
  });
}

== omp-static-on-growing-rows
also: spin-wait
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 1..3
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s) schedule(<<<static:::dynamic, 4>>>)
    for (int i = 0; i < 200; i++) s += job(${KIND}, i, i * i * ${N});
    return s;
  });
}

== futures-of-unequal-size
threads: 2
N: 5..20
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const long all = 6000000, first = <<<all / ${N}:::all / 2>>>;
    auto f = async(launch::async, [&] { return job(${KIND}, 1, first); });
    s = job(${KIND}, 2, all - first);
    s += f.get();
    return s;
  });
}

== large-files-come-first
threads: 2
N: 5..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<int> size(100, 5000);
  for (int i = 0; i < ${N}; i++) size[i] = 200000;
  repeat([&] {
    u64 s = 0;
    atomic<int> next{0};
    s += on_threads(2, [&](int id) { u64 s = 0; <<<for (int k = 0; k < 50; k++) { int i = id * 50 + k;:::for (int i; (i = next++) < 100;) {>>> s += job(${KIND}, i, size[i]); } return s; });
    return s;
  });
}

== barrier-with-slow-member
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Barrier b(2);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 8; t++) { s += job(${KIND}, t, <<<id ? 100000 : 900000:::500000>>>); b.wait(); } return s; });
    return s;
  });
}

== heavy-side-alternates
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Barrier b(2);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 8; t++) { s += job(${KIND}, t, <<<(t + id) % 2 ? 50000 : 950000:::500000>>>); b.wait(); } return s; });
    return s;
  });
}

== skewed-hash-partition
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto keys = ints(20000, 1 << 20);
  for (auto &k : keys) if (below(10)) k &= ~1;
  vector<int> part[2];
  for (auto &k : keys) part[<<<k & 1:::k >> 4 & 1>>>].push_back(k);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (auto &k : part[id]) s += job(${KIND}, k, 250); return s; });
    return s;
  });
}

== pipeline-stage-too-slow
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Channel<u64> c(64);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 30; i++) if (id) s += job(${KIND}, c.pop(), <<<170000:::100000>>>); else c.push(job(${KIND}, i, <<<30000:::100000>>>)); return s; });
    return s;
  });
}

== omp-three-chunks-two-threads
also: spin-wait
threads: 2
flags: -fopenmp
flavour: gcc-O2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const int chunks = <<<3:::12>>>;
#pragma omp parallel for num_threads(2) reduction(+ : s)
    for (int c = 0; c < chunks; c++) s += job(${KIND}, c, 7200000 / chunks);
    return s;
  });
}

== omp-sections-unequal
also: spin-wait
threads: 2
flags: -fopenmp
flavour: gcc-O2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
#pragma omp parallel sections num_threads(2) reduction(+ : s)
    {
#pragma omp section
    s += job(${KIND}, 1, <<<500000:::2500000>>>);
#pragma omp section
    s += job(4, 2, <<<4500000:::2500000>>>);
    }
    return s;
  });
}

== mandelbrot-bands
also: dependency-chain, branch-mispredict
threads: 2
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int k = 0; k < 40; k++) { int y = <<<id * 40 + k:::k * 2 + id>>>; for (int x = 0; x < 100; x++) { complex<double> c(x * .01 - .7, y * .02), z; int n = 0; while (n++ < 250 && norm(z) < 4) z = z * z + c; s += n; } } return s; });
    return s;
  });
}

== fair-barrier
threads: 2
N: 1200000..2000000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Barrier b(2);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 4; t++) { s += job(${KIND}, t, ${N}); b.wait(); } return s; });
    return s;
  });
}

== omp-even-loop
threads: 2
flags: -fopenmp
flavour: gcc-O2
N: 1000..4000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s)
    for (int i = 0; i < 2000; i++) s += job(${KIND}, i, ${N});
    return s;
  });
}

== dynamic-uneven-tasks
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto cost = ints(400, 40000);
  repeat([&] {
    u64 s = 0;
    atomic<int> next{0};
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i; (i = next++) < 400;) s += job(${KIND}, i, cost[i]); return s; });
    return s;
  });
}
