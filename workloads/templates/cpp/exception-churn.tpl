== stoi-on-bad-fields
also: malloc-churn, text-conversion
N: 2..12
--
void run() {
  vector<string> f;
  for (int i = 0; i < 200; i++) f.push_back(i % ${N} ? "4711" : "n/a");
  repeat([&] {
    u64 s = 0;
    for (auto &t : f) { int x = 0; <<<try { x = stoi(t); } catch (const invalid_argument &) {}:::from_chars(t.data(), t.data() + t.size(), x)>>>; s += x; ${WORK(s)}; }
    return s;
  });
}

== map-at-for-missing
T: map | unordered_map
--
void run() {
  ${T}<int, int> m; for (int i = 0; i < 100; i++) m[i * 2] = i;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { <<<try { s += m.at(i); } catch (const out_of_range &) { s++; }:::auto it = m.find(i); s += it == m.end() ? 1 : it->second>>>; ${WORK(s)}; }
    return s;
  });
}

== vector-at-as-border-check
also: text-conversion, malloc-churn
N: 10..60
--
void run() {
  const int n = ${N}; vector<vector<int>> g(n, vector<int>(n, 1));
  repeat([&] {
    u64 s = 0;
    for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) { <<<try { s += g.at(y + 1).at(x + 1); } catch (exception &) {}:::if (y + 1 < n && x + 1 < n) s += g[y + 1][x + 1]>>>; }
    return s;
  });
}

== throw-to-leave-recursion
N: 3..20
--
NOINLINE bool descend(int d, int x) { if (!d) <<<throw x:::return true>>>; bool r = descend(d - 1, x + d); keep(r); return r; }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 60; i++) { try { s += descend(${N}, i); } catch (int x) { s += x; } ${WORK(s)}; }
    return s;
  });
}

== end-of-iteration-thrown
N: 5..300
--
struct Done {};
struct Range { int at, end; NOINLINE int next() { if (at == end) <<<throw Done():::return -1>>>; return at++; } };
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { Range r{0, ${N}}; try { for (int x; (x = r.next()) >= 0;) s += x; } catch (Done) {} }
    return s;
  });
}

== validation-with-message
also: malloc-churn
--
NOINLINE bool check(int age) { if (age > 80) <<<throw runtime_error("age out of range: " + to_string(age)):::return false>>>; return true; }
void run() {
  auto v = ints(300, 100);
  repeat([&] {
    u64 s = 0;
    for (auto &a : v) { try { s += check(a); } catch (const exception &e) { s += e.what()[0]; } ${WORK(s)}; }
    return s;
  });
}

== variant-get-by-trial
--
void run() {
  vector<variant<int, double, string>> v;
  for (int i = 0; i < 200; i++) if (i % 3) v.emplace_back(i); else v.emplace_back(.5);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<try { s += get<int>(x); } catch (const bad_variant_access &) { s++; }:::auto p = get_if<int>(&x); s += p ? *p : 1>>>; ${WORK(s)}; }
    return s;
  });
}

== any-cast-by-trial
--
void run() {
  vector<any> v;
  for (int i = 0; i < 200; i++) v.push_back(i % 4 ? any(i) : any(1.f));
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<try { s += any_cast<int>(x); } catch (const bad_any_cast &) {}:::if (auto p = any_cast<int>(&x)) s += *p>>>; ${WORK(s)}; }
    return s;
  });
}

== reference-dynamic-cast
also: call-overhead
--
struct Base { virtual ~Base() = default; };
struct Leaf : Base { int n = 2; };
void run() {
  vector<unique_ptr<Base>> v;
  for (int i = 0; i < 200; i++) v.emplace_back(i & 1 ? new Base : new Leaf);
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { <<<try { s += dynamic_cast<Leaf &>(*p).n; } catch (bad_cast &) {}:::if (auto l = dynamic_cast<Leaf *>(p.get())) s += l->n>>>; ${WORK(s)}; }
    return s;
  });
}

== optional-value-unchecked
N: 3..30
--
void run() {
  vector<optional<int>> v(400);
  for (int i = 0; i < 400; i++) if (i % ${N}) v[i] = i;
  repeat([&] {
    u64 s = 0;
    for (auto &o : v) { <<<try { s += o.value(); } catch (...) { s += 7; }:::s += o.value_or(7)>>>; ${WORK(s)}; }
    return s;
  });
}

== rethrown-through-layers
also: malloc-churn
N: 2..6
--
NOINLINE int layer(int d) { string context(24, 'x'); keep(context); if (!d) <<<throw logic_error("busy"):::return -1>>>; try { return layer(d - 1); } catch (const logic_error &) { throw; } }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30; i++) { try { s += layer(${N}); } catch (exception &) { s++; } ${WORK(s)}; }
    return s;
  });
}

== interpreter-return-thrown
N: 50..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Return { long value; };
struct Statement { virtual long run(long) = 0; virtual ~Statement() = default; };
struct Leave : Statement { long run(long x) override { <<<throw Return{x + 1}:::return x + 1>>>; } };
void run() {
  unique_ptr<Statement> body = make_unique<Leave>();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 150; i++) { try { s += body->run(i); } catch (Return &r) { s += r.value; } s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== failed-promises
also: malloc-churn, atomic-churn
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { promise<int> p; auto f = p.get_future(); <<<p.set_exception(make_exception_ptr(range_error("none"))):::p.set_value(-1)>>>; try { s += f.get(); } catch (range_error &) {} ${WORK(s)}; }
    return s;
  });
}

== workers-throw-per-item
also: lock-contention
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
NOINLINE int parse(int x) { if (x % 3 == 0) <<<throw domain_error("bad"):::return 0>>>; return x; }
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; for (int i = 0; i < 2000; i++) { try { s += parse(i); } catch (domain_error &) {} s += job(${KIND}, i, 200); } return s; });
    return s;
  });
}

== try-that-never-throws
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto v = ints(1000, 99);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) try { s += job(${KIND}, v.at(i), 40); } catch (const out_of_range &) { s = 0; }
    return s;
  });
}

== one-error-per-batch
N: 80..300
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    try { for (int i = 0; i < 3000; i++) { s += job(${KIND}, i, ${N}); if (i == 2990) throw runtime_error("short file"); } } catch (exception &) { s++; }
    return s;
  });
}
