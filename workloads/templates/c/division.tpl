== scale-by-total
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *x, *y, total;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
  total = 3 + unit();
}
NOINLINE static void normalize(${F} *o, const ${F} *v, int n, ${F} by) {
  for (int i = 0; i < n; i++) o[i] = v[i]<<</by:::*(1/by)>>>;
}
static u64 step(void) {
  normalize(y, x, ${N}, total);
  return used(y);
}

== ring-buffer-index
N: 2000..8000
T: u32 | u64 | int | long
--
static ${T} cap, *q;
static void setup(void) {
  cap = opaque(1000);
  MAKE(q, 1000, i);
}
static u64 step(void) {
  ${T} h = 0;
  u64 s = 0;
  FOR(i, ${N}) {
    s += q[h];
    <<<h = (h + 1)%cap;:::if (++h == cap) h = 0;>>>
    ${WORK(i)}
  }
  return s;
}

== bucket-by-prime
N: 2000..8000
--
static u64 *k, n;
static u32 c[1024];
static void setup(void) {
  n = opaque(<<<1021:::1024>>>);
  MAKE(k, ${N}, rnd());
}
static u64 step(void) {
  FOR(i, ${N}) {
    c[k[i]<<<%n:::&(n-1)>>>]++;
    ${WORK(i)}
  }
  return used(c);
}

== modpow-runtime-modulus
also: dependency-chain
--
static u64 mod;
static u64 power(u64 b, u64 e) {
  u64 r = 1, m = <<<mod:::998244353>>>;
  for (; e; e >>= 1) {
    if (e&1) r = r*b%m;
    b = b*b%m;
  }
  return r;
}
static void setup(void) {
  mod = opaque(998244353);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) s += power(i + 2, 0xfffffff);
  return s;
}

== digit-sum-in-base
N: 2000..8000
T: u32 | u64 | int | long
--
static ${T} base, *v;
static void setup(void) {
  base = opaque(10);
  MAKE(v, ${N}, 1e8 + below(8e8));
}
static u64 step(void) {
  u64 s = 0;
  ${T} b = <<<base:::10>>>;
  FOR(i, ${N}) for (${T} x = v[i]; x; x /= b) s += x%b;
  return s;
}

== flat-index-to-xy
T: u32 | u64 | int | long
M: 50..120
--
static int w, *o;
static void setup(void) {
  w = opaque(${M});
  MAKE(o, ${M}*${M}, 0);
}
static u64 step(void) {
@slow
  for (${T} i = 0; i < ${M}*${M}; i++) {
    ${T} x = i%w, y = i/w;
    o[i] = x*x + y;
  }
@fast
  for (int y = 0; y < ${M}; y++) for (int x = 0; x < ${M}; x++) o[y*${M} + x] = x*x + y;
@end
  return used(o);
}

== normalise-vectors
N: 2000..8000
also: scalar-loop
--
struct v{double x, y, z, w; };
static struct v *a, *b;
static void setup(void) {
  MAKE(a, ${N}, ((struct v){unit(), unit(), unit(), 1 + unit()}));
  b = NEW(struct v, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) {
@slow
    b[i].x = a[i].x/a[i].w;
    b[i].y = a[i].y/a[i].w;
    b[i].z = a[i].z/a[i].w;
    b[i].w = 1/a[i].w;
@fast
    double r = 1/a[i].w;
    b[i] = (struct v) {
      a[i].x*r, a[i].y*r, a[i].z*r, r
    };
@end
  }
  return used(b);
}

== heat-step-over-dx
N: 2000..8000
also: scalar-loop
--
static double *u, *v, dx, dt;
static void setup(void) {
  MAKE(u, ${N}, unit());
  MAKE(v, ${N}, 0);
  dx = unit() + 1;
  dt = unit();
}
static u64 step(void) {
  double h = dx, t = dt;
  for (int i = 1; i < ${N}-1; i++) v[i] = u[i] + (u[i-1]-2*u[i] + u[i + 1])<<</h/h*t/3:::*(t/h/h/3)>>>;
  return used(v);
}

== running-mean
N: 2000..8000
F: float | double
also: dependency-chain
--
static ${F} *x;
static void setup(void) {
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  ${F} m = 0;
  FOR(i, ${N}) {
    <<<m += (x[i]-m)/(i + 1);:::m += x[i];>>>
    ${WORK(i)}
  }
  return bits(m<<<:::/${N}>>>);
}

== euclid-gcd
also: branch-mispredict, dependency-chain
--
static u64 *a;
static u64 gcd(u64 x, u64 y) {
@slow
  while (y) {
    u64 t = x%y;
    x = y;
    y = t;
  }
  return x;
@fast
  while (x) {
    i64 d = x-y;
    y = MIN(x, y);
    x = labs(d) >> __builtin_ctzll(d | 1ul << 63);
  }
  return y;
@end
}
static void setup(void) {
  MAKE(a, 501, rnd() >> 4 | 1);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) s += gcd(a[i], a[i + 1]);
  return s;
}

== add-then-reduce
N: 2000..8000
T: u32 | u64 | int | long
--
static ${T} m, *d;
static void setup(void) {
  m = opaque(100000007);
  MAKE(d, ${N}, below(1e8));
}
static u64 step(void) {
  ${T} p = m;
  for (int i = 50; i < ${N}; i++) {
    ${T} x = d[i] + d[i-50];
    d[i] = <<<x%p:::x >= p ? x-p:x>>>;
    ${WORK(x)}
  }
  return d[${N}-1];
}

== alpha-blend-scale
N: 2000..8000
also: scalar-loop
--
static u8 *a, *b;
static int top;
static void setup(void) {
  MAKE(a, ${N}, rnd());
  MAKE(b, ${N}, rnd());
  top = opaque(255);
}
static u64 step(void) {
  int t = top;
  FOR(i, ${N}) b[i] = (a[i]*90 + b[i]*165)/<<<t:::255>>>;
  return used(b);
}

== ratio-compare
N: 2000..8000
--
static long *p, *q;
static void setup(void) {
  MAKE(p, ${N}, rnd() >> 14);
  MAKE(q, ${N}, 1 + below(1e6));
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += <<<p[i]/q[i] >= 1000000000:::p[i] >= 1000000000*q[i]>>>;
    ${WORK(n)}
  }
  return n;
}

== wide-modular-multiply
N: 2000..8000
also: dependency-chain
--
static u64 m, *a;
static void setup(void) {
  m = opaque((1ul << 61)-1);
  MAKE(a, ${N}, rnd() >> 4);
}
static u64 step(void) {
  u64 h = 1;
  FOR(i, ${N}) {
    unsigned __int128 p = (unsigned __int128)h*a[i] + 1;
    <<<h = p%m;:::h = (p&m) + (p >> 61); h -= h >= m ? m:0;>>>
  }
  return h;
}

== one-division-per-row
F: float | double
also: scalar-loop
--
static ${F} *a, *b;
static void setup(void) {
  MAKE(a, 256*30, 1 + unit());
  MAKE(b, 256*30, 0);
}
static u64 step(void) {
  FOR(r, 30) {
    ${F} k = 1/a[r*256];
    FOR(j, 256) b[r*256 + j] = a[r*256 + j]*k;
  }
  return used(b);
}

== constant-divisors
N: 2000..8000
--
static u32 *t;
static void setup(void) {
  MAKE(t, ${N}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += t[i]/3600%24 + t[i]/60%60;
    ${WORK(s)}
  }
  return s;
}
