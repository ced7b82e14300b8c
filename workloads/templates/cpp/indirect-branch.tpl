== shapes-in-random-order
also: call-overhead
N: 8000..30000
--
struct Shape { virtual ~Shape() = default; virtual float area() const = 0; float a = 2; };
template <int K> struct Polygon : Shape { float area() const override { return a * a * K; } };
void run() {
  auto kind = ints(${N}, 3);
  <<<:::sort(kind.begin(), kind.end());>>> vector<unique_ptr<Shape>> v;
  for (auto &k : kind) v.emplace_back(k == 0 ? (Shape *)new Polygon<3> : k == 1 ? (Shape *)new Polygon<4> : new Polygon<6>);
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { s += int(p->area()); ${WORK(s)}; }
    return s;
  });
}

== visit-mixed-variants
also: branch-mispredict
--
template <int K> struct Event { int v = K; };
template <int K> NOINLINE int on(Event<K> e) { return e.v * K + K; }
using Any = variant<Event<1>, Event<2>, Event<3>, Event<4>, Event<5>, Event<6>>;
void run() {
  Any kinds[] = {Event<1>(), Event<2>(), Event<3>(), Event<4>(), Event<5>(), Event<6>()};
  auto k = ints(20000, 6);
  <<<:::sort(k.begin(), k.end());>>> vector<Any> v;
  for (auto &i : k) v.push_back(kinds[i]);
  repeat([&] {
    u64 s = 0;
    for (auto &e : v) { s += visit([](auto x) { return on(x); }, e); ${WORK(s)}; }
    return s;
  });
}

== handlers-in-function-table
also: call-overhead
N: 10000..50000
--
void run() {
  vector<function<long(long)>> on{[](long x) { return x + 1; }, [](long x) { return x * 3; }, [](long x) { return x ^ 9; }, [](long x) { return x >> 1; }};
  auto k = ints<u8>(${N}, 4);
  <<<:::sort(k.begin(), k.end());>>>
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < k.size(); i++) { s += on[k[i]](i); ${WORK(s)}; }
    return s;
  });
}

== member-pointers-by-opcode
also: call-overhead
--
struct Cpu { long a = 1, b = 2; void add() { a += b; } void swap() { std::swap(a, b); } void shift() { a >>= 1; } void flip() { b = ~b; } };
void run() {
  void (Cpu::*ops[])() = {&Cpu::add, &Cpu::swap, &Cpu::shift, &Cpu::flip};
  auto code = ints<u8>(30000, 4);
  <<<:::for (int i = 0; i < 30000; i++) code[i] = code[i % 16];>>> Cpu cpu;
  repeat([&] {
    u64 s = 0;
    for (auto &op : code) (cpu.*ops[op])(); s = cpu.a;
    return s;
  });
}

== switch-over-token-kinds
also: branch-mispredict
N: 15000..60000
--
enum class Kind : u8 { Name, Number, Open, Close, Comma, Text, Space };
void run() {
  auto v = ints<Kind>(${N}, 7);
  <<<:::sort(v.begin(), v.end());>>> long depth = 0, names = 0;
  repeat([&] {
    u64 s = 0;
    for (auto &k : v) switch (k) { case Kind::Name: names++; break; case Kind::Number: s += 3; break; case Kind::Open: depth++; break; case Kind::Close: depth -= 2; break; case Kind::Comma: s ^= depth; break; case Kind::Text: s += names; break; case Kind::Space: s >>= 1; }
    return s;
  });
}

== double-dispatch-visitor
also: call-overhead
--
struct Visitor { virtual void text(int) = 0; virtual void image(int) = 0; };
struct Sizer : Visitor { long n = 0; void text(int x) override { n += x; } void image(int x) override { n += x * x; } };
struct Part { virtual ~Part() = default; virtual void accept(Visitor &) = 0; };
struct Text : Part { void accept(Visitor &v) override { v.text(3); } };
struct Image : Part { void accept(Visitor &v) override { v.image(5); } };
void run() {
  auto k = ints(20000, 2);
  <<<:::sort(k.begin(), k.end());>>> vector<shared_ptr<Part>> doc;
  for (auto &i : k) if (i) doc.push_back(make_shared<Text>()); else doc.push_back(make_shared<Image>());
  Sizer z;
  repeat([&] {
    u64 s = 0;
    for (auto &p : doc) { p->accept(z); ${WORK(s)}; } s += z.n;
    return s;
  });
}

== particles-with-behaviour-pointers
also: call-overhead
N: 9000..40000
--
struct Particle { float x, v; void (*update)(Particle &); };
void run() {
  void (*how[])(Particle &) = {[](Particle &p) { p.x += p.v; }, [](Particle &p) { p.v = -p.v; }, [](Particle &p) { p.x = 0; }};
  vector<Particle> v;
  for (int i = 0; i < ${N}; i++) v.push_back({0, 1, how[below(3)]});
  <<<:::sort(v.begin(), v.end(), [](auto &a, auto &b) { return a.update < b.update; });>>>
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { p.update(p); ${WORK(s)}; }
    return s;
  });
}

== virtual-tariff-or-table
also: call-overhead
--
struct Tariff { virtual int price(int) const = 0; };
template <int R> struct Flat : Tariff { int price(int n) const override { return n * R; } };
void run() {
  Flat<2> a;
  Flat<5> b;
  Flat<7> c;
  Flat<11> d;
  const Tariff *t[] = {&a, &b, &c, &d};
  int rate[] = {2, 5, 7, 11};
  auto k = ints<u8>(25000, 4);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 25000; i++) { s += <<<t[k[i]]->price(i):::rate[k[i]] * i>>>; ${WORK(s)}; }
    return s;
  });
}

== expression-trees-evaluated
also: call-overhead, pointer-chase
--
struct Expr { virtual long eval() const { return 1; } Expr *l, *r; };
struct Add : Expr { long eval() const override { return l->eval() + r->eval(); } };
struct Xor : Expr { long eval() const override { return l->eval() ^ r->eval(); } };
struct Sub : Expr { long eval() const override { return l->eval() - r->eval(); } };
Expr *grow(int d) { if (!d) return new Expr; int k = <<<below(3):::d % 3>>>; Expr *e = k == 0 ? (Expr *)new Add : k == 1 ? (Expr *)new Xor : new Sub; e->l = grow(d - 1); e->r = grow(d - 1); return e; }
void run() {
  Expr *root = grow(14);
  repeat([&] {
    u64 s = 0;
    s = root->eval();
    return s;
  });
}

== one-dynamic-type
N: 50..300
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Filter { virtual ~Filter() = default; virtual u64 apply(u64) = 0; };
struct Blur : Filter { u64 apply(u64 x) override { return job(${KIND}, x, ${N}); } };
void run() {
  vector<unique_ptr<Filter>> v;
  for (int i = 0; i < 500; i++) v.emplace_back(new Blur);
  repeat([&] {
    u64 s = 0;
    for (auto &f : v) s += f->apply(s);
    return s;
  });
}

== random-targets-with-long-bodies
--
void run() {
  function<u64(u64)> task[] = {[](u64 x) { return job(0, x, 600); }, [](u64 x) { return job(2, x, 700); }, [](u64 x) { return job(4, x, 500); }};
  auto k = ints(3000, 3);
  repeat([&] {
    u64 s = 0;
    for (auto &i : k) s += task[i](i);
    return s;
  });
}
