== bytes-alias-the-vector
--
struct Image { vector<u8> px = ints<u8>(8192, 200); NOINLINE void brighten() { <<<for (size_t i = 0; i < px.size(); i++) px[i] += 3:::u8 *p = px.data(); for (int i = 0; i < 8192; i++) p[i] += 3>>>; } };
void run() {
  Image img;
  repeat([&] {
    u64 s = 0;
    img.brighten();
    return s;
  });
}

== checked-at-in-loop
--
NOINLINE void add(vector<int> &a, const vector<int> &b) { <<<for (int i = 0; i < 4096; i++) a.at(i) += b.at(i):::int *__restrict p = a.data(); array<int, 16> t; for (int i = 0; i < 4096; i += 16) { copy_n(&b[i], 16, t.begin()); for (int k = 0; k < 16; k++) p[i + k] += t[k]; }>>>; }
void run() {
  auto a = ints(4096, 9), b = a;
  repeat([&] {
    u64 s = 0;
    add(a, b);
    return s;
  });
}

== push-back-of-results
--
NOINLINE void scale(const float *__restrict in, float *__restrict out) { for (int i = 0; i < 2048; i++) out[i] = in[i] * 2 + 1; }
void run() {
  auto in = reals<float>(2048), out = in;
  repeat([&] {
    u64 s = 0;
    <<<out.clear(); for (auto &x : in) out.push_back(x * 2 + 1):::scale(in.data(), out.data())>>>;
    return s;
  });
}

== vector-bool-intersection
--
void run() {
  <<<vector<bool> a(16384, true), b = a, c = a:::bitset<16384> a, b, c>>>;
  repeat([&] {
    u64 s = 0;
    <<<for (int i = 0; i < 16384; i++) c[i] = a[i] & b[i]:::c = a & b>>>;
    keep(c);
    return s;
  });
}

== deque-elementwise
--
void run() {
  <<<deque<int> v(4096, 1):::array<int, 4096> v{}>>>;
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) x = (x ^ 5) + 1; keep(v);
    return s;
  });
}

== early-exit-validation
--
void run() {
  array<short, 8192> v{};
  repeat([&] {
    u64 s = 0;
    keep(v);
    <<<s = any_of(v.begin(), v.end(), [](short x) { return x < 0; }):::short seen = 0; for (auto &x : v) seen |= x; s = seen < 0>>>;
    return s;
  });
}

== member-bound-and-gain
--
struct Mixer { int n = 2048, gain = 3; NOINLINE void mix(int *<<<:::__restrict>>> out, const int *in) { for (int i = 0; i < <<<n:::2048>>>; i++) out[i] += in[i] + gain; } };
void run() {
  Mixer m; auto a = ints(2048, 9), b = a;
  repeat([&] {
    u64 s = 0;
    m.mix(a.data(), b.data());
    return s;
  });
}

== float-sum-without-simd
also: dependency-chain
flags: -fopenmp
flavour: gcc-O2
--
void run() {
  auto a = reals<float>(4096), b = reals<float>(4096);
  repeat([&] {
    u64 s = 0;
    float d = 0; const float *p = a.data(), *q = b.data();
@fast
#pragma omp simd reduction(+ : d)
@end
    for (int i = 0; i < 4096; i++) d += (p[i] - q[i]) * (p[i] - q[i]);
    s = bits(d);
    return s;
  });
}

== xor-cipher-with-key-index
--
void run() {
  string text = paragraphs(8192), key = word(16);
  repeat([&] {
    u64 s = 0;
    <<<for (size_t i = 0; i < text.size(); i++) text[i] ^= key[i & 15]:::array<char, 16> k; copy_n(key.data(), 16, k.begin()); char *p = text.data(); for (int b = 0; b < 512; b++) for (int j = 0; j < 16; j++) p[b * 16 + j] ^= k[j]>>>;
    return s;
  });
}

== count-letter-into-member
--
struct Tally { u16 n = 0; NOINLINE void scan(const char *p) { <<<for (int i = 0; i < 8192; i++) n += p[i] == 'e':::u16 t = 0; for (int i = 0; i < 8192; i++) t += p[i] == 'e'; n += t>>>; } };
void run() {
  string t = paragraphs(8192); Tally tally;
  repeat([&] {
    u64 s = 0;
    tally.scan(t.data());
    return s;
  });
}

== vectorised-array-sum
--
void run() {
  array<float, 2048> a{}, b{};
  repeat([&] {
    u64 s = 0;
    auto c = a;
    for (int i = 0; i < 2048; i++) c[i] = c[i] * 2 + b[i];
    keep(c);
    return s;
  });
}

== three-element-loops
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<array<int, 3>> v(400, {1, 2, 3});
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) { int t = 0; for (auto &x : p) t += x * x; s += job(${KIND}, t, 40); }
    return s;
  });
}
