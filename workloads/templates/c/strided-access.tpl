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

== covariance-of-columns
M: 500..1200
F: float | double
also: dependency-chain, scalar-loop
--
static ${F} *x, c[40];
static void setup(void) {
  MAKE(x, ${M}*10*40, i&7);
}
static ${F} at(long r, int k) {
  return x[<<<r*40 + k:::k*${M}*10 + r>>>];
}
static u64 step(void) {
  FOR(k, 40) {
    ${F} s = 0, t = 0;
    for (long r = 0; r < ${M}*10; r += 2) {
      s += at(r, k)*at(r, 0);
      t += at(r + 1, k)*at(r + 1, 0);
    }
    c[k] = s + t;
  }
  return used(c);
}

== rotate-image-quarter
M: 992 | 1120 | 1440
also: scalar-loop
--
static u32 *a, *b;
static void setup(void) {
  MAKE(a, ${M}*${M}, i);
  MAKE(b, ${M}*${M}, 0);
}
static void tile(int x0, int y0, int n) {
  for (int y = y0; y < y0 + n; y++) for (int x = x0; x < x0 + n; x++) b[y*${M} + x] = a[(${M}-1-x)*${M} + y];
}
static u64 step(void) {
@slow
  tile(0, 0, ${M});
@fast
  FOR(y, ${M}/32) FOR(x, ${M}/32) tile(32*x, 32*y, 32);
@end
  return used(b);
}

== integral-image-down
M: 500..1200
also: scalar-loop
--
static u32 *s;
static void setup(void) {
  MAKE(s, ${M}*${M}, i&3);
}
static u64 step(void) {
  <<<FOR(x, ${M}) for (int y = 1; y < ${M}; y++):::for (int y = 1; y < ${M}; y++) FOR(x, ${M})>>>s[y*${M} + x] += s[(y-1)*${M} + x];
  return used(s);
}

== back-substitution-by-columns
M: 500..1200
also: dependency-chain, scalar-loop
--
static double *u, x[${M}];
static void setup(void) {
  MAKE(u, ${M}*${M}, 1e-4);
}
static u64 step(void) {
  FILL(x, ${M}, 1);
@slow
  for (int j = ${M}-1; j >= 0; j--) FOR(i, j) x[i] -= u[i*${M} + j]*x[j];
@fast
  for (int i = ${M}-1; i >= 0; i--) {
    double s = 0, t = 0;
    for (int j = i + 1; j + 1 < ${M}; j += 2) {
      s += u[i*${M} + j]*x[j];
      t += u[i*${M} + j + 1]*x[j + 1];
    }
    x[i] -= s + t;
  }
@end
  return used(x);
}

== frames-median-stack
M: 500..1200
also: scalar-loop
K: 30..60
--
static u16 *f;
static u32 *sum;
static void setup(void) {
  MAKE(f, ${K}*${M}*50, i);
  MAKE(sum, ${M}*50, 0);
}
static u64 step(void) {
  <<<FOR(p, ${M}*50) FOR(k, ${K}):::FOR(k, ${K}) FOR(p, ${M}*50)>>>sum[p] += f[k*${M}*50 + p];
  return used(sum);
}

== sequence-alignment-columns
M: 500..1200
also: scalar-loop
--
static char **seq;
static int gaps[2*${M}];
static void setup(void) {
  MAKE(seq, ${M}, memset(malloc(2*${M}),'A', 2*${M}));
}
static u64 step(void) {
  <<<FOR(c, 2*${M}) FOR(s, ${M}):::FOR(s, ${M}) FOR(c, 2*${M})>>>gaps[c] += seq[s][c] == '-';
  return used(gaps);
}

== cyclic-shares-of-array
M: 500..1200
T: int | long
also: scalar-loop
K: 16..64
--
static ${T} *a;
static void setup(void) {
  MAKE(a, ${M}*2048, i);
}
static u64 step(void) {
  long s = 0, n = ${M}*2048/${K};
  FOR(part, ${K}) FOR(i, n) {
    s += a[<<<i*${K} + part:::part*n + i>>>];
    ${WORK(i)}
  }
  return s;
}

== gradient-of-weights
M: 500..900
also: scalar-loop
--
static float *w, in[${M}], err[${M}];
static void setup(void) {
  MAKE(w, ${M}*${M}, 1);
  FILL(in, ${M}, unit());
  FILL(err, ${M}, unit());
}
NOINLINE static void learn(float *restrict g, int n) {
  <<<FOR(i, n) FOR(o, n):::FOR(o, n) FOR(i, n)>>>g[o*n + i] -= .01f*err[o]*in[i];
}
static u64 step(void) {
  learn(w, ${M});
  return used(w);
}

== tile-map-of-structs
M: 400..800
also: scalar-loop
--
static struct t{short kind, light; float height, water; }map[${M}][${M}];
static void setup(void) {
}
static u64 step(void) {
  <<<FOR(x, ${M}) FOR(y, ${M}):::FOR(y, ${M}) FOR(x, ${M})>>> {
    struct t *c = &map[y][x];
    c->water = c->water*.5f + c->height + 1;
    c->light = x;
    ${WORK(x)}
  }
  return used(map);
}

== interval-table-by-column
M: 300..500
also: scalar-loop
--
static int d[${M}][${M}], t[${M}][${M}];
static void setup(void) {
  FOR(y, ${M}) {
    FILL(d[y], ${M}, below(999));
    FILL(t[y], ${M}, below(999));
  }
}
static u64 step(void) {
  FOR(i, ${M}/4) FOR(r, 8) {
    int j = ${M}-1-(i + r*17)%50, b = INT_MAX;
    for (int k = i; k < j; k++) b = MIN(b, d[i][k]+<<<d[k + 1][j]:::t[j][k + 1]>>>);
    d[i][j] = t[j][i] = b&1023;
  }
  return d[0][${M}-1];
}

== tensor-channels-outermost
M: 500..1200
also: scalar-loop
K: 32 | 64 | 96
--
static float *x, bias[${K}];
static void setup(void) {
  MAKE(x, ${M}*20*${K}, 1);
  FILL(bias, ${K}, unit());
}
static u64 step(void) {
  <<<FOR(c, ${K}) FOR(p, ${M}*20):::FOR(p, ${M}*20) FOR(c, ${K})>>>x[p*${K} + c] = x[p*${K} + c]*.5f + bias[c];
  return used(x);
}

== copy-with-loops-swapped
M: 500..1200
T: int | long | float | double
also: scalar-loop
--
static ${T} a[${M}][${M}], b[${M}][${M}];
static void setup(void) {
  memset(a, 1, sizeof a);
  used(a);
}
static u64 step(void) {
  <<<FOR(j, ${M}) FOR(i, ${M}):::FOR(i, ${M}) FOR(j, ${M})>>>b[i][j] = -a[i][j];
  return used(b);
}

== columns-beyond-first-level
M: 150..300
F: float | double
also: scalar-loop
--
static ${F} a[${M}][${M} + 1], s[${M}];
static void setup(void) {
  FOR(y, ${M}) FILL(a[y], ${M}, unit());
}
static u64 step(void) {
  <<<FOR(j, ${M}) FOR(i, ${M}):::FOR(i, ${M}) FOR(j, ${M})>>>a[i][j] = a[i][j]*.5f + s[j] + 1;
  return used(a) + used(s);
}

== sieve-unsegmented
--
static u8 *f;
static int pr[] = {67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127, 131, 137, 139};
static void setup(void) {
  MAKE(f, 6 << 20, 0);
}
static u64 step(void) {
  long seg = <<<6 << 20:::1 << 15>>>;
  for (long lo = 0; lo < 6 << 20; lo += seg) FOR(k, 16) for (long j = lo + k; j < lo + seg; j += pr[k]) f[j] = 1;
  return used(f);
}

== deinterleave-many-channels
M: 500..1200
also: scalar-loop
K: 24..64
--
static short *in, *out;
static void setup(void) {
  MAKE(in, ${K}*${M}*32, i);
  MAKE(out, ${K}*${M}*32, 0);
}
static u64 step(void) {
  long n = ${M}*32, b = <<<n:::32>>>;
  for (long at = 0; at < n; at += b) FOR(c, ${K}) FOR(i, b) out[c*n + at + i] = in[(at + i)*${K} + c];
  return used(out);
}

== row-sums-in-order
M: 500..1200
flavour: *O3* | clang*
--
static int *a, s[${M}];
static void setup(void) {
  MAKE(a, ${M}*${M}/4, i&255);
}
static u64 step(void) {
  FOR(y, ${M}/4) {
    int t = 0;
    FOR(x, ${M}) t += a[y*${M} + x];
    s[y] = t;
  }
  return used(s);
}

== backward-walk
M: 500..1200
also: scalar-loop
--
static int *a;
static void setup(void) {
  MAKE(a, ${M}*100, i);
}
static u64 step(void) {
  u64 s = 0;
  for (long i = ${M}*100; i--; ) {
    s += a[i] ^ i;
    ${WORK(s)}
  }
  return s;
}

== diagonal-of-small-matrices
F: float | double
also: scalar-loop
--
static ${F} m[40][8][8], t[40];
static void setup(void) {
  used(m);
}
static u64 step(void) {
  FOR(r, 50) {
    FOR(k, 40) {
      ${F} s = r;
      FOR(i, 8) s += m[k][i][i];
      t[k] = s;
    }
    used(t);
  }
  return 0;
}

== wide-unrolled-byte-loop
M: 500..1200
flavour: *-v3
--
typedef u8 wide __attribute__((vector_size(32)));
static wide *a, *b;
static void setup(void) {
  a = NEW(wide, ${M}*8);
  b = NEW(wide, ${M}*8);
  memset(a, 1, ${M}*256);
}
static u64 step(void) {
  FOR(r, 4) {
    for (int i = 0; i < ${M}*8; i += 8) {
      _Pragma("GCC unroll 8") FOR(k, 8) b[i + k] += a[i + k];
    }
    used(b);
  }
  return 0;
}

== threshold-image-x-outside
M: 500..1000
also: branch-mispredict, scalar-loop
--
static u8 *p;
static void setup(void) {
  MAKE(p, 4*${M}*${M}, i);
}
NOINLINE static void binarise(u8 *s, int w, int h) {
  <<<for (int x = 0; x < w; x++) for (int y = 0; y < h; y++):::for (int y = 0; y < h; y++) for (int x = 0; x < w; x++)>>>s[y*w + x] = s[y*w + x] > 127 ? 200:20;
}
static u64 step(void) {
  binarise(p, 2*${M}, 2*${M});
  return p[0];
}

== product-with-transposed-copy
M: 400..700
also: dependency-chain, scalar-loop
--
static int **a, **b, out[4][${M}];
static void setup(void) {
  MAKE(a, ${M}, memset(malloc(4*${M}), 0, 4*${M}));
  MAKE(b, ${M}, memset(malloc(4*${M}), 0, 4*${M}));
}
static u64 step(void) {
  FOR(i, 4) FOR(j, ${M}) {
    int s = 0;
    FOR(k, ${M}) s += a[i][k]*<<<b[k][j]:::b[j][k]>>>;
    out[i][j] = s;
  }
  return used(out);
}

== heat-plate-j-outside
M: 500..1000
also: scalar-loop
--
static double *u, *v;
static void setup(void) {
  MAKE(u, ${M}*${M}, i&7);
  MAKE(v, ${M}*${M}, 0);
}
static u64 step(void) {
  <<<for (int j = 1; j < ${M}-1; j++) for (int i = 1; i < ${M}-1; i++):::for (int i = 1; i < ${M}-1; i++) for (int j = 1; j < ${M}-1; j++)>>>v[i*${M} + j] = .25*(u[(i-1)*${M} + j] + u[(i + 1)*${M} + j] + u[i*${M} + j-1] + u[i*${M} + j + 1]);
  return used(v);
}

== paths-by-time-step
M: 500..1000
also: dependency-chain, scalar-loop
--
static float *s;
static void setup(void) {
  MAKE(s, ${M}*2*256, 1);
}
static u64 step(void) {
  <<<FOR(p, 2*${M}) for (int t = 1; t < 256; t++):::for (int t = 1; t < 256; t++) FOR(p, 2*${M})>>>s[t*2*${M} + p] = s[(t-1)*2*${M} + p]*.999f+.01f;
  return used(s);
}
