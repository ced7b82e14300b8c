== accumulate-doubles
also: scalar-loop
T: float | double
N: 2000..30000
--
void run() {
  auto v = reals<${T}>(${N});
  repeat([&] {
    u64 s = 0;
    s = bits(<<<accumulate:::reduce>>>(v.begin(), v.end(), 0.0));
    return s;
  });
}

== inner-product
also: scalar-loop
N: 1000..8000
--
void run() {
  auto a = reals<float>(${N}), b = a;
  repeat([&] {
    u64 s = 0;
    s = bits(<<<inner_product:::transform_reduce>>>(a.begin(), a.end(), b.begin(), 0.f));
    return s;
  });
}

== fnv-over-string
N: 500..5000
--
void run() {
  string t = paragraphs(${N} * 8);
  repeat([&] {
    u64 s = 0;
    <<<for (u8 c : t) s = (s ^ c) * 1099511628211:::array<u64, 4> h{}; for (size_t i = 0; i < t.size(); i += 4) { h[0] = (h[0] ^ t[i]) * 1099511628211; h[1] = (h[1] ^ t[i + 1]) * 1099511628211; h[2] = (h[2] ^ t[i + 2]) * 1099511628211; h[3] = (h[3] ^ t[i + 3]) * 1099511628211; } for (auto &x : h) s += x>>>;
    return s;
  });
}

== polynomial-class
also: scalar-loop
N: 100..400
--
struct Polynomial { vector<double> c = reals(${N}); };
void run() {
  Polynomial p; auto x = reals(64), y = x;
  repeat([&] {
    u64 s = 0;
    fill(y.begin(), y.end(), 0);
    <<<for (int i = 0; i < 64; i++) for (double c : p.c):::for (double c : p.c) for (int i = 0; i < 64; i++)>>> y[i] = y[i] * x[i] + c;
    keep(y);
    return s;
  });
}

== running-statistics
also: division
N: 2000..20000
--
struct Stats { double mean = 0, n = 0; void add(double x) { <<<mean += (x - mean) * .01:::mean += x * .01>>>; n++; } };
void run() {
  auto v = reals(${N});
  repeat([&] {
    u64 s = 0;
    Stats t; for (auto &x : v) t.add(x); s = bits(t.mean);
    return s;
  });
}

== one-engine-stream
--
void run() {
  minstd_rand g[4];
  repeat([&] {
    u64 s = 0;
    auto a = g[0], b = g[1], c = g[2], d = g[3];
    for (int i = 0; i < 3000; i++) { s += a(); s += <<<a:::b>>>(); s += <<<a:::c>>>(); s += <<<a:::d>>>(); } g[0] = a;
    g[1] = b;
    g[2] = c;
    g[3] = d;
    return s;
  });
}

== complex-phasor-product
also: scalar-loop
--
void run() {
  vector<complex<double>> z(4000, polar(1., .1));
  repeat([&] {
    u64 s = 0;
    complex<double> p[4] = {1, 1, 1, 1};
    for (int i = 0; i < 4000; i += 4) { p[0] *= z[i]; p[<<<0:::1>>>] *= z[i + 1]; p[<<<0:::2>>>] *= z[i + 2]; p[<<<0:::3>>>] *= z[i + 3]; } s = bits((p[0] + p[1] + p[2] + p[3]).real());
    return s;
  });
}

== sum-through-reference
also: scalar-loop
N: 2000..20000
--
NOINLINE void add_all(const vector<double> &v, double &total) { <<<for (auto &x : v) total += x:::total += reduce(v.begin(), v.end())>>>; }
void run() {
  auto v = reals(${N}); double total = 0;
  repeat([&] {
    u64 s = 0;
    add_all(v, total);
    return s;
  });
}

== filters-in-turn
also: scalar-loop
--
struct OnePole { float y = 0; float operator()(float x) { return y = y * .9f + x; } };
void run() {
  auto x = reals<float>(2000); array<OnePole, 8> bank;
  repeat([&] {
    u64 s = 0;
    auto b = bank;
    <<<for (auto &f : b) for (float v : x):::for (float v : x) for (auto &f : b)>>> f(v);
    bank = b;
    return s;
  });
}

== integer-accumulate
--
void run() {
  auto v = ints<u32>(4096, 999);
  repeat([&] {
    u64 s = 0;
    s = accumulate(v.data(), v.data() + 4096, 0u);
    return s;
  });
}
