== channel-of-one
also: lock-contention
threads: 2
N: 300..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Channel<int> c(<<<1:::512>>>);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 400; i++) if (id) s += job(${KIND}, c.pop(), ${N}); else c.push(job(${KIND}, i, 1000)); return s; });
    return s;
  });
}

== request-and-reply
also: lock-contention, thread-imbalance
threads: 2
N: 1000..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Channel<int> ask(4), answer(4);
    const int batch = <<<1:::100>>>;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 200 / batch; i++) if (id) answer.push(job(${KIND}, ask.pop(), batch * ${N})); else { ask.push(i); s += answer.pop(); } return s; });
    return s;
  });
}

== turns-by-condition-variable
also: lock-contention, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    mutex m;
    condition_variable c;
    int turn = 0;
    const int batch = <<<1:::75>>>;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 150 / batch; i++) { unique_lock g(m); c.wait(g, [&] { return turn == id; }); s += job(${KIND}, i, batch * 2000); turn = 1 - id; c.notify_one(); } return s; });
    return s;
  });
}

== pool-task-awaited-at-once
also: malloc-churn, lock-contention, thread-imbalance, atomic-churn
threads: 2
N: 500..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  Channel<packaged_task<u64()>> tasks(64);
  thread([&] { for (;;) tasks.pop()(); }).detach();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { packaged_task<u64()> t([i] { return job(${KIND}, i, ${N}); }); auto f = t.get_future(); <<<tasks.push(move(t)):::t()>>>; s += f.get(); }
    return s;
  });
}

== barrier-each-tiny-step
also: lock-contention
threads: 2
N: 1000..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Barrier b(2);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int t = 0; t < 300; t++) { s += job(${KIND}, t, ${N}); <<<:::if (t % 150 == 0)>>> b.wait(); } return s; });
    return s;
  });
}

== short-sleep-per-item
N: 3000..60000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 40; i++) { s += job(${KIND}, i, ${N}); <<<this_thread::sleep_for(1us);:::>>> }
    return s;
  });
}

== three-stage-pipeline
also: lock-contention, oversubscription
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Channel<int> a(2), b(2);
    const int batch = <<<1:::50>>>;
    s += on_threads(3, [&](int id) { u64 s = 0; for (int i = 0; i < 200 / batch; i++) { int x = job(${KIND}, id == 0 ? i : id == 1 ? a.pop() : b.pop(), batch * 1500); if (id < 2) (id ? b : a).push(x); } return s; });
    return s;
  });
}

== promise-per-item
also: malloc-churn, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    const int n = <<<150:::2>>>;
    vector<promise<int>> go(n), done(n);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < n; i++) if (id) done[i].set_value(job(${KIND}, go[i].get_future().get(), 600000 / n)); else { go[i].set_value(i); s += done[i].get_future().get(); } return s; });
    return s;
  });
}

== notify-all-wakes-everyone
also: lock-contention, oversubscription, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    mutex m;
    condition_variable c;
    int turn = 0;
    const int n = <<<6:::1>>>;
    s += on_threads(n, [&](int id) { u64 s = 0; for (int i = id; i < 120; i += n) { unique_lock g(m); c.wait(g, [&] { return turn == i; }); s += job(${KIND}, i, 4000); turn++; c.notify_all(); } return s; });
    return s;
  });
}

== large-batches-handed-over
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    Channel<int> c(16);
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 40; i++) if (id) s += job(${KIND}, c.pop(), 150000); else c.push(job(${KIND}, i, 150000)); return s; });
    return s;
  });
}
