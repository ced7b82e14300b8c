== filter-above-limit
N: 40000..200000
T: int | long | short | unsigned
P: 20..50
--
static ${T} *in, *out;
static void setup(void) {
  MAKE(in, ${N}, below(100));
  MAKE(out, ${N} + 1, 0);
}
static u64 step(void) {
  long k = 0;
  FOR(i, ${N}) {
    ${WORK(i)}
    <<<if (in[i] < ${P}) out[k++] = in[i];:::out[k] = in[i]; k += in[i] < ${P};>>>
  }
  return k + used(out);
}

== float-threshold-sum
N: 40000..200000
F: float | double
also: dependency-chain
--
static ${F} *x;
static void setup(void) {
  MAKE(x, ${N},<<<unit():::(double)i/${N}>>>);
}
static u64 step(void) {
  ${F} hi = 0, lo = 0;
  FOR(i, ${N}) {
    if (x[i] > 0.5) hi += x[i]*x[i];
    else lo -= x[i];
    ${WORK(i)}
  }
  return bits(hi + lo);
}

== relu-conditional-store
N: 40000..200000
F: float | double
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit()-.5);
  MAKE(y, ${N}, 0);
}
NOINLINE static void relu(${F} *o, const ${F} *v, int n) {
  for (int i = 0; i < n; i++) {
    <<<if (v[i] > 0) o[i] = v[i];:::${F} a = v[i], b = o[i]; o[i] = a > b ? a:b;>>>
  }
}
static u64 step(void) {
  relu(y, x, ${N});
  return used(y);
}

== monte-carlo-hits
--
static u64 s = 88172645463325252;
static double inside[2];
static double draw(void) {
  s ^= s << 13;
  s ^= s >> 7;
  s ^= s << 17;
  return (i64)(s >> 11)*0x1p-53;
}
static void setup(void) {
}
static u64 step(void) {
  long n = 0;
  FOR(i, 20000) {
    double x = draw(), y = draw();
@slow
    if (x*x + y*y<.6) {
      inside[0] = x;
      n++;
    }
@fast
    int in = x*x + y*y<.6;
    inside[!in] = x;
    n += in;
@end
  }
  return n + used(inside);
}

== merge-two-runs
N: 40000..200000
also: dependency-chain
--
static int *a, *b, *o;
static void setup(void) {
  MAKE(a, ${N}, i ? a[i-1] + below(9):0);
  MAKE(b, ${N}, i ? b[i-1] + below(9):0);
  MAKE(o, 2*${N}, 0);
}
static u64 step(void) {
  long i = 0, j = 0, k = 0;
  while (i < ${N} && j < ${N}) {
@slow
    if (a[i] <= b[j]) o[k++] = a[i++];
    else o[k++] = b[j++];
@fast
    int t = a[i] <= b[j];
    o[k++] = t ? a[i]:b[j];
    i += t;
    j += !t;
@end
  }
  return k + used(o);
}

== lomuto-partition
N: 40000..200000
T: int | long | short | unsigned
--
static ${T} *src, *v;
static void setup(void) {
  MAKE(src, ${N}, below(30000));
  MAKE(v, ${N}, 0);
}
NOINLINE static long partition(${T} *a, long n, ${T} p) {
  long m = 0;
  FOR(i, n) {
@slow
    if (a[i] < p) {
      SWAP(a[i], a[m]);
      m++;
    }
@fast
    ${T} x = a[i];
    a[i] = a[m];
    a[m] = x;
    m += x < p;
@end
  }
  return m;
}
static u64 step(void) {
  memcpy(v, src, ${N}*sizeof*v);
  return partition(v, ${N}, 15000);
}

== binary-search-in-cache
M: 256 | 1024 | 4096
--
static int *t, *q;
static void setup(void) {
  MAKE(t, ${M}, 3*i);
  MAKE(q, 8000, below(3*${M}));
}
static int find(int k) {
@slow
  int lo = 0, hi = ${M}-1;
  while (lo <= hi) {
    int m = (lo + hi)/2;
    if (t[m] == k) return m;
    if (t[m] < k) lo = m + 1;
    else hi = m-1;
  }
  return -1;
@fast
  int b = 0;
  for (int h = ${M}/2; h; h /= 2) b += -(t[b + h] <= k)&h;
  return t[b] == k ? b:-1;
@end
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 8000) s += find(q[i]);
  return s;
}

== count-words
N: 40000..200000
--
static char *t;
static u8 sp[256];
static void setup(void) {
  t = prose(${N});
  sp[' '] = sp['\n'] = sp[','] = 1;
}
static u64 step(void) {
  long w = 0, in = 0;
  for (const char *p = t; *p; p++) {
@slow
    if (*p == ' ' || *p == '\n' || *p == ',')in = 0;
    else if (!in) {
      in = 1;
      w++;
    }
@fast
    int l = !sp[(u8)*p];
    w += l&!in;
    in = l;
@end
  }
  return w;
}

== hex-digits-decode
N: 40000..200000
--
static char *t;
static u8 *o, val[256];
static void setup(void) {
  MAKE(t, ${N},"0123456789abcdefABCDEF"[below(22)]);
  MAKE(o, ${N}, 0);
  FILL(val, 256, (i&15) + 9*(i >> 6));
}
static int digit(char c) {
@slow
  if (c >= '0' && c <= '9') return c-'0';
  if (c >= 'a' && c <= 'f') return c-'a'+10;
  if (c >= 'A' && c <= 'F') return c-'A'+10;
  abort();
@fast
  return val[(u8)c];
@end
}
static u64 step(void) {
  FOR(i, ${N}/2) o[i] = digit(t[2*i]) << 4 | digit(t[2*i + 1]);
  return used(o);
}

== life-rules
M: 150..300
also: scalar-loop
--
static u8 g[${M}][${M}], h[${M}][${M}];
static void setup(void) {
  FOR(y, ${M}) FILL(g[y], ${M}, below(3) == 0);
}
static u64 step(void) {
  for (int y = 1; y < ${M}-1; y++) for (int x = 1; x < ${M}-1; x++) {
    int n = g[y-1][x-1] + g[y-1][x] + g[y-1][x + 1] + g[y][x-1] + g[y][x + 1] + g[y + 1][x-1] + g[y + 1][x] + g[y + 1][x + 1];
@slow
    if (g[y][x]) {
      if (n < 2 || n > 3) h[y][x] = 0;
    } else if (n == 3) h[y][x] = 1;
@fast
    h[y][x] = (n | g[y][x]) == 3;
@end
  }
  return used(h);
}

== collatz-steps
also: dependency-chain
--
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 600) for (u64 n = rnd() >> 24 | 1; n != 1; s++) {
@slow
    if (n&1) {
      n = 3*n + 1;
      KEEP(n);
    } else n /= 2;
@fast
    u64 m = -(n&1);
    n = ((3*n + 1)&m) | (n/2&~m);
@end
  }
  return s;
}

== bounce-particles
N: 40000..200000
F: float | double
--
struct p{${F} x, v; };
static struct p *a, *o;
static void setup(void) {
  MAKE(a, ${N}, ((struct p){<<<unit()*2-.5:::2.*i/${N}-.5>>>, unit()*.01}));
  o = NEW(struct p, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) {
    struct p q = a[i];
    q.x += q.v;
    if (q.x < 0) {
      q.x = -q.x;
      q.v *= -.9;
    } else if (q.x > 1) {
      q.x = 2-q.x;
      q.v *= -.8;
    }
    o[i] = q;
    ${WORK(i)}
  }
  return used(o);
}

== short-circuit-query
N: 40000..200000
--
struct row{int age, score; short city, open; };
static struct row *r;
static int *hit;
static void setup(void) {
  MAKE(r, ${N}, ((struct row){below(80), below(100), below(4), below(2)}));
  MAKE(hit, ${N}, 0);
}
static u64 step(void) {
  int n = 0;
  FOR(i, ${N}) {
@slow
    if (r[i].age > 40 && r[i].score < 60 && r[i].city != 2 && r[i].open) hit[n++] = i;
@fast
    hit[n] = i;
    n += (r[i].age > 40)&(r[i].score < 60)&(r[i].city != 2)&r[i].open;
@end
    ${WORK(n)}
  }
  return n + used(hit);
}

== depth-buffer-test
N: 40000..200000
--
static float *z, *nz, *z0;
static u32 *c;
static void setup(void) {
  MAKE(z0, ${N}, unit());
  MAKE(nz, ${N},<<<unit():::i/500%2>>>);
  MAKE(z, ${N}, 0);
  MAKE(c, ${N}, 0);
}
static u64 step(void) {
  memcpy(z, z0, 4*${N});
  FOR(i, ${N}) {
    if (nz[i] < z[i]) {
      z[i] = nz[i];
      c[i] = i*0x10101;
    }
    ${WORK(i)}
  }
  return used(c);
}

== grade-ladder
N: 40000..200000
--
static u8 *m, band[100];
static long n[5];
static void setup(void) {
  MAKE(m, ${N}, below(100));
  FILL(band, 100, i/20);
}
static u64 step(void) {
  FOR(i, ${N}) {
    int x = m[i];
@slow
    if (x >= 80) n[4]++;
    else if (x >= 60) n[3]++;
    else if (x >= 40) n[2]++;
    else if (x >= 20) n[1]++;
    else n[0]++;
@fast
    n[band[x]]++;
@end
    ${WORK(x)}
  }
  return used(n);
}

== set-bits-one-by-one
--
static u64 *w;
static u32 *o;
static void setup(void) {
  MAKE(w, 1500, rnd());
  MAKE(o, 96000, 0);
}
static u64 step(void) {
  long k = 0;
  FOR(i, 1500) {
@slow
    for (int b = 0; b < 64; b++) if (w[i] >> b&1) o[k++] = i*64 + b;
@fast
    for (u64 x = w[i]; x; x &= x-1) o[k++] = i*64 + __builtin_ctzll(x);
@end
  }
  return k + used(o);
}

== ragged-rows
M: 4..12
--
static int *len, *v;
static void setup(void) {
  MAKE(len, 20000,<<<below(${M}):::i*${M}/20000>>>);
  MAKE(v, 20000*${M}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  int *p = v;
  FOR(i, 20000) {
    u32 h = 0;
    for (int j = 0; j < len[i]; j++) h = h*33^*p++;
    s += h;
    ${WORK(h)}
  }
  return s;
}

== utf8-encode-mixed
N: 40000..200000
--
static u32 *c;
static u8 *o;
static void setup(void) {
  MAKE(c, ${N}, ((u32[]){65, 90, 0x416, 0x4e2d})[<<<below(4):::i/400%4>>>] + below(20));
  MAKE(o, 3*${N}, 0);
}
static u64 step(void) {
  u8 *p = o;
  FOR(i, ${N}) {
    u32 x = c[i];
    if (x < 128) *p++ = x;
    else if (x < 2048) {
      *p++ = 192 | x >> 6;
      *p++ = 128 | (x&63);
    } else {
      *p++ = 224 | x >> 12;
      *p++ = 128 | (x >> 6&63);
      *p++ = 128 | (x&63);
    }
  }
  return p-o + used(o);
}

== insertion-sort-of-fours
--
static int *v, *o;
static void setup(void) {
  MAKE(v, 40000, below(1000));
  MAKE(o, 40000, 0);
}
static void order(int *a, int *b) {
  int l = MIN(*a, *b), h = MAX(*a, *b);
  *a = l;
  *b = h;
}
static u64 step(void) {
  memcpy(o, v, 160000);
  for (int *a = o; a < o + 40000; a += 4) {
@slow
    for (int i = 1; i < 4; i++) {
      int x = a[i], j = i;
      for (; j && a[j-1] > x; j--) a[j] = a[j-1];
      a[j] = x;
    }
@fast
    order(a, a + 1);
    order(a + 2, a + 3);
    order(a, a + 2);
    order(a + 1, a + 3);
    order(a + 1, a + 2);
@end
  }
  return used(o);
}

== cutoff-pair-force
also: division, dependency-chain
--
static double *x, *f;
static void setup(void) {
  MAKE(x, 400,<<<unit():::i/400.>>>);
  MAKE(f, 400, 0);
}
static u64 step(void) {
  FOR(i, 400) FOR(j, 400) {
    double d = x[i]-x[j], r = d*d;
    if (r<.09) f[j] += d*(1-r)*(1-r);
  }
  return used(f);
}

== metropolis-accept
N: 40000..200000
also: dependency-chain
--
static i8 *sp;
static float *u, *pr;
static void setup(void) {
  MAKE(sp, ${N} + 2, below(2)*2-1);
  MAKE(u, ${N}, unit());
  MAKE(pr, 5, .3+.1*i);
}
static u64 step(void) {
  for (int c = 1; c < 3; c++) for (int i = c; i < ${N}; i += 2) {
    int e = sp[i]*(sp[i-1] + sp[i + 1]);
@slow
    if (u[i] < pr[e + 2]) sp[i] = -sp[i];
@fast
    sp[i] *= 1-2*(u[i] < pr[e + 2]);
@end
  }
  return used(sp);
}

== strip-spaces
N: 40000..200000
--
static char *t, *o;
static void setup(void) {
  t = prose(${N});
  MAKE(o, ${N} + 1, 0);
}
NOINLINE static size_t strip(char *d, const char *s) {
  char *b = d;
  for (; *s; s++) {
@slow
    if (*s != ' ' && *s != 'e')*d++ = *s;
@fast
    *d = *s;
    d += (*s != ' ')&(*s != 'e');
@end
  }
  return d-b;
}
static u64 step(void) {
  return strip(o, t);
}

== relax-distances
N: 40000..200000
--
static int *d, *d0, *w;
static void setup(void) {
  MAKE(d0, ${N}, below(1000));
  MAKE(w, ${N}, below(1000));
  MAKE(d, ${N}, 0);
}
NOINLINE static void relax(int *d, const int *w, int via, int n) {
  FOR(j, n) {
@slow
    if (via + w[j] < d[j]) d[j] = via + w[j];
@fast
    d[j] = MIN(d[j], via + w[j]);
@end
  }
}
static u64 step(void) {
  memcpy(d, d0, 4*${N});
  relax(d, w, 20, ${N});
  return d[7];
}

== decision-stumps
N: 40000..200000
also: dependency-chain
--
static float *x;
static void setup(void) {
  MAKE(x, 3*${N},<<<unit():::i/3/200 >> i%3&1>>>);
}
NOINLINE static float score(const float *f) {
  if (f[0]<.5f) {
    if (f[1]<.4f) return f[2]*.3f;
    return f[2] + 1;
  }
  if (f[2]>.6f) return f[1]-f[0];
  return f[0]*f[1]*2;
}
static u64 step(void) {
  float s = 0;
  FOR(i, ${N}) {
    s += score(x + 3*i);
    ${WORK(i)}
  }
  return bits(s);
}

== sorted-set-intersection
N: 40000..200000
also: dependency-chain
--
static u32 *a, *b;
static void setup(void) {
  MAKE(a, ${N}, i ? a[i-1] + 1 + below(4):0);
  MAKE(b, ${N}, i ? b[i-1] + 1 + below(4):0);
}
static u64 step(void) {
  long i = 0, j = 0, n = 0;
  while (i < ${N} && j < ${N}) {
@slow
    if (a[i] < b[j]) i++;
    else if (a[i] > b[j]) j++;
    else {
      n++;
      i++;
      j++;
    }
@fast
    u32 x = a[i], y = b[j];
    n += x == y;
    i += x <= y;
    j += y <= x;
@end
  }
  return n;
}

== varint-lengths
N: 40000..200000
--
static u8 *b;
static long end;
static void setup(void) {
  MAKE(b, 4*${N}, 0);
  FOR(i, ${N}) {
    FOR(k,<<<below(3):::i/999%3>>>)b[end++] = 128 | rnd();
    b[end++] = rnd()&127;
  }
}
static u64 step(void) {
  u64 s = 0;
  for (u8 *p = b; p < b + end; ) {
    u32 v = 0;
    int sh = 0;
    u8 c;
    do {
      c = *p++;
      v |= (c&127) << sh;
      sh += 7;
    }
    while (c&128);
    s += v;
    ${WORK(v)}
  }
  return s;
}

== rare-error-check
N: 40000..200000
T: int | long | short | unsigned
--
static ${T} *v, *bad;
static void setup(void) {
  MAKE(v, ${N}, below(2000));
  MAKE(bad, ${N}, 0);
}
static u64 step(void) {
  long n = 0, s = 0;
  FOR(i, ${N}) {
    if (v[i] == 0) bad[n++] = i;
    else s += v[i]*3 ^ i;
    ${WORK(i)}
  }
  return s + used(bad);
}

== periodic-pattern
M: 2..12
--
static u8 *k;
static int *a, *b;
static void setup(void) {
  MAKE(k, 9000, i%${M} < ${M}/2);
  MAKE(a, 9000, i);
  MAKE(b, 9000, 0);
}
static u64 step(void) {
  FOR(i, 9000) {
    if (k[i]) a[i] += i;
    else b[i] ^= a[i];
    ${WORK(i)}
  }
  return used(a);
}

== running-maximum
N: 40000..200000
F: float | double
--
static ${F} *x;
static void setup(void) {
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  long at = 0;
  ${F} best = -1;
  FOR(i, ${N}) if (x[i] > best) {
    best = x[i];
    at = i;
    KEEP(at);
  }
  return at;
}

== coin-flip-before-long-work
--
static u8 *k;
static u32 *v;
static void setup(void) {
  MAKE(k, 3000, below(2));
  MAKE(v, 600, rnd());
}
NOINLINE static u32 a(void) {
  u32 s = 0;
  FOR(i, 600) s += v[i]*v[i] >> 3;
  return s;
}
NOINLINE static u32 b(void) {
  u32 s = 0;
  FOR(i, 600) s ^= v[i]*5 + (v[i] >> 7);
  return s;
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) FOR(r, 3) s += k[i] ? a():b();
  return s;
}

== occasional-outlier
N: 40000..200000
F: float | double
Q: 3..15
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, ${N},<<<below(100) < ${Q}:::i%1000 < ${Q}*10>>>?9 + unit():unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    ${F} v = x[i];
    if (v > 5) y[i] = 5 + (v-5)*.1f;
    else y[i] += v*v-y[i]*.5f;
    ${WORK(i)}
  }
  return used(y);
}

== split-into-two-lists
N: 40000..200000
T: int | long | short | unsigned
--
static ${T} *v, *side[2];
static void setup(void) {
  MAKE(v, ${N}, rnd());
  MAKE(side[0], ${N}, 0);
  MAKE(side[1], ${N}, 0);
}
static u64 step(void) {
  ${T} *a = side[0], *b = side[1];
  FOR(i, ${N}) {
    int odd = v[i]&1;
@slow
    if (odd) *a++ = v[i];
    else *b++ = v[i];
@fast
    *a = *b = v[i];
    a += odd;
    b += !odd;
@end
    ${WORK(i)}
  }
  return used(a) + used(b);
}

== colour-key-blit
N: 40000..200000
P: 20..50
--
static u32 *s, *d;
static void setup(void) {
  MAKE(s, ${N}, below(100) < ${P} ? 0:rnd());
  MAKE(d, ${N}, 0);
}
NOINLINE static void blit(u32 *o, const u32 *p, int n) {
  FOR(i, n) {
    <<<if (p[i]) o[i] = p[i];:::o[i] = p[i] | (o[i]&-(u32)!p[i]);>>>
  }
}
static u64 step(void) {
  blit(d, s, ${N});
  return d[0];
}

== dna-letters
N: 40000..200000
--
static char *t;
static u32 n[128];
static void setup(void) {
  MAKE(t, ${N},"ACGT"[below(4)]);
}
static u64 step(void) {
  FOR(i, ${N}) {
@slow
    if (t[i] == 'A')n[0]++;
    else if (t[i] == 'C')n[1]++;
    else if (t[i] == 'G')n[2]++;
    else n[3]++;
@fast
    n[(u8)t[i]]++;
@end
    ${WORK(i)}
  }
  return used(n);
}

== ray-misses-sphere
N: 40000..200000
also: division, dependency-chain
--
static float *b, *c;
static void setup(void) {
  MAKE(b, ${N}, unit());
  MAKE(c, ${N},<<<unit()*.5:::i/200%2*2-1>>>);
}
static u64 step(void) {
  float t = 0;
  FOR(i, ${N}) {
    float d = b[i]*b[i]-c[i];
    if (d < 0) continue;
    t += b[i]-sqrtf(d);
    ${WORK(i)}
  }
  return bits(t);
}

== boxes-overlap
N: 40000..200000
--
static struct b{float l, r, t, u; }*v;
static void setup(void) {
  MAKE(v, ${N}, ((struct b){unit(), unit(), unit(), unit()}));
}
NOINLINE static bool hit(const struct b *a) {
  return <<<a->l<.6f && a->r>.4f && a->t<.7f && a->u>.3f:::(a->l<.6f)&(a->r>.4f)&(a->t<.7f)&(a->u>.3f)>>>;
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) n += hit(v + i);
  return n;
}

== heap-sift-down
also: dependency-chain
--
static double h[4097];
static void setup(void) {
  FILL(h, 4097, i/4097.);
}
static u64 step(void) {
  FOR(r, 4000) {
    double x = h[1] + unit();
    int i = 1;
    for (int c; (c = 2*i) < 4096; i = c) {
      <<<if (h[c + 1] < h[c]){c++; KEEP(c); }:::c += h[c + 1] < h[c];>>>
      if (x < h[c]) break;
      h[i] = h[c];
    }
    h[i] = x;
  }
  return bits(h[1]);
}

== bubble-pass
also: dependency-chain
--
static int *src, *v;
static void setup(void) {
  MAKE(src, 400, rnd());
  MAKE(v, 400, 0);
}
static u64 step(void) {
  memcpy(v, src, 1600);
  for (int n = 399; n; n--) {
@slow
    FOR(j, n) if (v[j] > v[j + 1]) SWAP(v[j], v[j + 1]);
@fast
    int c = v[0];
    FOR(j, n) {
      int x = v[j + 1];
      v[j] = MIN(c, x);
      c = MAX(c, x);
    }
    v[n] = c;
@end
  }
  return v[0];
}

== quicksort-of-noise
N: 8000..30000
--
static int *src, *v;
static void sort(int *a, long n) {
  while (n > 1) {
    int p = a[n/2];
    SWAP(a[n/2], a[n-1]);
    long m = 0;
    FOR(i, n-1) {
      int x = a[i];
@slow
      if (x < p) {
        a[i] = a[m];
        a[m++] = x;
      }
@fast
      a[i] = a[m];
      a[m] = x;
      m += x < p;
@end
    }
    SWAP(a[m], a[n-1]);
    sort(a, m);
    a += m + 1;
    n -= m + 1;
  }
}
static void setup(void) {
  MAKE(src, ${N}, rnd());
  MAKE(v, ${N}, 0);
}
static u64 step(void) {
  memcpy(v, src, 4*${N});
  sort(v, ${N});
  return v[0];
}

== qsort-shuffled-input
N: 4000..15000
also: call-overhead
--
static int *src, *v;
static int order(const void *a, const void *b) {
  return *(int*)a-*(int*)b;
}
static void setup(void) {
  MAKE(src, ${N},<<<below(1e6):::i>>>);
  MAKE(v, ${N}, 0);
}
static u64 step(void) {
  memcpy(v, src, 4*${N});
  qsort(v, ${N}, 4, order);
  return v[0];
}

== common-subsequence
M: 200..400
also: dependency-chain
--
static u8 *a;
static int r[2][${M} + 1];
static void setup(void) {
  MAKE(a, 2*${M}, below(3));
}
static u64 step(void) {
  FOR(i, ${M}) {
    int *p = r[i&1], *c = r[~i&1];
    FOR(j, ${M}) {
@slow
      if (a[i] == a[${M} + j]) c[j + 1] = p[j] + 1;
      else c[j + 1] = MAX(p[j + 1], c[j]);
@fast
      int m = MAX(p[j + 1], p[j] + (a[i] == a[${M} + j]));
      c[j + 1] = MAX(m, c[j]);
@end
    }
  }
  return r[0][${M}];
}

== prefix-code-bit-by-bit
N: 40000..200000
also: dependency-chain
--
static u8 *d, len[16];
static void setup(void) {
  MAKE(d, ${N}/4 + 8, rnd());
  FILL(len, 16, MIN(__builtin_ctz(~i) + 1, 4));
}
static u64 step(void) {
  u64 s = 0;
  for (long at = 0; at < 2*${N}; ) {
@slow
    int k = 1;
    while (k < 4 && d[(at + k-1) >> 3] >> ((at + k-1)&7)&1) k++;
@fast
    u16 w;
    memcpy(&w, d + (at >> 3), 2);
    int k = len[w >> (at&7)&15];
@end
    at += k;
    s += k*k;
  }
  return s;
}

== nullable-column
N: 40000..200000
P: 20..50
also: dependency-chain
--
static double *v, **p, zero;
static void setup(void) {
  MAKE(v, 999, unit());
  MAKE(p, ${N}, below(100) < ${P}?<<<NULL:::&zero>>>:v + i%999);
}
static u64 step(void) {
  double s = 0;
  FOR(i, ${N}) {
    <<<if (p[i]):::>>>s += *p[i];
    ${WORK(i)}
  }
  return bits(s);
}

== buy-or-sell-orders
N: 40000..200000
--
static struct o{bool buy; int qty; float price; }*q;
static double book[2][64];
static void setup(void) {
  MAKE(q, ${N}, ((struct o){below(2), below(64), unit()}));
}
static u64 step(void) {
  FOR(i, ${N}) {
    struct o *o = q + i;
@slow
    if (o->buy) book[1][o->qty] += o->price;
    else book[0][63-o->qty] -= o->price;
@fast
    book[o->buy][o->qty ^ 63*!o->buy] += o->price*(2*o->buy-1);
@end
    ${WORK(o->qty)}
  }
  return used(book);
}

== dither-by-threshold
N: 40000..200000
also: dependency-chain
--
static float *g;
static u8 *o;
static void setup(void) {
  MAKE(g, ${N}, unit());
  MAKE(o, ${N}/8 + 1, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
@slow
    if (g[i]>.5f) o[i >> 3] |= 1 << (i&7);
@fast
    o[i >> 3] |= (g[i]>.5f) << (i&7);
@end
  }
  return used(o);
}

== escape-markup
N: 40000..200000
P: 20..50
--
static char *t, *o;
static void setup(void) {
  MAKE(t, ${N},<<<below(100) < ${P}/2:::i%400 < ${P}*2>>>?"<&"[<<<below(2):::0>>>]:'a');
  MAKE(o, 5*${N}, 0);
}
static u64 step(void) {
  char *p = o;
  FOR(i, ${N}) {
    if (t[i] == '<') {
      memcpy(p,"&lt;", 4);
      p += 4;
    } else if (t[i] == '&') {
      memcpy(p,"&amp;", 5);
      p += 5;
    } else *p++ = t[i];
  }
  return used(p);
}

== drop-adjacent-duplicates
N: 40000..200000
T: int | long | short | unsigned
--
static ${T} *v, *o;
static void setup(void) {
  MAKE(v, ${N}, i ? v[i-1] + below(2):0);
  MAKE(o, ${N} + 1, 0);
}
static u64 step(void) {
  long k = 0;
  for (long i = 1; i < ${N}; i++) {
@slow
    if (v[i] != v[i-1]) o[k++] = v[i];
@fast
    o[k] = v[i];
    k += v[i] != v[i-1];
@end
    ${WORK(k)}
  }
  return k + used(o);
}

== rejection-sampling
--
static u32 *o;
static void setup(void) {
  MAKE(o, 20001, 0);
}
static u64 step(void) {
  for (int k = 0; k < 20000; ) {
    u64 r = rnd();
@slow
    if ((r&1023) < 600) o[k++] = r&1023;
@fast
    o[k++] = (r >> 32)*600 >> 32;
@end
    ${WORK(r)}
  }
  return used(o);
}

== piecewise-curve
N: 40000..200000
F: float | double
also: scalar-loop
--
static ${F} *x, *y, k[] = {2, .5, 1, 3}, c[] = {0, .375, .125, -1.375};
static void setup(void) {
  MAKE(x, ${N}, unit()*.99);
  MAKE(y, ${N}, 0);
}
static ${F} curve(${F} v) {
@slow
  if (v<.25) return 2*v;
  if (v<.5) return v/2+.375;
  if (v<.75) return v+.125;
  return 3*v-1.375;
@fast
  int s = v*4;
  return k[s]*v + c[s];
@end
}
static u64 step(void) {
  FOR(i, ${N}) {
    y[i] = curve(x[i]);
    ${WORK(i)}
  }
  return used(y);
}

== frontier-visits
N: 40000..200000
--
static u8 *seen, *was;
static int *q;
static void setup(void) {
  MAKE(was, ${N}, below(2));
  MAKE(seen, ${N}, 0);
  MAKE(q, ${N} + 1, 0);
}
static u64 step(void) {
  memcpy(seen, was, ${N});
  int n = 0;
  FOR(v, ${N}) {
@slow
    if (!seen[v]) {
      seen[v] = 1;
      q[n++] = v;
    }
@fast
    q[n] = v;
    n += !seen[v];
    seen[v] = 1;
@end
    ${WORK(v)}
  }
  return n + used(q);
}

== names-of-varied-length
N: 40000..200000
--
static char *t;
static void setup(void) {
  MAKE(t, ${N}*4, (<<<below(7):::(i + 1)%7>>>)?'a'+i%26:0);
  t[${N}*4-1] = 0;
}
static u64 step(void) {
  u64 s = 0;
  for (char *p = t; p < t + ${N}*4; p++) {
    u32 h = 5381;
    for (; *p; p++) h = h*33+*p;
    s += h%1021;
    ${WORK(h)}
  }
  return s;
}

== square-and-multiply-bits
also: dependency-chain
--
static u64 *e;
static void setup(void) {
  MAKE(e, 1000,<<<rnd():::0x5555555555555555>>>);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) {
    u64 r = 1, b = i | 1;
    for (u64 x = e[i]; x; x >>= 1) {
      if (x&1) {
        r *= b;
        KEEP(r);
      }
      b *= b;
    }
    s += r;
  }
  return s;
}

== marching-squares-cells
N: 40000..200000
--
static float *f;
static int *edge;
static void setup(void) {
  MAKE(f, ${N} + 301,<<<unit():::i/40%2>>>);
  MAKE(edge, 2*${N}, 0);
}
static u64 step(void) {
  int n = 0;
  FOR(i, ${N}) {
    bool in = f[i]>.5f;
    if (in != (f[i + 1]>.5f)) edge[n++] = i;
    if (in != (f[i + 300]>.5f)) edge[n++] = -i;
  }
  return n + used(edge);
}

== wear-and-repair-in-long-body
N: 40000..200000
also: dependency-chain
--
static struct m{float load, wear, heat; }*a;
static void setup(void) {
  MAKE(a, ${N}, ((struct m){<<<unit():::i/100%2>>>, 1, 1}));
}
static u64 step(void) {
  FOR(i, ${N}) {
    struct m *m = a + i;
    float h = m->heat*.5f + m->load;
    FOR(k, 3) h = h*(1-h*.1f)+.2f;
    m->heat = h;
    if (h*.01f + m->load>.5f) m->wear = m->wear*.5f + h;
    ${WORK(i)}
  }
  return used(a);
}

== clamp-compiled-to-selects
--
static int *v, *o;
static void setup(void) {
  MAKE(v, 9000, below(600)-150);
  MAKE(o, 9000, 0);
}
static u64 step(void) {
  FOR(i, 9000) {
    int x = v[i];
    if (x < 0) x = 0;
    if (x > 255) x = 255;
    o[i] = x;
  }
  return used(o);
}

== sorted-threshold
F: float | double
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, 9000, i/9000.);
  MAKE(y, 9000, 0);
}
static u64 step(void) {
  FOR(i, 9000) {
    if (x[i]>.4f) y[i] = x[i]*2;
    ${WORK(i)}
  }
  return used(y);
}

== small-input-learnt
M: 100..500
--
static u8 k[${M}];
static int o[${M}];
static void setup(void) {
  FILL(k, ${M}, below(2));
}
static u64 step(void) {
  FOR(r, 20) FOR(i, ${M}) if (k[i]) o[i] += r;
  return used(o);
}

== mode-flag-in-loop
--
static struct{int mode, gain; }cfg;
static int *v;
static void setup(void) {
  cfg.mode = opaque(2);
  cfg.gain = 3;
  MAKE(v, 9000, i);
}
static u64 step(void) {
  FOR(i, 9000) {
    if (cfg.mode == 1) v[i] = 0;
    else if (cfg.mode == 2) v[i] ^= cfg.gain;
    else v[i]++;
    ${WORK(i)}
  }
  return used(v);
}

== fizz-buzz-counts
--
static u32 n[4];
static void setup(void) {
}
static u64 step(void) {
  FOR(i, 9000) {
    if (i%15 == 0) n[0]++;
    else if (i%5 == 0) n[1] += i;
    else if (i%3 == 0) n[2] ^= i;
    else n[3]++;
    used(n);
  }
  return 0;
}
