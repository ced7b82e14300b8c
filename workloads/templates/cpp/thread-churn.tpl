== thread-per-request
also: context-switches, page-faults
threads: 2
N: 1000..40000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30; i++) { auto serve = [&] { s += job(${KIND}, i, ${N}); }; <<<thread(serve).join():::serve()>>>; }
    return s;
  });
}

== async-per-element
also: context-switches, page-faults, malloc-churn, oversubscription
threads: 2
N: 16..60
N2: 1000..15000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    vector<future<u64>> f;
    for (int i = 0; i < ${N}; i++) f.push_back(async(launch::<<<async:::deferred>>>, [i] { return job(${KIND}, i, ${N2}); }));
    for (auto &x : f) s += x.get();
    return s;
  });
}

== threads-per-time-step
also: context-switches, page-faults
threads: 2
N: 3000..30000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    <<<for (int t = 0; t < 30; t++) s += on_threads(2, [&](int id) { u64 s = 0; s = job(${KIND}, t, ${N}); return s; });:::s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 30; t++) s += job(${KIND}, t, ${N}); return s; });>>>
    return s;
  });
}

== recursive-async
also: context-switches, page-faults, oversubscription, malloc-churn
threads: 2
N: 2000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
u64 solve(int d) { if (!d) return job(${KIND}, d, ${N}); auto left = async(<<<launch::async:::d == 5 ? launch::async : launch::deferred>>>, solve, d - 1); u64 r = solve(d - 1); return r + left.get(); }
void run() {
  repeat([&] {
    u64 s = 0;
    s = solve(5);
    return s;
  });
}

== thread-per-row
also: context-switches, page-faults, oversubscription, scalar-loop
threads: 2
N: 2000..20000
--
void run() {
  vector<vector<float>> img(40, reals<float>(${N}));
  auto shade = [&](int y) { for (auto &p : img[y]) p = p * .5f + .1f; };
  repeat([&] {
    u64 s = 0;
    <<<vector<thread> t; for (int y = 0; y < 40; y++) t.emplace_back(shade, y); for (auto &x : t) x.join():::for (int y = 0; y < 40; y++) shade(y)>>>;
    return s;
  });
}

== discarded-async-future
also: context-switches, page-faults, malloc-churn
threads: 2
N: 2000..50000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  u64 saved = 0;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30; i++) { auto save = [&] { saved += job(${KIND}, i, 3000); }; <<<(void)async(launch::async, save):::save()>>>; s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== pool-built-per-call
also: context-switches, page-faults, oversubscription, lock-contention
threads: 2
N: 2..6
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
u64 run_batch(int n) { atomic<int> next{0}; return on_threads(${N}, [&](int) { u64 t = 0; for (int i; (i = next++) < n;) t += job(${KIND}, i, 4000); return t; }); }
void run() {
  repeat([&] {
    u64 s = 0;
    <<<for (int b = 0; b < 20; b++) s += run_batch(10):::s = run_batch(200)>>>;
    return s;
  });
}

== watchdog-thread-per-call
also: context-switches, page-faults, malloc-churn
threads: 2
N: 5000..60000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 20; i++) { <<<promise<void> done; thread dog([f = done.get_future()] { f.wait_for(1s); });:::>>> s += job(${KIND}, i, ${N}); <<<done.set_value(); dog.join();:::>>> }
    return s;
  });
}

== threads-for-long-tasks
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    thread t([] { KEEP(job(${KIND}, 1, 6000000)); });
    s = job(${KIND}, 2, 6000000);
    t.join();
    return s;
  });
}
