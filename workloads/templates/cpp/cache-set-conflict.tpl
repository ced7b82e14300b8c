== power-of-two-columns
also: strided-access
N: 32..128
--
void run() {
  const int pitch = 1024<<<::: + 16>>>;
  vector<float> m(pitch * 128, 1);
  const int rows = ${N};
  repeat([&] {
    u64 s = 0;
    for (int x = 0; x < 256; x++) for (int y = 0; y < rows; y++) m[y * pitch + x] += 1;
    return s;
  });
}

== channels-mixed-per-sample
also: strided-access
N: 16..64
--
struct Channel { array<int, 2048<<<::: + 16>>> > samples; };
void run() {
  vector<Channel> mix(${N});
  repeat([&] {
    u64 s = 0;
    for (int t = 0; t < 2048; t++) for (auto &c : mix) s += c.samples[t];
    return s;
  });
}

== page-aligned-objects
also: tlb-pressure
N: 20..50
--
struct alignas(<<<4096:::64>>>) Queue { long head, tail; };
void run() {
  vector<Queue> v(${N});
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 300; r++) { for (auto &q : v) s += q.head++; keep(v); }
    return s;
  });
}

== transpose-of-512
also: strided-access
N: 512 | 1024
--
void run() {
  const int n = 256, pitch = ${N}<<<::: + 8>>>;
  vector<double> m(n * pitch, 1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) swap(m[i * pitch + j], m[j * pitch + i]);
    return s;
  });
}

== scatter-to-equal-buckets
also: strided-access
N: 32..128
--
void run() {
  const int ways = ${N}, room = 4096<<<::: + 16>>>;
  vector<int> out(ways * room);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 512; i++) for (int b = 0; b < ways; b++) out[b * room + i] = i + b;
    return s;
  });
}

== vertical-filter-taps
also: strided-access, scalar-loop
N: 15..31
--
void run() {
  const int w = 4096<<<::: + 64>>>, taps = ${N};
  auto img = ints<u8>(w * 40, 256);
  repeat([&] {
    u64 s = 0;
    for (int y = 0; y < 4; y++) for (int x = 0; x < 2000; x++) { int t = 0; for (int k = 0; k < taps; k++) t += img[(y + k) * w + x]; s += t; }
    return s;
  });
}

== ring-buffers-in-step
N: 24..60
--
template <class T> struct Ring { T slot[1024]; <<<:::char gap[64];>>> void put(u32 at, T x) { slot[at & 1023] = x; } };
void run() {
  vector<Ring<float>> sensors(${N});
  repeat([&] {
    u64 s = 0;
    for (int t = 0; t < 1024; t++) for (auto &r : sensors) r.put(t, t);
    return s;
  });
}

== power-of-two-rows-in-order
--
void run() {
  vector<array<int, 1024>> m(32);
  repeat([&] {
    u64 s = 0;
    for (auto &row : m) for (auto &x : row) x += 3;
    return s;
  });
}
