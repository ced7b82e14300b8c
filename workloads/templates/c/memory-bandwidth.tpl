== separate-passes
N: 3000000..4000000
flavour: *O3* | clang*
--
static double *a;
static void setup(void) {
  MAKE(a, 2*${N}, 1);
}
static u64 step(void) {
  double *p = a;
@slow
  FOR(i, 2*${N}) p[i] *= .5;
  used(p);
  FOR(i, 2*${N}) p[i] += 1;
  used(p);
  FOR(i, 2*${N}) p[i] = 3-p[i];
@fast
  FOR(i, 2*${N}) p[i] = 3-(p[i]*.5 + 1);
@end
  return used(p);
}

== pipeline-in-blocks
flavour: *O3* | clang*
K: 2048 | 8192 | 32768
--
static float *a;
NOINLINE static void gain(float *p, long n, float g) {
  FOR(i, n) p[i] = p[i]*g+.1f;
}
static void setup(void) {
  MAKE(a, 3 << 22, 1);
}
static u64 step(void) {
@slow
  FOR(s, 3) gain(a, 3 << 22, .5f);
@fast
  for (long i = 0; i < 3 << 22; i += ${K}) FOR(s, 3) gain(a + i, ${K}, .5f);
@end
  return used(a);
}

== wider-type-than-needed
N: 3000000..4000000
flavour: *O3* | clang*
--
typedef <<<long:::u8>>> cell;
static cell *a;
static void setup(void) {
  MAKE(a, 2*${N}, i&63);
}
static u64 step(void) {
  u32 s = 0;
  FOR(i, 2*${N}) s += a[i];
  return s;
}

== statistics-one-pass-each
N: 3000000..4000000
flavour: *O3* | clang*
--
static int *a;
static void setup(void) {
  MAKE(a, 4*${N}, i);
}
static u64 step(void) {
  int lo = INT_MAX, hi = 0;
  u32 s = 0;
@slow
  FOR(i, 4*${N}) lo = MIN(lo, a[i]);
  used(a);
  FOR(i, 4*${N}) hi = MAX(hi, a[i]);
  used(a);
  FOR(i, 4*${N}) s += a[i];
@fast
  FOR(i, 4*${N}) {
    lo = MIN(lo, a[i]);
    hi = MAX(hi, a[i]);
    s += a[i];
  }
@end
  return lo + hi + s;
}

== triad-with-temporary
N: 2500000..3200000
flavour: *O3* | clang*
--
static double *a, *b, *c, *t;
static void setup(void) {
  a = HUGE(double, ${N});
  b = HUGE(double, ${N});
  c = HUGE(double, ${N});
  t = HUGE(double, ${N});
}
static u64 step(void) {
@slow
  FOR(i, ${N}) t[i] = 3*b[i] + 1;
  used(t);
  FOR(i, ${N}) c[i] = t[i] + a[i];
  used(c);
  FOR(i, ${N}) a[i] = c[i]-t[i]*.5;
@fast
  FOR(i, ${N}) a[i] += (3*b[i] + 1)*.5;
@end
  return used(a);
}

== queries-each-scan-all
N: 3000000..4000000
flavour: *O3* | clang*
--
static u32 *v;
static void setup(void) {
  MAKE(v, 4*${N}, i);
}
NOINLINE static u32 below_limit(const u32 *p, long n, int l) {
  u32 c = 0;
  FOR(i, n) c += (int)p[i] < l;
  return c;
}
static u64 step(void) {
  u64 s = 0;
@slow
  FOR(q, 3) s += below_limit(v, 4*${N}, q << 20);
@fast
  for (long i = 0; i + 4096 <= 4*${N}; i += 4096) FOR(q, 3) s += below_limit(v + i, 4096, q << 20);
@end
  return s;
}

== zero-then-accumulate
N: 3000000..4000000
flavour: *O3* | clang*
--
static float *a, *b;
static void setup(void) {
  MAKE(a, 2*${N}, 1);
  MAKE(b, 2*${N}, 0);
}
static u64 step(void) {
@slow
  memset(b, 0, 8ul*${N});
  used(b);
  FOR(i, 2*${N}) b[i] += a[i]*2;
  used(b);
  FOR(i, 2*${N}) b[i] -= 1;
@fast
  FOR(i, 2*${N}) b[i] = a[i]*2-1;
@end
  return used(b);
}

== bitmap-terms-in-turn
N: 1500000..2000000
flavour: *O3* | clang*
--
static u64 *m[4], *o;
static void setup(void) {
  FILL(m, 4, memset(HUGE(u64, ${N}), -1, 8*${N}));
  o = HUGE(u64, ${N});
}
static u64 step(void) {
  u64 any = 0;
@slow
  FOR(i, ${N}) o[i] = m[0][i]&m[1][i];
  FOR(k, 2) {
    u64 *p = m[k + 2];
    FOR(i, ${N}) o[i] &= p[i];
  }
  used(o);
  FOR(i, ${N}) any |= o[i];
@fast
  FOR(i, ${N}) any |= m[0][i]&m[1][i]&m[2][i]&m[3][i];
@end
  return any;
}

== passes-inside-cache
N: 2000..30000
flavour: *O3* | clang*
--
static float *a;
static void setup(void) {
  MAKE(a, ${N}, 1);
}
static u64 step(void) {
  FOR(r, 20) {
    FOR(i, ${N}) a[i] = a[i]*.5f + r;
    used(a);
  }
  return 0;
}

== long-stream-much-arithmetic
N: 3000000..4000000
flavour: *O3* | clang*
--
static u32 *a;
static void setup(void) {
  MAKE(a, 2*${N}, i);
}
static u64 step(void) {
  static long part;
  u32 *p = a + part++%8*(${N}/4), s = 0;
  FOR(i, ${N}/4) {
    u32 x = p[i];
    FOR(k, 8) x = (x ^ x >> 7)*0x2c1b3c6d;
    s += x;
  }
  return s;
}

== solver-updates-unfused
N: 1600000..2000000
flavour: *O3* | clang*
--
static double *x, *r, *p;
static void setup(void) {
  x = HUGE(double, ${N});
  r = HUGE(double, ${N});
  p = HUGE(double, ${N});
}
NOINLINE static void axpy(double *restrict y, double a, const double *v, long n) {
  FOR(i, n) y[i] += a*v[i];
}
static u64 step(void) {
  long b = <<<${N}:::1000>>>;
  for (long i = 0; i + b <= ${N}; i += b) {
    axpy(x + i, .1, p + i, b);
    axpy(r + i, -.1, x + i, b);
    axpy(p + i, .5, r + i, b);
  }
  return used(x);
}

== image-filters-whole-frame
flavour: *O3* | clang*
--
static u8 *a;
NOINLINE static void lift(u8 *p, long n) {
  FOR(i, n) p[i] = MIN(p[i], 245) + 10;
}
NOINLINE static void invert(u8 *p, long n) {
  FOR(i, n) p[i] = ~p[i];
}
NOINLINE static void posterise(u8 *p, long n) {
  FOR(i, n) p[i] &= 240;
}
static void setup(void) {
  a = HUGE(u8, 48 << 20);
}
static u64 step(void) {
  long b = <<<48 << 20:::1 << 14>>>;
  for (long i = 0; i < 48 << 20; i += b) {
    lift(a + i, b);
    invert(a + i, b);
    posterise(a + i, b);
  }
  return a[0];
}

== matrix-times-vectors-in-turn
flavour: *O3* | clang*
also: scalar-loop
--
static int *a, x[3][2048], y[3][6000];
static void setup(void) {
  MAKE(a, 6000*2048, 1);
  used(x);
}
static int dot(const int *p, const int *q) {
  int s = 0;
  FOR(j, 2048) s += p[j]&q[j];
  return s;
}
static u64 step(void) {
  <<<FOR(v, 3) FOR(i, 6000):::FOR(i, 6000) FOR(v, 3)>>>y[v][i] = dot(a + i*2048, x[v]);
  return used(y);
}

== doubles-where-floats-do
N: 3000000..4000000
flavour: *O3* | clang*
--
typedef <<<double:::float>>> real;
static real *a, *b;
static void setup(void) {
  MAKE(a, ${N}, 1);
  MAKE(b, ${N}, 1);
}
static u64 step(void) {
  real *restrict y = b, *x = a;
  FOR(i, ${N}) y[i] = x[i]-y[i];
  return used(b);
}

== time-steps-unblocked
flavour: *O3* | clang*
--
static float *u;
static void setup(void) {
  MAKE(u, 4096*3000, 1);
}
static void row(long y) {
  float *restrict o = u + y*4096, *a = o-4096, *b = o + 4096;
  FOR(x, 4096) o[x] = (a[x] + b[x])*.5f;
}
static u64 step(void) {
@slow
  FOR(t, 3) for (long y = 3; y < 2999; y++) row(y-t);
@fast
  for (long y = 3; y < 2999; y++) FOR(t, 3) row(y-t);
@end
  return used(u);
}

== fill-then-read-back
N: 3000000..4000000
flavour: *O3* | clang*
--
static u32 *a;
static void setup(void) {
  a = HUGE(u32, 4*${N});
}
static u64 step(void) {
  u32 s = 0;
  long b = <<<4*${N}:::4000>>>;
  for (long at = 0; at + b <= 4*${N}; at += b) {
    FOR(i, b) a[i] = at + i;
    used(a);
    FOR(i, b) s += a[i] >> 3;
  }
  return s;
}

== mask-materialised
N: 3000000..4000000
flavour: *O3* | clang*
--
static int *v, *m;
static void setup(void) {
  MAKE(v, 2*${N}, i&255);
  m = HUGE(int, 2*${N});
}
static u64 step(void) {
  u32 s = 0;
@slow
  FOR(i, 2*${N}) m[i] = -(v[i] > 99);
  used(m);
  FOR(i, 2*${N}) s += v[i]&m[i];
@fast
  FOR(i, 2*${N}) s += v[i]&-(v[i] > 99);
@end
  return s;
}

== bytes-for-bits
N: 3000000..4000000
flavour: *O3* | clang*
--
static u64 *a, *b;
static void setup(void) {
  a = HUGE(u64, ${N});
  b = HUGE(u64, ${N});
  memset(a, 1, 8ul*${N});
}
static u64 step(void) {
  u64 *restrict y = b, *x = a;
  FOR(i,<<<${N}:::${N}/8>>>)y[i] |= x[i];
  return used(b);
}

== optimiser-passes
N: 3500000..4500000
flavour: *O3* | clang*
--
static float *w, *g, *m;
static void setup(void) {
  w = HUGE(float, ${N});
  g = HUGE(float, ${N});
  m = HUGE(float, ${N});
}
static u64 step(void) {
  float *restrict a = w, *restrict b = g, *restrict c = m;
@slow
  FOR(i, ${N}) b[i] += .01f*a[i];
  used(b);
  FOR(i, ${N}) c[i] = .9f*c[i] + b[i];
  used(c);
  FOR(i, ${N}) a[i] -= .1f*c[i];
  memset(b, 0, 4*${N});
@fast
  FOR(i, ${N}) {
    c[i] = .9f*c[i] + b[i]+.01f*a[i];
    a[i] -= .1f*c[i];
    b[i] = 0;
  }
@end
  return used(w);
}

== stream-inside-second-level
N: 8000..16000
flavour: *O3* | clang*
--
static double *a, *b;
static void setup(void) {
  MAKE(a, ${N}, 1);
  MAKE(b, ${N}, 1);
}
static u64 step(void) {
  FOR(i, ${N}) b[i] = a[i]*3-b[i];
  return used(b);
}
