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

== torus-neighbours
M: 40..80
also: scalar-loop
--
static u8 g[${M}*${M}], o[${M}*${M}];
static int w;
static void setup(void) {
  w = opaque(${M});
  FILL(g, ${M}*${M}, below(2));
}
static u64 step(void) {
  int n = w;
  for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) o[y*n + x] = <<<g[y*n + (x + 1)%n] + g[y*n + (x + n-1)%n]:::g[y*n + (x + 1 == n ? 0:x + 1)] + g[y*n + (x ? x:n)-1]>>>;
  return used(o);
}

== repeating-key
N: 2000..8000
--
static u8 *d, key[13];
static size_t len;
static void setup(void) {
  len = opaque(13);
  MAKE(d, ${N}, i);
  FILL(key, 13, rnd());
}
static u64 step(void) {
  size_t n = len, k = 0;
  for (size_t i = 0; i < ${N}; i++) {
    <<<d[i] ^= key[i%n];:::d[i] ^= key[k]; if (++k == n) k = 0;>>>
    ${WORK(i)}
  }
  return d[0];
}

== histogram-bin-width
N: 2000..8000
--
static u64 *v, width;
static u32 h[128];
static void setup(void) {
  width = opaque(1000003);
  MAKE(v, ${N}, below(1e8));
}
static u64 step(void) {
  u64 inv = ~0ul/width + 1;
  FOR(i, ${N}) {
    h[<<<v[i]/width:::(unsigned __int128)v[i]*inv >> 64>>>]++;
    ${WORK(i)}
  }
  return used(h);
}

== trial-division
--
static u32 p[200], inv[200], lim[200];
static void setup(void) {
  FILL(p, 200, 2*i + 3);
  FOR(i, 200) {
    u32 x = p[i];
    FOR(k, 4) x *= 2-p[i]*x;
    inv[i] = x;
    lim[i] = ~0u/p[i];
  }
}
static u64 step(void) {
  long c = 0;
  for (u32 n = 1000001; n < 1000101; n += 2) FOR(k, 200) c += <<<n%p[k] == 0:::n*inv[k] <= lim[k]>>>;
  return c;
}

== quantise-coefficients
also: scalar-loop
--
static short *c, *o;
static int q[64], r[64];
static void setup(void) {
  MAKE(c, 6400, below(2000));
  MAKE(o, 6400, 0);
  FILL(q, 64, 3 + i);
  FILL(r, 64, 65536/q[i]);
}
static u64 step(void) {
  FOR(b, 100) FOR(k, 64) o[b*64 + k] = <<<c[b*64 + k]/q[k]:::c[b*64 + k]*r[k] >> 16>>>;
  return used(o);
}

== random-in-range
N: 2000..8000
--
static u64 n;
static void setup(void) {
  n = opaque(6000);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += <<<rnd()%n:::(rnd() >> 32)*n >> 32>>>;
    ${WORK(s)}
  }
  return s;
}

== gravity-three-divisions
also: scalar-loop, dependency-chain
--
static double x[80], y[80], z[80], a[3];
static void setup(void) {
  FILL(x, 80, unit());
  FILL(y, 80, unit());
  FILL(z, 80, unit());
}
static u64 step(void) {
  FOR(i, 80) {
    double p = 0, q = 0, s = 0;
    FOR(j, 80) {
      double u = x[j]-x[i], v = y[j]-y[i], w = z[j]-z[i], r = u*u + v*v + w*w+.1;
@slow
      p += u/r/r;
      q += v/r/r;
      s += w/r/r;
@fast
      r = 1/(r*r);
      p += u*r;
      q += v*r;
      s += w*r;
@end
    }
    a[i%3] = p + q + s;
  }
  return used(a);
}

== taylor-terms
N: 2000..8000
also: dependency-chain, scalar-loop
--
static double *x, inv[16];
static void setup(void) {
  MAKE(x, ${N}, unit());
  FILL(inv, 16, 1./(i + 1));
}
static u64 step(void) {
  double s = 0;
  FOR(i, ${N}) {
    double t = 1, e = 1;
    for (int k = 0; k < 12; k++) {
      t = t*x[i]<<</(k + 1):::*inv[k]>>>;
      e += t;
    }
    s += e;
  }
  return bits(s);
}

== progress-every-so-often
N: 2000..8000
T: u32 | u64 | int | long
--
static ${T} every;
static long shown;
static void setup(void) {
  every = opaque(1000);
}
static u64 step(void) {
  u64 s = 0;
  ${T} left = 1;
  for (${T} i = 0; i < ${N}; i++) {
    s += i ^ s >> 9;
    if (<<<i%every == 0:::!--left>>>) {
      left = every;
      shown++;
      used(&shown);
    }
    ${WORK(i)}
  }
  return s;
}

== nearest-neighbour-resize
N: 2000..8000
--
static u32 *a, *b;
static int from, to;
static void setup(void) {
  from = opaque(${N});
  to = opaque(${N}*3/2);
  MAKE(a, ${N}, i);
  MAKE(b, 2*${N}, 0);
}
static u64 step(void) {
  long by = ((long)from << 16)/to;
  FOR(x, to) b[x] = a[<<<x*from/to:::x*by >> 16>>>];
  return used(b);
}

== modular-convolution
--
static u64 m;
static u32 a[80], b[80], c[80];
static void setup(void) {
  m = opaque(1000003);
  FILL(a, 80, below(1e6));
  FILL(b, 80, below(1e6));
}
static u64 step(void) {
  FOR(i, 80) {
    u64 s = 0;
    FOR(j, 80) s = <<<(s + (u64)a[j]*b[(i + j)&63])%m:::s + (u64)a[j]*b[(i + j)&63]>>>;
    c[i] = s%m;
  }
  return used(c);
}

== round-up-to-alignment
N: 2000..8000
also: dependency-chain
--
static size_t align;
static u32 *len;
static void setup(void) {
  align = opaque(16);
  MAKE(len, ${N}, below(99));
}
static u64 step(void) {
  size_t at = 0;
  FOR(i, ${N}) {
    at = <<<(at + len[i] + align-1)/align*align:::(at + len[i] + align-1)&-align>>>;
    ${WORK(i)}
  }
  return at;
}

== root-only-compared
N: 2000..8000
also: scalar-loop
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, unit());
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) n += <<<sqrt(x[i]*x[i] + y[i]*y[i])<.5:::x[i]*x[i] + y[i]*y[i]<.25>>>;
  return n;
}

== division-hidden-by-work
N: 2000..8000
--
static u64 *v, d;
static void setup(void) {
  d = opaque(97);
  MAKE(v, ${N}, below(1e9));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += v[i]/d;
    FOR(k, 24) {
      s ^= (v[i] << k) + k;
      KEEP(s);
    }
  }
  return s;
}
