== pow-for-cubes
also: scalar-loop
N: 1000..5000
N2: 3 | 4 | 5
--
void run() {
  auto v = reals(${N}), out = v;
  repeat([&] {
    u64 s = 0;
    transform(v.begin(), v.end(), out.begin(), [](double x) { return <<<pow(x, ${N2}):::x * x * x>>>; });
    return s;
  });
}

== hypot-for-comparison
also: scalar-loop
--
void run() {
  auto x = reals(3000), y = reals(3000);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000; i++) { s += <<<hypot(x[i], y[i]) < .5:::x[i] * x[i] + y[i] * y[i] < .25>>>; ${WORK(s)}; }
    return s;
  });
}

== dft-twiddles
also: dependency-chain
N: 32 | 64 | 128
--
void run() {
  const int n = ${N};
  auto x = reals(n);
  vector<complex<double>> w(n), out(n);
  for (int k = 0; k < n; k++) w[k] = polar(1., -2 * M_PI * k / n);
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < n; k++) { complex<double> t; for (int j = 0; j < n; j++) t += x[j] * <<<polar(1., -2 * M_PI * j * k / n):::w[j * k & (n - 1)]>>>; out[k] = t; }
    return s;
  });
}

== gamma-per-pixel
--
void run() {
  auto px = ints<u8>(6000, 256), out = px;
  array<u8, 256> curve;
  for (int i = 0; i < 256; i++) curve[i] = 255 * pow(i / 255.f, .45f);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) { out[i] = <<<255 * pow(px[i] / 255.f, .45f):::curve[px[i]]>>>; ${WORK(s)}; }
    return s;
  });
}

== activation-by-tanh
also: division, scalar-loop
T: float | double
--
void run() {
  auto v = reals<${T}>(2000), out = v;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) out[i] = <<<tanh(v[i]):::v[i] * (1 - v[i] * v[i] * .3f)>>>;
    return s;
  });
}

== log-likelihood-sum
also: dependency-chain
--
void run() {
  auto p = reals(3200);
  repeat([&] {
    u64 s = 0;
    double t = 0;
    <<<for (auto &x : p) t += log(x):::for (int b = 0; b < 200; b++) { double q = 1; for (int k = 0; k < 16; k++) q *= p[b * 16 + k]; t += log(q); }>>>;
    s = bits(t);
    return s;
  });
}

== angle-wrapped-by-fmod
--
void run() {
  auto a = reals(3000); for (auto &x : a) x *= 9000;
  repeat([&] {
    u64 s = 0;
    for (auto &x : a) { s += long(<<<fmod(x, 360.):::x - 360 * long(x * (1 / 360.))>>>); ${WORK(s)}; }
    return s;
  });
}

== pow-of-two-for-bits
--
void run() {
  auto e = ints(3000, 30);
  repeat([&] {
    u64 s = 0;
    for (auto &k : e) { s += <<<long(pow(2, k)):::1L << k>>>; ${WORK(s)}; }
    return s;
  });
}

== oscillator-by-sin
also: dependency-chain
--
struct Oscillator { double phase = 0, a = 0, b = .05; double next() { <<<return sin(phase += .05):::return a = exchange(b, 1.9975 * b - a)>>>; } };
void run() {
  vector<float> out(3000);
  repeat([&] {
    u64 s = 0;
    Oscillator o; for (auto &x : out) x = o.next();
    return s;
  });
}

== complex-abs-in-escape-test
also: dependency-chain
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int p = 0; p < 100; p++) { complex<double> c(p * .002 - .5, .3), z; int n = 0; while (n++ < 40 && <<<abs(z) < 2:::norm(z) < 4>>>) z = z * z + c; s += n; }
    return s;
  });
}

== heading-by-atan2
also: branch-mispredict
--
void run() {
  auto x = reals(2000), y = reals(2000);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) { s += <<<atan2(y[i], x[i]) < .6:::y[i] < x[i] * .684>>>; ${WORK(s)}; }
    return s;
  });
}

== one-exp-per-block
N: 600..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) s += job(${KIND}, long(exp(i * .01)), ${N});
    return s;
  });
}
