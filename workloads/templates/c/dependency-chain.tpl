== dot-product
N: 2000..8000
F: float | double
K: 4 | 8
also: scalar-loop
--
static ${F} *a, *b;
static void setup(void) {
  MAKE(a, ${N}*8, unit());
  MAKE(b, ${N}*8, unit());
}
NOINLINE static ${F} dot(const ${F} *x, const ${F} *y, int n) {
@slow
  ${F} s = 0;
  FOR(i, n) s += x[i]*y[i];
@fast
  ${F} p[${K}] = {0}, s = 0;
  for (int i = 0; i < n; i += ${K}) FOR(k, ${K}) p[k] += x[i + k]*y[i + k];
  FOR(k, ${K}) s += p[k];
@end
  return s;
}
static u64 step(void) {
  return bits(dot(a, b, ${N}*8));
}

== sum-with-fast-math
N: 2000..8000
F: float | double
also: scalar-loop
flags: <<<:::-ffast-math -ftree-vectorize -fvect-cost-model=dynamic>>>
flavour: gcc*
--
static ${F} *a;
static void setup(void) {
  MAKE(a, ${N}, unit());
}
static u64 step(void) {
  ${F} s = 0;
  FOR(i, ${N}) s += a[i]*a[i];
  return bits(sqrt(s));
}

== polynomial-string-hash
N: 2000..8000
--
static char *t;
static void setup(void) {
  t = prose(4*${N});
}
static u64 step(void) {
  u64 h = 0, m = opaque(1000003), m2 = m*m, m3 = m2*m, m4 = m2*m2;
@slow
  FOR(i, 4*${N}) h = h*m + t[i];
@fast
  for (char *p = t; p < t + 4*${N}; p += 4) h = h*m4 + (p[0]*m3 + p[1]*m2 + p[2]*m + p[3]);
@end
  return h;
}

== horner-long-series
N: 2000..8000
also: scalar-loop
--
static double *c;
static void setup(void) {
  MAKE(c, 4*${N}, unit());
}
static u64 step(void) {
  double x = c[0]*.9;
@slow
  double s = 0;
  FOR(i, 4*${N}) s = s*x + c[i];
@fast
  double y = x*x*x*x, p = 0, q = 0, r = 0, s = 0;
  FOR(i, ${N}) {
    p = p*y + c[4*i];
    q = q*y + c[4*i + 1];
    r = r*y + c[4*i + 2];
    s = s*y + c[4*i + 3];
  }
  s += ((p*x + q)*x + r)*x;
@end
  return bits(s);
}

== histogram-of-flat-image
N: 2000..8000
--
static u8 *p;
static u32 h[4][256];
static void setup(void) {
  MAKE(p, 8*${N}, below(30) ? 200:rnd());
}
static u64 step(void) {
@slow
  FOR(i, 8*${N}) h[0][p[i]]++;
@fast
  for (int i = 0; i < 8*${N}; i += 4) {
    h[0][p[i]]++;
    h[1][p[i + 1]]++;
    h[2][p[i + 2]]++;
    h[3][p[i + 3]]++;
  }
@end
  return used(h);
}

== weighted-bins-in-runs
N: 2000..8000
F: float | double
also: scalar-loop
--
static u8 *k;
static ${F} *w, bin[4][16];
static void setup(void) {
  MAKE(k, 4*${N}, i*4/${N});
  MAKE(w, 4*${N}, unit());
}
static u64 step(void) {
  memset(bin, 0, sizeof bin);
  FOR(i, 4*${N}) {
    bin[<<<0:::i&3>>>][k[i]] += w[i];
    ${WORK(i)}
  }
  return used(bin);
}

== xorshift-one-stream
N: 2000..8000
--
static u64 s[4] = {1, 2, 3, 4};
static u64 next(u64 x) {
  x ^= x << 13;
  x ^= x >> 7;
  return x ^ x << 17;
}
static void setup(void) {
}
static u64 step(void) {
  u64 a = s[0], b = s[1], c = s[2], d = s[3], t = 0;
  FOR(i, ${N}) {
@slow
    FOR(k, 4) t += a = next(a);
@fast
    t += a = next(a);
    t += b = next(b);
    t += c = next(c);
    t += d = next(d);
@end
  }
  s[0] = a;
  return t;
}

== crc-byte-table
N: 2000..8000
--
static u32 t[4][256];
static u8 *d;
static void setup(void) {
  FOR(k, 4) FILL(t[k], 256, rnd());
  MAKE(d, 4*${N}, rnd());
}
static u64 step(void) {
  u32 c = ~0u;
@slow
  FOR(i, 4*${N}) c = t[0][(c ^ d[i])&255] ^ c >> 8;
@fast
  FOR(i, ${N}) {
    u32 w;
    memcpy(&w, d + 4*i, 4);
    c ^= w;
    c = t[3][c&255] ^ t[2][c >> 8&255] ^ t[1][c >> 16&255] ^ t[0][c >> 24];
  }
@end
  return c;
}

== iir-channel-by-channel
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} x[${N}][8], y[${N}][8];
static void setup(void) {
  FOR(i, ${N}) FILL(x[i], 8, unit());
}
static u64 step(void) {
  ${F} z[8] = {0};
  <<<FOR(c, 8) FOR(i, ${N}):::FOR(i, ${N}) FOR(c, 8)>>>y[i][c] = z[c] = z[c]*.9f + x[i][c]*.1f;
  return used(y);
}

== sum-through-pointer
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *a, total;
static void setup(void) {
  MAKE(a, 4*${N}, unit());
}
NOINLINE static void add(${F} *out, const ${F} *x, int n) {
@slow
  FOR(i, n) *out += x[i];
@fast
  ${F} p = 0, q = 0, r = 0, s = 0;
  for (int i = 0; i < n; i += 4) {
    p += x[i];
    q += x[i + 1];
    r += x[i + 2];
    s += x[i + 3];
  }
  *out += p + q + r + s;
@end
}
static u64 step(void) {
  total = 0;
  add(&total, a, 4*${N});
  return bits(total);
}

== logistic-map-orbits
N: 2000..8000
also: scalar-loop
--
static double x[8];
static void setup(void) {
  FILL(x, 8, .1+.1*i);
}
static u64 step(void) {
  <<<FOR(k, 8) FOR(t, ${N}):::FOR(t, ${N}) FOR(k, 8)>>>x[k] = 3.9*x[k]*(1-x[k]);
  return used(x);
}

== matvec-row-at-a-time
F: float | double
also: scalar-loop
M: 128 | 200 | 256
--
static ${F} a[${M}][${M}], x[${M}], y[${M}];
static void setup(void) {
  FOR(i, ${M}) FILL(a[i], ${M}, unit());
  FILL(x, ${M}, unit());
}
static u64 step(void) {
@slow
  FOR(i, ${M}) {
    ${F} s = 0;
    FOR(j, ${M}) s += a[i][j]*x[j];
    y[i] = s;
  }
@fast
  for (int i = 0; i < ${M}; i += 4) {
    ${F} p = 0, q = 0, r = 0, s = 0;
    FOR(j, ${M}) {
      p += a[i][j]*x[j];
      q += a[i + 1][j]*x[j];
      r += a[i + 2][j]*x[j];
      s += a[i + 3][j]*x[j];
    }
    y[i] = p;
    y[i + 1] = q;
    y[i + 2] = r;
    y[i + 3] = s;
  }
@end
  return used(y);
}

== modular-product
N: 2000..8000
--
static u32 *a;
static void setup(void) {
  MAKE(a, 4*${N}, 1 + below(1e9));
}
static u64 step(void) {
  const u64 m = 1000000007;
  u64 p = 1, q = 1, r = 1, s = 1;
@slow
  FOR(i, 4*${N}) p = p*a[i]%m;
@fast
  FOR(i, ${N}) {
    p = p*a[4*i]%m;
    q = q*a[4*i + 1]%m;
    r = r*a[4*i + 2]%m;
    s = s*a[4*i + 3]%m;
  }
@end
  return p*q%m*r%m*s%m;
}

== gauss-seidel-to-red-black
also: scalar-loop
M: 60..120
--
static double u[${M}][${M}];
static void setup(void) {
  FOR(i, ${M}) FILL(u[i], ${M}, 1 + unit());
}
static u64 step(void) {
  <<<:::FOR(c, 2)>>>for (int i = 1; i < ${M}-1; i++) for (int j = 1<<<:::+(i + c)%2>>>; j < ${M}-1; j += <<<1:::2>>>)u[i][j] = .25*(u[i][j-1] + u[i][j + 1] + u[i-1][j] + u[i + 1][j]);
  return used(u);
}

== fnv-of-records
N: 2000..8000
--
static u8 *d;
static void setup(void) {
  MAKE(d, 8*${N}, rnd());
}
static u64 step(void) {
  u64 h = 14695981039346656037u;
@slow
  FOR(i, 8*${N}) h = (h ^ d[i])*1099511628211;
@fast
  u64 g[4] = {1, 2, 3, 4};
  FOR(i, 2*${N}) {
    g[0] = (g[0] ^ d[4*i])*1099511628211;
    g[1] = (g[1] ^ d[4*i + 1])*1099511628211;
    g[2] = (g[2] ^ d[4*i + 2])*1099511628211;
    g[3] = (g[3] ^ d[4*i + 3])*1099511628211;
  }
  h = g[0] ^ g[1] ^ g[2] ^ g[3];
@end
  return h;
}

== kahan-one-lane
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *a;
static void setup(void) {
  MAKE(a, 4*${N}, unit());
}
static u64 step(void) {
  ${F} s[4] = {0}, c[4] = {0};
  FOR(i, ${N}) FOR(j, 4) {
    int k = <<<0:::j>>>;
    ${F} y = a[4*i + j]-c[k], t = s[k] + y;
    c[k] = t-s[k]-y;
    s[k] = t;
  }
  return bits(s[0] + s[1] + s[2] + s[3]);
}

== automaton-one-input
N: 2000..8000
--
static u8 next[64][64], *in;
static void setup(void) {
  FOR(i, 64) FILL(next[i], 64, below(64));
  MAKE(in, 4*${N}, below(64));
}
static u64 step(void) {
  u8 a = 0, b = 0, c = 0, d = 0;
@slow
  FOR(i, 4*${N}) a = next[a][in[i]];
@fast
  FOR(i, ${N}) {
    a = next[a][in[i]];
    b = next[b][in[${N} + i]];
    c = next[c][in[2*${N} + i]];
    d = next[d][in[3*${N} + i]];
  }
@end
  return a + b + c + d;
}

== short-chains-overlap
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    ${F} v = x[i];
    y[i] = (((v*.1f+.2f)*v+.3f)*v+.4f)*v + 1;
  }
  return used(y);
}

== sum-beside-much-work
N: 2000..8000
--
static u32 *a;
static double *w;
static void setup(void) {
  MAKE(a, ${N}, rnd());
  MAKE(w, ${N}, unit());
}
static u64 step(void) {
  double s = 0;
  u64 h = 0;
  FOR(i, ${N}) {
    s += w[i];
    u64 x = scramble(a[i]), y = scramble(a[i] + i);
    h += (x >> 7 ^ y << 3) + (x&y >> 9) + (x >> 21 | y >> 33);
    KEEP(h);
  }
  return h + bits(s);
}

== histogram-of-noise
N: 2000..8000
--
static u8 *p;
static u32 h[256];
static void setup(void) {
  MAKE(p, 8*${N}, rnd());
}
static u64 step(void) {
  FOR(i, 8*${N}) {
    h[p[i]]++;
    ${WORK(i)}
  }
  return used(h);
}

== integer-prefix-sum
N: 2000..8000
--
static u32 *a, *o;
static void setup(void) {
  MAKE(a, ${N}, rnd());
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  u32 s = 0;
  FOR(i, ${N}) o[i] = s += a[i];
  return used(o);
}

== variance-two-sums
N: 2000..8000
F: float | double
K: 4 | 8
also: scalar-loop
--
static ${F} *x;
static void setup(void) {
  MAKE(x, 8*${N}, unit());
}
static u64 step(void) {
  ${F} s[${K}] = {0}, q[${K}] = {0};
@slow
  FOR(i, 8*${N}) {
    s[0] += x[i];
    q[0] += x[i]*x[i];
  }
@fast
  for (int i = 0; i < 8*${N}; i += ${K}) FOR(k, ${K}) {
    s[k] += x[i + k];
    q[k] += x[i + k]*x[i + k];
  }
@end
  ${F} t = 0;
  FOR(k, ${K}) t += q[k]-s[k];
  return bits(t);
}

== lcg-fill
N: 2000..8000
--
static u32 *o;
static u64 seed;
static void setup(void) {
  MAKE(o, 4*${N}, 0);
}
static u64 step(void) {
  u64 a = 6364136223846793005, x = seed;
@slow
  FOR(i, 4*${N}) {
    x = x*a + 1;
    o[i] = x >> 32;
  }
@fast
  u64 y = x*a + 1, z = y*a + 1, w = z*a + 1, b = a*a*a*a, c = a*a*a + a*a + a + 1;
  FOR(i, ${N}) {
    o[4*i] = (x = x*b + c) >> 32;
    o[4*i + 1] = (y = y*b + c) >> 32;
    o[4*i + 2] = (z = z*b + c) >> 32;
    o[4*i + 3] = (w = w*b + c) >> 32;
  }
@end
  seed = x;
  return used(o);
}

== compound-growth
N: 2000..8000
also: scalar-loop
--
static double *r;
static void setup(void) {
  MAKE(r, 4*${N}, (unit()-.5)*1e-3);
}
static u64 step(void) {
  double a = 1, b = 1, c = 1, d = 1;
  for (double *p = r; p < r + 4*${N}; p += 4) {
@slow
    a *= 1 + p[0];
    a *= 1 + p[1];
    a *= 1 + p[2];
    a *= 1 + p[3];
@fast
    a *= 1 + p[0];
    b *= 1 + p[1];
    c *= 1 + p[2];
    d *= 1 + p[3];
@end
  }
  return bits(a*b*c*d);
}

== unrolled-into-one-sum
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *x;
static void setup(void) {
  MAKE(x, 4*${N}, unit());
}
static u64 step(void) {
  ${F} s = 0;
  for (int i = 0; i < 4*${N}; i += 4) {
    s = <<<s + x[i] + x[i + 1] + x[i + 2] + x[i + 3]:::s + ((x[i] + x[i + 1]) + (x[i + 2] + x[i + 3]))>>>;
    ${WORK(i)}
  }
  return bits(s);
}

== one-vector-accumulator
--
typedef float v4 __attribute__((vector_size(16)));
static v4 *x;
static void setup(void) {
  MAKE(x, 1024, ((v4){1, 2, 3, unit()}));
}
static u64 step(void) {
  v4 a = {0}, b = a, c = a, d = a;
  FOR(r, 8) {
@slow
    FOR(i, 1024) a += x[i]*x[i];
@fast
    for (int i = 0; i < 1024; i += 4) {
      a += x[i]*x[i];
      b += x[i + 1]*x[i + 1];
      c += x[i + 2]*x[i + 2];
      d += x[i + 3]*x[i + 3];
    }
@end
  }
  a += b + c + d;
  return bits(a[0] + a[1] + a[2] + a[3]);
}

== smoothing-two-at-a-time
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, 2*${N}, unit());
  MAKE(y, 2*${N}, 0);
}
static u64 step(void) {
  ${F} e = 0;
@slow
  FOR(i, 2*${N}) y[i] = e = e + (x[i]-e)*.1f;
@fast
  FOR(i, ${N}) {
    ${F} a = .1f*x[2*i];
    y[2*i] = .9f*e + a;
    y[2*i + 1] = e = .81f*e + (.9f*a+.1f*x[2*i + 1]);
  }
@end
  return used(y);
}

== mandelbrot-pixel-by-pixel
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} c[8];
static void setup(void) {
  FILL(c, 8, -.1*i);
}
static u64 step(void) {
  ${F} x[8] = {0}, y[8] = {0};
  <<<FOR(k, 8) FOR(t, ${N}/4):::FOR(t, ${N}/4) FOR(k, 8)>>> {
    ${F} u = x[k]*x[k]-y[k]*y[k] + c[k];
    y[k] = 2*x[k]*y[k]+.1f;
    x[k] = u;
  }
  ${F} s = 0;
  FOR(k, 8) s += x[k];
  return bits(s);
}

== bitwise-crc
N: 2000..8000
--
static u8 *d;
static u32 t[256];
static void setup(void) {
  MAKE(d, ${N}, rnd());
  FILL(t, 256, rnd());
}
static u64 step(void) {
  u32 c = ~0u;
  FOR(i, ${N}) {
    c ^= d[i];
@slow
    FOR(k, 8) c = c >> 1 ^ (0xedb88320&-(c&1));
@fast
    c = c >> 8 ^ t[c&255];
@end
  }
  return c;
}

== mix-state-per-word
N: 2000..8000
--
static u64 *d;
static void setup(void) {
  MAKE(d, ${N}, rnd());
}
static u64 step(void) {
  u64 h = 0;
  FOR(i, ${N}) {
    h = <<<scramble(h ^ d[i]):::h + scramble(i ^ d[i])>>>;
    ${WORK(i)}
  }
  return h;
}

== adler-reduced-each-byte
N: 2000..8000
also: scalar-loop
--
static u8 *d;
static void setup(void) {
  MAKE(d, ${N}*2, rnd());
}
static u64 step(void) {
  u64 a = 1, b = 0;
  FOR(i, ${N}*2) {
    a = (a + d[i])<<<%65521:::>>>;
    b = (b + a)<<<%65521:::>>>;
  }
  return b%65521 << 16 | a%65521;
}

== counts-of-sorted-keys
N: 2000..8000
--
static u16 *k;
static u16 n[4][64];
static void setup(void) {
  MAKE(k, 8*${N},<<<i*8/${N}:::i%64>>>);
}
static u64 step(void) {
  FOR(i, 8*${N}) {
    n[0][k[i]] += 3;
    ${WORK(i)}
  }
  return used(n);
}

== group-totals-in-memory
N: 2000..8000
--
static struct r{int g; double v; }*t;
static double sum[32];
static void setup(void) {
  MAKE(t, 2*${N}, ((struct r){<<<i*16/${N}:::i%32>>>, unit()}));
}
static u64 step(void) {
  FOR(i, 2*${N}) {
    sum[t[i].g] += t[i].v;
    ${WORK(i)}
  }
  return used(sum);
}

== force-added-to-one-body
also: scalar-loop
M: 100..300
--
static float x[${M}], f[${M}];
static void setup(void) {
  FILL(x, ${M}, unit());
}
static u64 step(void) {
  FOR(i, ${M}) FOR(j, ${M}) {
    float d = x[i]-x[j];
    f[<<<i:::j>>>] += d*(1-d*d);
  }
  return used(f);
}

== convolution-tap-by-tap
F: float | double
also: scalar-loop
M: 100..400
--
static ${F} x[${M} + 256], h[${M}], y[256];
static void setup(void) {
  FILL(x, ${M} + 256, unit());
  FILL(h, ${M}, unit());
}
static u64 step(void) {
  FILL(y, 256, 0);
  <<<FOR(i, 256) FOR(k, ${M}):::FOR(k, ${M}) FOR(i, 256)>>>y[i] += h[k]*x[i + k];
  return used(y);
}

== float-prefix-sum
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *x, *o;
static void setup(void) {
  MAKE(x, 4*${N}, unit());
  MAKE(o, 4*${N}, 0);
}
static u64 step(void) {
  ${F} s = 0;
@slow
  FOR(i, 4*${N}) o[i] = s += x[i];
@fast
  for (int i = 0; i < 4*${N}; i += 4) {
    ${F} a = x[i], b = a + x[i + 1], c = b + x[i + 2], d = c + x[i + 3];
    o[i] = s + a;
    o[i + 1] = s + b;
    o[i + 2] = s + c;
    o[i + 3] = s += d;
  }
@end
  return used(o);
}

== chained-block-cipher
N: 2000..8000
--
static u32 *d;
static u32 enc(u32 x) {
  FOR(r, 4) x = (x ^ x >> 13)*0x5bd1e995 + r;
  return x;
}
static void setup(void) {
  MAKE(d, ${N}, rnd());
}
static u64 step(void) {
  u32 prev = 1;
  FOR(i, ${N}) prev = d[i] = <<<enc(d[i] ^ prev):::d[i] ^ enc(i)>>>;
  return prev;
}

== polyline-length
N: 2000..8000
also: division, scalar-loop
--
static float *x;
static void setup(void) {
  MAKE(x, 4*${N} + 1, unit());
}
static u64 step(void) {
  float s[4] = {0};
  FOR(i, ${N}) FOR(k, 4) s[<<<0:::k>>>] += fabsf(x[4*i + k + 1]-x[4*i + k]);
  return bits(s[0] + s[1] + s[2] + s[3]);
}

== biquad-cascade-by-stage
N: 2000..8000
also: scalar-loop
--
static float *x, z[4][2];
static void setup(void) {
  MAKE(x, 2*${N}, unit());
}
static u64 step(void) {
  float a[4] = {0}, b[4] = {0};
  <<<FOR(s, 4) FOR(i, ${N}):::FOR(i, ${N}) FOR(s, 4)>>> {
    float v = x[i], y = .2f*v + a[s];
    a[s] = .4f*v+.5f*y + b[s];
    b[s] = .2f*v-.3f*y;
    z[s][0] = y;
  }
  return used(z) + bits(a[0] + a[1] + a[2] + a[3]);
}

== many-short-keys-hashed
N: 2000..8000
--
static u8 *d;
static void setup(void) {
  MAKE(d, 6*${N}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    u32 h = 2166136261;
    FOR(k, 6) h = (h ^ d[6*i + k])*16777619;
    s += h;
  }
  return s;
}

== eight-sums-already
F: float | double
--
static ${F} *x;
static void setup(void) {
  MAKE(x, 4096, unit());
}
static u64 step(void) {
  ${F} s[16] = {0};
  for (int i = 0; i < 4096; i += 16) {
    _Pragma("GCC unroll 16") FOR(k, 16) s[k] += x[i + k];
  }
  return used(s);
}

== integer-totals
N: 2000..8000
also: scalar-loop
--
static int *v;
static void setup(void) {
  MAKE(v, ${N}, rnd());
}
static u64 step(void) {
  u64 s = 0, x = 0;
  FOR(i, ${N}) {
    s += v[i];
    x ^= v[i] + i;
    ${WORK(i)}
  }
  return s + x;
}
