== ring-index-modulo
also: dependency-chain
N: 6..10
--
struct Ring { vector<int> slot = vector<int>(1 << ${N}); size_t at = 0; void push(int x) { slot[at] = x; at = (at + 1) <<<% slot.size():::& (slot.size() - 1)>>>; } };
void run() {
  Ring r;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 5000; i++) { r.push(i); ${WORK(s)}; }
    return s;
  });
}

== modulus-not-const
also: dependency-chain
--
<<<:::const>>> long modulus = 1000000007;
void run() {
  auto v = ints<long>(4000, 1 << 30); keep(modulus);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3999; i++) { s += v[i] * v[i + 1] % modulus; ${WORK(s)}; }
    return s;
  });
}

== normalise-by-transform
also: scalar-loop
N: 1000..4000
--
void run() {
  auto v = reals(${N}), out = v; double total = 7 + unit();
  repeat([&] {
    u64 s = 0;
    transform(v.begin(), v.end(), out.begin(), [<<<total:::k = 1 / total>>>](double x) { return <<<x / total:::x * k>>>; });
    return s;
  });
}

== row-and-column-from-index
N: 30..200
--
void run() {
  size_t w = ${N}, h = 60; auto g = ints(w * h, 9);
  repeat([&] {
    u64 s = 0;
    <<<for (size_t i = 0; i < g.size(); i++) { size_t y = i / w, x = i % w;:::for (size_t y = 0, i = 0; y < h; y++) for (size_t x = 0; x < w; x++, i++) {>>> s += g[i] * (x ^ y); }
    return s;
  });
}

== trial-division-in-long
also: branch-mispredict
--
using T = <<<u64:::u32>>>;
bool prime(T n) { for (T d = 3; <<<d <= n / d:::d * d <= n>>>; d += 2) if (n % d == 0) return false; return true; }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) s += prime(1000001 + 2 * i);
    return s;
  });
}

== fractions-reduced-each-step
also: branch-mispredict, dependency-chain
--
void run() {
  auto v = ints<long>(1000, 1 << 20);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { long a = x + 1, b = 832040; <<<while (b) a = exchange(b, a % b):::a = gcd(a, b)>>>; s += a; }
    return s;
  });
}

== dice-by-remainder
N: 6..1000
--
void run() {
  u64 sides = ${N}, n = 0;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) { u64 r = scramble(++n); s += <<<r % sides:::(r >> 32) * sides >> 32>>>; ${WORK(s)}; }
    return s;
  });
}

== digits-in-any-base
also: dependency-chain
--
template <class Base> int digit_sum(u64 x, Base base) { int t = 0; for (; x; x /= base) t += x % base; return t; }
void run() {
  u64 base = 10;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 800; i++) s += digit_sum(123456789012 + i, <<<base:::integral_constant<u64, 10>()>>>);
    return s;
  });
}

== perspective-divide
also: scalar-loop
--
struct Vec { double x, y, z, w; };
void run() {
  vector<Vec> v(1000, {1, 2, 3, 4}), out = v;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { auto p = v[i]; <<<out[i] = {p.x / p.w, p.y / p.w, p.z / p.w, 1 / p.w}:::double k = 1 / p.w; out[i] = {p.x * k, p.y * k, p.z * k, k}>>>; }
    return s;
  });
}

== constant-divisor
--
void run() {
  auto v = ints<u32>(4000, 1 << 30);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { s += chrono::duration_cast<chrono::minutes>(chrono::seconds(x)).count(); ${WORK(s)}; }
    return s;
  });
}
