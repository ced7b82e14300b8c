== deadline-checked-per-item
N: 4..100
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto end = chrono::steady_clock::now() + 24h;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4096; i++) { if (<<<:::i % 512 == 0 &&>>> chrono::steady_clock::now() > end) break; s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== scoped-timer-in-small-function
N: 8..200
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Timer { long &total; chrono::system_clock::time_point from = chrono::system_clock::now(); ~Timer() { total += (chrono::system_clock::now() - from).count(); } };
void run() {
  long spent = 0;
  repeat([&] {
    u64 s = 0;
    <<<:::Timer t{spent};>>> for (int i = 0; i < 2000; i++) { <<<Timer t{spent};:::>>> s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== long-double-vectors
also: scalar-loop, dependency-chain
N: 500..2000
--
using T = <<<long double:::double>>>;
void run() {
  auto a = reals<T>(${N}), b = a;
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < a.size(); i++) b[i] = a[i] * a[i] + T(.5);
    keep(b);
    return s;
  });
}

== long-double-mandelbrot
also: dependency-chain, branch-mispredict
--
using T = <<<long double:::double>>>;
void run() {
  repeat([&] {
    u64 s = 0;
    for (int p = 0; p < 200; p++) { complex<T> c(p * T(.001) - T(.4), T(.2)), z; int n = 0; while (n++ < 40 && norm(z) < 4) z = z * z + c; s += n; }
    return s;
  });
}

== rounding-mode-per-value
also: math-library
--
void run() {
  auto v = reals(1500);
  repeat([&] {
    u64 s = 0;
    <<<:::fesetround(FE_DOWNWARD);>>> for (auto &x : v) { <<<fesetround(FE_DOWNWARD);:::>>> s += lrint(x * 99); <<<fesetround(FE_TONEAREST);:::>>> } <<<:::fesetround(FE_TONEAREST);>>>
    return s;
  });
}

== overflow-flag-per-value
also: math-library
--
void run() {
  auto v = reals(1500);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<feclearexcept(FE_ALL_EXCEPT);:::>>> double y = x * 1e300; keep(y); s += <<<fetestexcept(FE_OVERFLOW):::isinf(y)>>>; ${WORK(s)}; }
    return s;
  });
}

== timestamp-on-each-event
--
struct Event { chrono::high_resolution_clock::time_point at; int id; };
void run() {
  vector<Event> log(2000);
  repeat([&] {
    u64 s = 0;
    auto now = chrono::high_resolution_clock::now();
    for (int i = 0; i < 2000; i++) { log[i] = {<<<chrono::high_resolution_clock::now():::now>>>, i}; ${WORK(s)}; }
    return s;
  });
}

== clock-per-frame
N: 3000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int f = 0; f < 20; f++) s += chrono::steady_clock::now().time_since_epoch().count() + job(${KIND}, f, ${N});
    return s;
  });
}
