== sum-down-columns
M: 700..1400
T: int | long | unsigned
also: scalar-loop
--
static ${T} a[${M}][${M}];
static void setup(void) {
  FOR(y, ${M}) FILL(a[y], ${M}, i&7);
}
static u64 step(void) {
  long s = 0;
  <<<FOR(x, ${M}) FOR(y, ${M}):::FOR(y, ${M}) FOR(x, ${M})>>> {
    s += a[y][x];
    ${WORK(x)}
  }
  return s;
}

== matmul-ijk
M: 300..600
F: float | double
also: dependency-chain, scalar-loop
--
static ${F} *a, *b, *c;
static void setup(void) {
  MAKE(a, ${M}*${M}, unit());
  MAKE(b, ${M}*${M}, unit());
  MAKE(c, ${M}*${M}, 0);
}
NOINLINE static void mul(${F} *restrict o, const ${F} *p, const ${F} *q, int n) {
  FOR(i, 8)<<<FOR(j, n) FOR(k, n):::FOR(k, n) FOR(j, n)>>>o[i*n + j] += p[i*n + k]*q[k*n + j];
}
static u64 step(void) {
  mul(c, a, b, ${M});
  return used(c);
}

== transpose-untiled
M: 1008 | 1200 | 1360
also: scalar-loop
--
static double *a, *b;
static void setup(void) {
  MAKE(a, ${M}*${M}, i);
  MAKE(b, ${M}*${M}, 0);
}
static u64 step(void) {
@slow
  FOR(i, ${M}) FOR(j, ${M}) b[j*${M} + i] = a[i*${M} + j];
@fast
  for (int y = 0; y < ${M}; y += 16) for (int x = 0; x < ${M}; x += 16) for (int j = x; j < x + 16; j++) for (int i = y; i < y + 16; i++) b[j*${M} + i] = a[i*${M} + j];
@end
  return used(b);
}

== vertical-blur
M: 700..1400
also: scalar-loop
--
static u8 *p, *o;
static void setup(void) {
  MAKE(p, 2*${M}*${M}, i);
  MAKE(o, 2*${M}*${M}, 0);
}
NOINLINE static void blur(u8 *restrict d, const u8 *s, int w, int h) {
  <<<for (int x = 0; x < w; x++) for (int y = 1; y < h-1; y++):::for (int y = 1; y < h-1; y++) for (int x = 0; x < w; x++)>>>d[y*w + x] = (s[(y-1)*w + x] + 2*s[y*w + x] + s[(y + 1)*w + x])/4;
}
static u64 step(void) {
  blur(o, p, 2*${M}, ${M});
  return used(o);
}

== column-means
M: 700..1400
F: float | double
also: dependency-chain, scalar-loop
--
static ${F} *t, mean[200];
static void setup(void) {
  MAKE(t, ${M}*1600, i&15);
}
static u64 step(void) {
  memset(mean, 0, sizeof mean);
  <<<FOR(c, 200) FOR(r, ${M}*8):::FOR(r, ${M}*8) FOR(c, 200)>>>mean[c] += t[r*200 + c];
  return used(mean);
}

== rows-by-pointer
M: 700..1400
T: int | long | float | double
also: scalar-loop
--
static ${T} **g;
static void setup(void) {
  MAKE(g, ${M}, calloc(${M}, sizeof(${T})));
}
static u64 step(void) {
  <<<FOR(j, ${M}) FOR(i, ${M}):::FOR(i, ${M}) FOR(j, ${M})>>>g[i][j] = i + j;
  return used(g);
}

== volume-outer-axis-inside
M: 80..120
also: scalar-loop
--
static float u[${M}][${M}][${M}], v[${M}][${M}][${M}];
static void setup(void) {
  memset(u, 0, sizeof u);
  used(u);
}
static u64 step(void) {
  <<<FOR(x, ${M}-2) FOR(y, ${M}-2) FOR(z, ${M}-2):::FOR(z, ${M}-2) FOR(y, ${M}-2) FOR(x, ${M}-2)>>>v[z + 1][y + 1][x + 1] = u[z][y + 1][x + 1] + u[z + 2][y + 1][x + 1] + u[z + 1][y][x + 1] + u[z + 1][y + 1][x];
  return used(v);
}

== knapsack-table-transposed
M: 3000..6000
also: scalar-loop
--
static int *d, w[200];
static void setup(void) {
  MAKE(d, 200*${M}, 0);
  FILL(w, 200, 1 + below(40));
}
static int *at(int i, int c) {
  return d+<<<c*200 + i:::i*${M} + c>>>;
}
static u64 step(void) {
  for (int i = 1; i < 200; i++) for (int c = w[i]; c < ${M}; c++) *at(i, c) = MAX(*at(i-1, c), *at(i-1, c-w[i]) + i);
  return *at(199, ${M}-1);
}

== in-degree-of-matrix
M: 1500..2200
also: scalar-loop
--
static bool *adj;
static int deg[${M}];
static void setup(void) {
  MAKE(adj, ${M}*${M}, i%7 == 0);
}
static u64 step(void) {
  memset(deg, 0, sizeof deg);
  <<<FOR(v, ${M}) FOR(u, ${M}):::FOR(u, ${M}) FOR(v, ${M})>>>deg[v] += adj[u*${M} + v];
  return used(deg);
}

== transposed-matvec
M: 700..1400
F: float | double
also: dependency-chain, scalar-loop
--
static ${F} *a, x[${M}], y[${M}];
static void setup(void) {
  MAKE(a, ${M}*${M}, 1);
  FILL(x, ${M}, unit());
}
static u64 step(void) {
@slow
  FOR(j, ${M}) {
    ${F} s = 0;
    FOR(i, ${M}) s += a[i*${M} + j]*x[i];
    y[j] = s;
  }
@fast
  FILL(y, ${M}, 0);
  FOR(i, ${M}) FOR(j, ${M}) y[j] += a[i*${M} + j]*x[i];
@end
  return used(y);
}

== time-series-by-sensor
M: 700..1400
also: branch-mispredict, scalar-loop
--
static short *v, top[512];
static void setup(void) {
  MAKE(v, ${M}*2100, i*7);
}
static u64 step(void) {
  FILL(top, 512, 0);
  <<<FOR(s, 500) FOR(t, ${M}*4):::FOR(t, ${M}*4) FOR(s, 500)>>>top[s] = MAX(top[s], v[t*500 + s]);
  return used(top);
}

== elimination-by-columns
M: 600..1000
also: scalar-loop
--
static double *a;
static void setup(void) {
  MAKE(a, ${M}*${M}, 1 + (i&3));
}
static u64 step(void) {
  int k = opaque(0);
  <<<for (int j = k + 1; j < ${M}; j++) for (int i = k + 1; i < ${M}; i++):::for (int i = k + 1; i < ${M}; i++) for (int j = k + 1; j < ${M}; j++)>>>a[i*${M} + j] -= 1e-3*a[i*${M} + k]*a[k*${M} + j];
  return used(a);
}

== fill-framebuffer
M: 700..1400
also: scalar-loop
--
struct px{u8 r, g, b; };
static struct px *f;
static void setup(void) {
  MAKE(f, 1920*${M}, ((struct px){0}));
}
static u64 step(void) {
  <<<FOR(x, 1920) FOR(y, ${M}):::FOR(y, ${M}) FOR(x, 1920)>>>f[y*1920 + x] = (struct px) {
    x, y, 64
  };
  return used(f);
}

== floyd-inner-over-rows
M: 500..900
also: scalar-loop
--
static int *d;
static void setup(void) {
  MAKE(d, ${M}*${M}, below(999));
}
static u64 step(void) {
  FOR(k, 2)<<<FOR(j, ${M}) FOR(i, ${M}):::FOR(i, ${M}) FOR(j, ${M})>>>d[i*${M} + j] = MIN(d[i*${M} + j], d[i*${M} + k] + d[k*${M} + j]);
  return used(d);
}

== small-tile-columns
M: 20..48
also: scalar-loop
--
static int a[${M}][${M}];
static void setup(void) {
  FOR(y, ${M}) FILL(a[y], ${M}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 20) FOR(x, ${M}) FOR(y, ${M}) {
    s += a[y][x] ^ r;
    KEEP(s);
  }
  return s;
}

== unrolled-vector-rows
F: float | double
flavour: *O3* | clang*
--
static ${F} *a, *b;
static void setup(void) {
  MAKE(a, 32768, unit());
  MAKE(b, 32768, 0);
}
static u64 step(void) {
  ${F} *restrict o = b, *restrict s = a;
  for (int i = 0; i < 32768; i += 64) {
    _Pragma("GCC unroll 64") FOR(k, 64) o[i + k] = s[i + k]*3 + 1;
  }
  return used(b);
}

== stereo-left-channel
M: 700..1400
also: scalar-loop
--
static short *s;
static void setup(void) {
  MAKE(s, ${M}*100, rnd());
}
static u64 step(void) {
  long e = 0;
  for (int i = 0; i < ${M}*100; i += 2) e += s[i]*s[i];
  return e;
}
