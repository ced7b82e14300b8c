== shared-ptr-by-value
also: call-overhead
--
struct Shape { long w = 3, h = 4; };
NOINLINE long area(<<<shared_ptr<Shape> :::const shared_ptr<Shape> &>>>p) { return p->w * p->h; }
void run() {
  become_threaded(); auto p = make_shared<Shape>();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 8000; i++) { s += area(p); ${WORK(s)}; }
    return s;
  });
}

== range-for-copies-shared-ptr
N: 200..3000
--
void run() {
  become_threaded();
  vector<shared_ptr<int>> v;
  for (int i = 0; i < ${N}; i++) v.push_back(make_shared<int>(i));
  repeat([&] {
    u64 s = 0;
    for (<<<auto :::auto &>>>p : v) { keep(p); s += *p; ${WORK(s)}; }
    return s;
  });
}

== list-walk-with-shared-cursor
also: pointer-chase
N: 200..900
--
struct Node { int v; shared_ptr<Node> next; };
void run() {
  become_threaded();
  shared_ptr<Node> head;
  for (int i = 0; i < ${N}; i++) head = make_shared<Node>(Node{i, head});
  repeat([&] {
    u64 s = 0;
    for (auto n = head<<<:::.get()>>>; n; n = n->next<<<:::.get()>>>) { s += n->v; ${WORK(s)}; }
    return s;
  });
}

== weak-lock-per-use
--
void run() {
  become_threaded();
  auto owner = make_shared<vector<int>>(ints(3000, 99));
  weak_ptr<vector<int>> w = owner;
  repeat([&] {
    u64 s = 0;
    <<<:::auto p = w.lock();>>> for (int i = 0; i < 3000; i++) { <<<auto p = w.lock();:::>>> s += (*p)[i]; ${WORK(s)}; }
    return s;
  });
}

== atomic-statistics
--
void run() {
  <<<atomic<long>:::long>>> items{0}, bytes{0}; auto v = ints(5000, 1500);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { items++; bytes += x; ${WORK(s)}; } s += bytes;
    return s;
  });
}

== lock-in-each-getter
also: call-overhead
T: mutex | recursive_mutex
--
struct Table { mutable ${T} m; vector<int> v = ints(4000, 99); int get(int i) const { <<<lock_guard g(m);:::>>> return v[i]; } };
void run() {
  become_threaded(); Table t;
  repeat([&] {
    u64 s = 0;
    <<<:::lock_guard g(t.m);>>> for (int i = 0; i < 4000; i++) { s += t.get(i); ${WORK(s)}; }
    return s;
  });
}

== shared-lock-per-read
also: call-overhead
--
void run() {
  become_threaded(); shared_mutex m; auto v = ints(3000, 99);
  repeat([&] {
    u64 s = 0;
    <<<:::shared_lock g(m);>>> for (auto &x : v) { <<<shared_lock g(m);:::>>> s += x; ${WORK(s)}; }
    return s;
  });
}

== private-atomic-histogram
--
void run() {
  vector< <<<atomic<int>:::int>>> > h(256); auto px = ints<u8>(9000, 256);
  repeat([&] {
    u64 s = 0;
    for (auto &p : px) <<<h[p].fetch_add(1, memory_order_relaxed):::h[p]++>>>;
    s = h[3];
    return s;
  });
}

== cas-add-of-double
also: dependency-chain
--
void run() {
  auto v = reals(4000); atomic<double> total{0};
  repeat([&] {
    u64 s = 0;
    <<<for (auto &x : v) { double old = total; while (!total.compare_exchange_weak(old, old + x)) {} ${WORK(s)}; }:::double t = 0; for (auto &x : v) { t += x; ${WORK(s)}; } total = t;>>>
    return s;
  });
}

== sequential-progress-store
--
void run() {
  atomic<int> progress{0}; auto v = ints(6000, 99);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) { s += v[i]; progress.store(i<<<:::, memory_order_relaxed>>>); ${WORK(s)}; }
    return s;
  });
}

== own-lock-per-worker
threads: 2
--
struct alignas(128) Shard { mutex m; long n = 0; };
void run() {
  Shard shards[2];
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; <<<:::lock_guard g(shards[id].m);>>> for (int i = 0; i < 150000; i++) { <<<lock_guard g(shards[id].m);:::>>> shards[id].n += i; keep(shards[id].n); } return s; });
    return s;
  });
}

== intrusive-handle-copies
--
struct Object { atomic<int> refs{1}; int v = 4; };
struct Handle { Object *o; Handle(Object *p) : o(p) { o->refs++; } Handle(const Handle &h) : Handle(h.o) {} ~Handle() { o->refs--; } };
void run() {
  Object o; vector<Handle> v(2000, &o);
  repeat([&] {
    u64 s = 0;
    s = count_if(v.begin(), v.end(), [](<<<Handle :::const Handle &>>>h) { return h.o->v > 3; });
    return s;
  });
}

== pointer-cast-per-item
--
struct Base { virtual ~Base() = default; };
struct Body : Base { int mass = 2; };
void run() {
  become_threaded();
  vector<shared_ptr<Base>> v;
  for (int i = 0; i < 1000; i++) v.push_back(make_shared<Body>());
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { s += <<<static_pointer_cast<Body>(p):::static_cast<Body *>(p.get())>>>->mass; ${WORK(s)}; }
    return s;
  });
}

== flag-lock-around-push
--
void run() {
  atomic_flag busy = ATOMIC_FLAG_INIT; vector<int> out;
  repeat([&] {
    u64 s = 0;
    out.clear();
    for (int i = 0; i < 5000; i++) { <<<while (busy.test_and_set()) {}:::>>> out.push_back(i); <<<busy.clear();:::>>> ${WORK(s)}; }
    return s;
  });
}

== sort-takes-shared-ptrs
also: branch-mispredict
--
void run() {
  become_threaded();
  vector<shared_ptr<int>> v;
  for (int i = 0; i < 200; i++) v.push_back(make_shared<int>(below(9999)));
  repeat([&] {
    u64 s = 0;
    auto c = v;
    sort(c.begin(), c.end(), [](<<<auto a, auto b:::auto &a, auto &b>>>) { return *a < *b; });
    s = *c[0];
    return s;
  });
}

== lock-per-batch
N: 500..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  become_threaded(); mutex m;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { lock_guard g(m); s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== relaxed-flag-checked
N: 10..80
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  atomic<bool> stop{false};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000 && !stop.load(); i++) s += job(${KIND}, i, ${N});
    return s;
  });
}

== shared-ptr-only-dereferenced
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  become_threaded(); auto p = make_shared<vector<int>>(ints(2000, 99));
  repeat([&] {
    u64 s = 0;
    auto mine = p;
    for (int i = 0; i < 2000; i++) s += job(${KIND}, (*mine)[i], 20);
    return s;
  });
}
