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
