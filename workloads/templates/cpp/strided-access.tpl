== nested-vectors-by-column
also: scalar-loop, tlb-pressure
N: 600..1400
T: int | long
--
void run() {
  const int n = ${N};
  vector<vector<${T}>> m(n, decltype(m)::value_type(n, 1));
  repeat([&] {
    u64 s = 0;
    for (int a = 0; a < n; a++) for (int b = 0; b < n; b++) s += m[<<<b][a:::a][b>>>];
    return s;
  });
}

== matrix-class-product
also: dependency-chain, scalar-loop
N: 500..1100
--
struct Matrix { int n; vector<double> d; explicit Matrix(int k) : n(k), d(k * k, .5) {} double &operator()(int r, int c) { return d[r * n + c]; } };
void run() {
  const int n = ${N} | 1; Matrix a(n), b(n), c(n);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2; i++) <<<for (int j = 0; j < n; j++) for (int k = 0; k < n; k++):::for (int k = 0; k < n; k++) for (int j = 0; j < n; j++)>>> c(i, j) += a(i, k) * b(k, j);
    return s;
  });
}

== image-x-outside-y
also: scalar-loop
N: 1000..2000
--
struct Pixel { u8 r, g, b, a; };
void run() {
  const int w = ${N} | 1, h = 900; vector<Pixel> img(w * h);
  repeat([&] {
    u64 s = 0;
    <<<for (int x = 0; x < w; x++) for (int y = 0; y < h; y++):::for (int y = 0; y < h; y++) for (int x = 0; x < w; x++)>>> img[y * w + x].g += 3;
    return s;
  });
}

== feature-means
also: scalar-loop, dependency-chain
N: 3000..9000
--
void run() {
  const int rows = ${N}, cols = 250;
  vector<array<float, cols>> t(rows);
  vector<float> mean(cols);
  repeat([&] {
    u64 s = 0;
    <<<for (int c = 0; c < cols; c++) for (auto &r : t):::for (auto &r : t) for (int c = 0; c < cols; c++)>>> mean[c] += r[c];
    keep(mean);
    return s;
  });
}

== volume-wrong-nesting
also: scalar-loop
N: 90..130
--
void run() {
  const int n = ${N} | 1;
  vector<float> u(n * n * n, 1);
  auto at = [&](int x, int y, int z) -> float & { return u[(z * n + y) * n + x]; };
  repeat([&] {
    u64 s = 0;
    <<<for (int x = 0; x < n; x++) for (int y = 0; y < n; y++) for (int z = 0; z < n; z++):::for (int z = 0; z < n; z++) for (int y = 0; y < n; y++) for (int x = 0; x < n; x++)>>> at(x, y, z) = at(x, y, z) * .5f + 1;
    return s;
  });
}

== transpose-untiled
also: scalar-loop
N: 60..90
--
void run() {
  const int n = (${N} | 1) * 16;
  auto a = make_unique<double[]>(n * n), b = make_unique<double[]>(n * n);
  fill_n(a.get(), n * n, 1.);
  repeat([&] {
    u64 s = 0;
    <<<for (int i = 0; i < n; i++) for (int j = 0; j < n; j++):::for (int p = 0; p < n; p += 16) for (int q = 0; q < n; q += 16) for (int j = q; j < q + 16; j++) for (int i = p; i < p + 16; i++)>>> b[j * n + i] = a[i * n + j];
    return s;
  });
}

== valarray-column-slices
also: dependency-chain, scalar-loop
N: 700..1300
--
void run() {
  const size_t n = ${N} | 1; valarray<double> m(1., n * n);
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < n; k++) { valarray<double> line = m[<<<slice(k, n, n):::slice(k * n, n, 1)>>>]; s += long(line[k]); }
    return s;
  });
}

== knapsack-table-transposed
also: scalar-loop
N: 3000..6000
--
void run() {
  const int items = 301, cap = ${N};
  vector<int> best(items * cap);
  auto at = [&](int i, int c) -> int & { return best[<<<c * items + i:::i * cap + c>>>]; };
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < items - 1; i++) for (int c = 20; c < cap; c++) at(i + 1, c) = max(at(i, c), at(i, c - 20) + i);
    return s;
  });
}

== vertical-strings-in-grid
also: scalar-loop
N: 1100..2000
--
void run() {
  const int n = ${N}; auto grid = words(n, n, n);
  repeat([&] {
    u64 s = 0;
    <<<for (int c = 0; c < n; c++) for (auto &row : grid):::for (auto &row : grid) for (int c = 0; c < n; c++)>>> s += row[c] == 'x';
    return s;
  });
}

== columns-of-small-board
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  array<array<int, 19>, 19> board{};
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 20; r++) for (int x = 0; x < 19; x++) for (int y = 0; y < 19; y++) s += job(${KIND}, board[y][x], 10);
    return s;
  });
}

== stereo-channel
--
void run() {
  auto pcm = ints<short>(8192, 9999); vector<short> left(4096);
  repeat([&] {
    u64 s = 0;
    short *o = left.data(), *p = pcm.data();
    for (int i = 0; i < 4096; i++) o[i] = p[2 * i] / 2;
    return s;
  });
}
