== function-per-pixel
also: scalar-loop
N: 5000..60000
--
template <class Op> NOINLINE void each(vector<u8> &px, Op op) { for (auto &p : px) p = op(p); }
void run() {
  auto px = ints<u8>(${N}, 256);
  repeat([&] {
    u64 s = 0;
    auto invert = [](u8 p) -> u8 { return 255 - p; };
    each(px, <<<function<u8(u8)>(invert):::invert>>>);
    return s;
  });
}

== virtual-element-access
also: scalar-loop
--
struct Array { virtual int at(int) const = 0; virtual ~Array() = default; };
struct Dense final : Array { vector<int> v = ints(8000, 99); int at(int i) const override { return v[i]; } };
struct Zeros : Array { int at(int) const override { return 0; } };
NOINLINE long total(const <<<Array:::Dense>>> &a) { long s = 0; for (int i = 0; i < 8000; i++) { s += a.at(i); ${WORK(s)}; } return s; }
void run() {
  Dense d;
  repeat([&] {
    u64 s = 0;
    s = total(d);
    return s;
  });
}

== getters-in-another-file
also: scalar-loop
N: 1000..9000
--
struct Point { int px, py; <<<NOINLINE:::>>> int x() const { return px; } <<<NOINLINE:::>>> int y() const { return py; } };
void run() {
  vector<Point> v(${N}, {3, 4});
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { s += p.x() * p.y(); ${WORK(s)}; }
    return s;
  });
}

== vector-operators-out-of-line
also: store-forwarding, scalar-loop
N: 500..4000
--
struct Vec { float x, y, z; };
<<<NOINLINE:::inline>>> Vec operator+(const Vec &a, const Vec &b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
<<<NOINLINE:::inline>>> Vec operator*(const Vec &a, float k) { return {a.x * k, a.y * k, a.z * k}; }
void run() {
  vector<Vec> p(${N}), v(p.size(), {1, 2, 3});
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < p.size(); i++) p[i] = p[i] + v[i] * .1f;
    return s;
  });
}

== sort-with-function-comparator
also: branch-mispredict
N: 200..600
--
void run() {
  auto v = ints(${N}, 9999); sort(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    auto c = v;
    auto less = [](int a, int b) { return a < b; };
    sort(c.begin(), c.end(), <<<function<bool(int, int)>(less):::less>>>);
    s = c[1];
    return s;
  });
}

== dynamic-cast-for-kind
--
struct Node { int kind = 0; virtual ~Node() = default; };
struct Unit : Node {};
struct Tank : Unit { Tank() { kind = 1; } };
void run() {
  vector<unique_ptr<Node>> v;
  for (int i = 0; i < 2000; i++) v.emplace_back(i & 1 ? new Tank : new Unit);
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { s += <<<dynamic_cast<Tank *>(p.get()) != nullptr:::p->kind == 1>>>; ${WORK(s)}; }
    return s;
  });
}

== toupper-through-locale
also: scalar-loop
N: 2000..20000
--
void run() {
  string text = paragraphs(${N}), out = text; locale here;
  repeat([&] {
    u64 s = 0;
    transform(text.begin(), text.end(), out.begin(), [&](char c) { return <<<toupper(c, here):::char(c >= 'a' ? c - 32 : c)>>>; });
    keep(out);
    return s;
  });
}

== layers-of-decorators
N: 2..6
--
struct Sink { virtual void put(int) = 0; };
struct Sum : Sink { long n = 0; void put(int x) override { n += x; } };
struct Offset : Sink { Sink *next; int calls = 0; void put(int x) override { next->put(x + 1); calls++; } };
void run() {
  Sum sum;
  vector<Offset> chain(${N});
  Sink *head = &sum;
  for (auto &c : chain) { c.next = head; head = &c; }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { <<<head->put(i):::sum.n += i + chain.size()>>>; ${WORK(s)}; } s += sum.n;
    return s;
  });
}

== iterator-interface
N: 3000..20000
--
struct Cursor { const int *at, *end; <<<NOINLINE:::>>> bool has_next() const { return at != end; } <<<NOINLINE:::>>> int next() { return *at++; } };
void run() {
  auto v = ints(${N}, 99);
  repeat([&] {
    u64 s = 0;
    for (Cursor c{v.data(), v.data() + v.size()}; c.has_next();) { s += c.next(); ${WORK(s)}; }
    return s;
  });
}

== integrand-as-function
also: dependency-chain
N: 4000..40000
--
template <class Fn> NOINLINE double integrate(Fn f, int n) { double a = 0, b = 0; for (int i = 0; i < n; i += 2) { a += f(i * 1e-4); b += f(i * 1e-4 + 1e-4); } return a + b; }
void run() {
  repeat([&] {
    u64 s = 0;
    auto f = [](double x) { return x * x; };
    s = bits(integrate(<<<function<double(double)>(f):::f>>>, ${N}));
    return s;
  });
}

== matrix-operator-out-of-line
also: scalar-loop
N: 20..90
--
struct Matrix { int n = ${N}; vector<float> d = reals<float>(n * n); <<<NOINLINE:::>>> float &operator()(int r, int c) { return d[r * n + c]; } };
void run() {
  Matrix a, b = a, c = a;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < a.n; i++) for (int j = 0; j < a.n; j++) c(i, j) = a(i, j) + b(i, j);
    return s;
  });
}

== callback-per-block
N: 100..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  function<u64(u64)> f = [](u64 x) { return job(${KIND}, x, ${N}); };
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) s += f(i);
    return s;
  });
}

== templates-all-inlined
--
template <class Fn> auto twice(Fn f) { return [f](u32 x) { return f(f(x)); }; }
void run() {
  auto v = ints<u32>(4096, 9999);
  repeat([&] {
    u64 s = 0;
    auto f = twice([](u32 x) { return x ^ x >> 3; });
    u32 *p = v.data();
    for (int i = 0; i < 4096; i++) p[i] = f(p[i]) + 1;
    return s;
  });
}
