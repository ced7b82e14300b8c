== chained-transforms
also: scalar-loop
N: 11000000..14000000
--
void run() {
  vector<float> v(${N}, 1);
  repeat([&] {
    u64 s = 0;
    const size_t block = <<<v.size():::4096>>>;
    for (size_t at = 0; at + block <= v.size(); at += block) { auto a = v.begin() + at, b = a + block; transform(a, b, a, [](float x) { return x * .5f; }); transform(a, b, a, [](float x) { return x + 1; }); }
    return s;
  });
}

== wide-flags-summed
also: scalar-loop
N: 6000000..9000000
--
void run() {
  vector< <<<long:::u8>>> > flags(${N} & ~63, 1);
  repeat([&] {
    u64 s = 0;
    u32 n = 0;
    for (size_t i = 0; i < flags.size(); i += 64) for (int k = 0; k < 64; k++) n += flags[i + k];
    s = n;
    return s;
  });
}

== triad-in-double
also: scalar-loop
--
using T = <<<double:::float>>>;
void run() {
  const int n = 3 << 20; vector<T> a(n), b(n, 1), c(n, 2);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < n; i++) a[i] = b[i] + 3 * c[i];
    return s;
  });
}

== valarray-statement-per-pass
also: scalar-loop
N: 3000000..4000000
--
void run() {
  valarray<double> a(1., ${N}), b = a;
  repeat([&] {
    u64 s = 0;
    <<<a += b; a *= .5; a -= b:::a = (a + b) * .5 - b>>>;
    return s;
  });
}

== several-scans-of-text
--
void run() {
  string t(56 << 20, 'a');
  repeat([&] {
    u64 s = 0;
    const size_t block = <<<t.size():::1 << 16>>>;
    for (size_t at = 0; at < t.size(); at += block) for (char c : {'<', '&', '\r'}) s += string_view(&t[at], block).find(c);
    return s;
  });
}

== matrix-vector-twice
also: scalar-loop
--
void run() {
  const int rows = 3500, n = 4096;
  vector<int> m(rows * n, 1), x(n, 1), y(n, 2);
  repeat([&] {
    u64 s = 0;
    <<<for (int k = 0; k < 2; k++) for (int r = 0; r < rows; r++):::for (int r = 0; r < rows; r++) for (int k = 0; k < 2; k++)>>> { const int *row = &m[r * n], *v = (k ? x : y).data(); int t = 0; for (int c = 0; c < n; c++) t += row[c] ^ v[c]; s += t; }
    return s;
  });
}

== two-threads-stream
also: scalar-loop
threads: 2
--
void run() {
  vector<u64> v(7 << 20, 1);
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; const size_t half = v.size() / 2, block = <<<half:::2048>>>; for (size_t at = 0; at < half; at += block) for (int pass = 0; pass < 3; pass++) { const u64 *p = &v[id * half + at]; for (int i = 0; i < block / 8; i++) for (int k = 0; k < 8; k++) s += p[i * 8L + k]; keep(s); } return s; });
    return s;
  });
}

== large-array-heavy-work
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<u64> v(4 << 20, 1); size_t at = 0;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 20000; i++) s += job(${KIND}, v[at++ & (v.size() - 1)], 25);
    return s;
  });
}
