== reverb-tail
also: dependency-chain
--
void run() {
  vector<float> line(2000); float level = <<<1e-40f:::1e-3f>>>;
  repeat([&] {
    u64 s = 0;
    fill(line.begin(), line.end(), level);
    for (int k = 0; k < 4; k++) for (auto &x : line) x *= .99f;
    keep(line);
    return s;
  });
}

== product-of-probabilities
also: dependency-chain
--
void run() {
  auto p = reals(4000);
  for (auto &x : p) x = .9999 + x * 1e-4;
  double start = <<<1e-310:::1>>>;
  repeat([&] {
    u64 s = 0;
    s = bits(accumulate(p.begin(), p.end(), start, multiplies<>()));
    return s;
  });
}

== decayed-weights
also: scalar-loop
--
void run() {
  valarray<float> w(<<<1e-39f:::1e-2f>>>, 2000), g = w, out = w;
  repeat([&] {
    u64 s = 0;
    out = w * .9f + g * .01f; keep(out);
    return s;
  });
}

== silent-biquad
also: dependency-chain
--
struct Biquad { float a = 0, b = 0; float operator()(float x) { float y = x + .5f * a - .2f * b; b = a; return a = y; } };
void run() {
  vector<float> in(3000, <<<1e-41f:::1e-20f>>>), out = in;
  repeat([&] {
    u64 s = 0;
    transform(in.begin(), in.end(), out.begin(), Biquad());
    return s;
  });
}

== small-normal-values
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<double> v(2048, 1e-200), out = v;
  repeat([&] {
    u64 s = 0;
    double *o = out.data();
    for (int i = 0; i < 2048; i++) { double x = v[i]; o[i] = x * .5; s += job(${KIND}, i, 10); }
    return s;
  });
}
