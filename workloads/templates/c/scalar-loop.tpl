== length-behind-pointer
N: 1000..4000
flavour: gcc-O3*
--
static int *a, *b, len;
static void setup(void) {
  MAKE(a, ${N}, i);
  MAKE(b, ${N}, 0);
  len = ${N};
}
NOINLINE static void add(int *y, const int *x, const int *n) {
  <<<for (int i = 0; i<*n; i++):::for (int i = 0, m = *n; i < m; i++)>>>y[i] += x[i];
}
static u64 step(void) {
  FOR(r, 8) add(b, a, &len);
  return b[1];
}

== bytes-through-struct
N: 1000..4000
flavour: *-O3* | clang*
--
struct buf{u8 *p; size_t n; u8 key; };
static struct buf b;
static void setup(void) {
  MAKE(b.p, 8*${N}, i);
  b.n = 8*${N};
  b.key = 77;
}
NOINLINE static void mask(struct buf *s) {
@slow
  for (size_t i = 0; i < s->n; i++) s->p[i] ^= s->key;
@fast
  u8 *p = s->p, k = s->key;
  for (size_t i = 0, n = s->n; i < n; i++) p[i] ^= k;
@end
}
static u64 step(void) {
  mask(&b);
  return b.p[3];
}

== any-negative-early-exit
N: 1000..4000
T: int | short | i8
flavour: *-O3* | clang*
--
static ${T} *a;
static void setup(void) {
  MAKE(a, 8*${N}, below(100));
}
NOINLINE static bool bad(const ${T} *v, int n) {
@slow
  FOR(i, n) if (v[i] < 0) return true;
  return false;
@fast
  ${T} any = 0;
  FOR(i, n) any |= v[i];
  return any < 0;
@end
}
static u64 step(void) {
  return bad(a, 8*${N});
}

== count-newlines-to-nul
N: 1000..4000
flavour: *-O3* | clang*
--
static char *t;
static void setup(void) {
  t = prose(16*${N});
}
static u64 step(void) {
  u32 n = 0;
@slow
  for (char *p = t; *p; p++) n += *p == '\n';
@fast
  FOR(i, 16*${N}) n += t[i] == '\n';
@end
  return n;
}

== saxpy-at-o2
N: 1000..4000
F: float | double
flavour: gcc-O2*
flags: <<<:::-O3>>>
--
static ${F} *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
NOINLINE static void axpy(int n, ${F} a, const ${F} *u, ${F} *v) {
  for (int i = 0; i < n; i++) v[i] = a*u[i] + v[i]*.5f;
}
static u64 step(void) {
  FOR(r, 8) axpy(${N}, 2, x, y);
  return used(y);
}

== saturating-brighten
N: 1000..4000
flavour: *-O3*
flags: <<<-fno-tree-vectorize -fno-tree-slp-vectorize:::>>>
--
static u8 *p, *o;
static void setup(void) {
  MAKE(p, 8*${N}, rnd());
  MAKE(o, 8*${N}, 0);
}
static u64 step(void) {
  u8 *d = o, *s = p;
  FOR(i, 8*${N}) d[i] = MIN(s[i], 215) + 40;
  return used(o);
}

== sqrt-sets-errno
N: 1000..4000
flavour: *-O3* | clang*
flags: <<<:::-fno-math-errno>>>
also: division
--
static float *x, *y, *d;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, unit());
  MAKE(d, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) d[i] = sqrtf(x[i]*x[i] + y[i]*y[i]);
  return used(d);
}

== upper-case-ascii
N: 1000..4000
flavour: *-O3* | clang*
--
static char *t, *o;
static void setup(void) {
  t = prose(8*${N});
  MAKE(o, 8*${N}, 0);
}
NOINLINE static void up(char *d, const char *s, int n) {
  FOR(i, n) d[i] = <<<toupper((u8)s[i]):::s[i]-((u8)(s[i]-'a') < 26)*32>>>;
}
static u64 step(void) {
  up(o, t, 8*${N});
  return o[1];
}

== particles-as-structs
N: 1000..4000
flavour: *-O3* | clang*
--
static <<<struct{float x, y, z, vx, vy, vz, m; }p[${N}];:::float x[${N}], vx[${N}], m[${N}];>>>
static void setup(void) {
  FOR(i, ${N})<<<p[i].m:::m[i]>>> = unit();
}
static u64 step(void) {
  FOR(r, 8) {
    FOR(i, ${N}) {
@slow
      p[i].vx += p[i].m*.1f;
      p[i].x += p[i].vx;
@fast
      vx[i] += m[i]*.1f;
      x[i] += vx[i];
@end
    }
    used(<<<p:::x>>>);
  }
  return 0;
}

== find-first-mismatch
N: 1000..4000
flavour: *-O3* | clang*
--
static u8 *a, *b;
static void setup(void) {
  MAKE(a, 16*${N}, i);
  MAKE(b, 16*${N}, i);
}
NOINLINE static bool same(const u8 *x, const u8 *y, size_t n) {
@slow
  FOR(i, n) if (x[i] != y[i]) return false;
  return true;
@fast
  return !memcmp(x, y, n);
@end
}
static u64 step(void) {
  return same(a, b, 16*${N});
}

== index-of-minimum
N: 1000..4000
flavour: *-O3* | clang*
also: dependency-chain
--
static int *a;
static void setup(void) {
  MAKE(a, 4*${N}, i == 5?-1:below(1e9));
}
static u64 step(void) {
  int at = 0;
@slow
  FOR(i, 4*${N}) if (a[i] < a[at]) at = i;
@fast
  int m = INT_MAX;
  FOR(i, 4*${N}) m = MIN(m, a[i]);
  while (a[at] != m) at++;
@end
  return at;
}

== checksum-with-carry
N: 1000..4000
flavour: *-O3* | clang*
also: dependency-chain
--
static u16 *w;
static void setup(void) {
  MAKE(w, 4*${N}, rnd());
}
static u64 step(void) {
  u32 s = 0;
  FOR(i, 4*${N}) {
    s += w[i];
    <<<s = (s&65535) + (s >> 16);:::>>>
  }
  return(s&65535) + (s >> 16);
}

== bounds-check-each-element
N: 1000..4000
T: int | short | u8 | unsigned
flavour: *-O3* | clang*
--
static ${T} *a, *b;
static size_t n;
static void setup(void) {
  n = opaque(4*${N});
  MAKE(a, n, i);
  MAKE(b, n, 0);
}
NOINLINE static void halve(${T} *d, const ${T} *s, size_t k, size_t cap) {
  <<<:::if (k > cap) abort();>>>
  for (size_t i = 0; i < k; i++) {
    <<<if (i >= cap || s + i == NULL) abort();:::>>>
    d[i] = s[i]/2 + d[i]/2;
  }
}
static u64 step(void) {
  halve(b, a, 4*${N}, n);
  return b[0];
}

== blur-with-clamped-edges
N: 1000..4000
flavour: *-O3* | clang*
--
static short *a, *b;
static void setup(void) {
  MAKE(a, 4*${N}, below(999));
  MAKE(b, 4*${N}, 0);
}
NOINLINE static void blur(short *o, const short *s, int n) {
@slow
  for (int i = 0; i < n; i++) o[i] = (s[MAX(i-1, 0)] + 2*s[i] + s[MIN(i + 1, n-1)]) >> 2;
@fast
  o[0] = s[0];
  o[n-1] = s[n-1];
  for (int i = 1; i < n-1; i++) o[i] = (s[i-1] + 2*s[i] + s[i + 1]) >> 2;
@end
}
static u64 step(void) {
  blur(b, a, 4*${N});
  return b[2];
}

== volatile-samples
N: 1000..4000
T: int | short | u8 | unsigned
flavour: *-O3* | clang*
--
static <<<volatile :::>>>${T} *a;
static void setup(void) {
  a = NEW(${T}, 4*${N});
  FILL(a, 4*${N}, i);
}
static u64 step(void) {
  u32 s = 0;
  FOR(i, 4*${N}) s += a[i]&63;
  return s;
}

== wrapping-narrow-index
N: 1000..4000
flavour: *-O3* | clang*
--
static float *a, *b;
static void setup(void) {
  MAKE(a, 4096, unit());
  MAKE(b, 4096, 0);
}
NOINLINE static void mix(float *restrict o, const float *restrict s, int at) {
@slow
  FOR(i, 4096) o[i] = o[i]*.5f + s[(i + at)&4095];
@fast
  FOR(i, 4096-at) o[i] = o[i]*.5f + s[i + at];
  FOR(i, at) o[4096-at + i] = o[4096-at + i]*.5f + s[i];
@end
}
static u64 step(void) {
  mix(b, a, ${N});
  return used(b);
}

== sum-of-absolute-differences
N: 1000..4000
flavour: *-O3*
flags: <<<-fno-tree-vectorize -fno-tree-slp-vectorize:::>>>
--
static u8 *a, *b;
static void setup(void) {
  MAKE(a, 8*${N}, rnd());
  MAKE(b, 8*${N}, rnd());
}
static u64 step(void) {
  int s = 0;
  FOR(i, 8*${N}) s += abs(a[i]-b[i]);
  return s;
}

== append-through-cursor
N: 1000..4000
flavour: *-O3* | clang*
--
struct out{char *p; size_t n; };
static struct out o;
static char *t;
static void setup(void) {
  t = prose(8*${N});
  o.p = NEW(char, 8*${N});
}
NOINLINE static void put(struct out *w, const char *s, int n) {
@slow
  FOR(i, n) w->p[w->n++] = s[i] + 1;
@fast
  char *d = w->p + w->n;
  FOR(i, n) d[i] = s[i] + 1;
  w->n += n;
@end
}
static u64 step(void) {
  o.n = 0;
  put(&o, t, 8*${N});
  return o.n;
}

== float-peak
N: 1000..4000
flavour: *-O3* | clang*
also: dependency-chain
--
static float *x;
static void setup(void) {
  MAKE(x, 8*${N}, unit()-.5);
}
static u64 step(void) {
@slow
  float m = 0;
  FOR(i, 8*${N}) if (fabsf(x[i]) > m) m = fabsf(x[i]);
  return bits(m);
@fast
  int m = 0;
  FOR(i, 8*${N}) {
    int b;
    memcpy(&b, x + i, 4);
    m = MAX(m, b&INT_MAX);
  }
  return m;
@end
}

== vector-types-by-hand
N: 1000..4000
flavour: gcc-O2*
--
typedef float v8 __attribute__((vector_size(16)));
static float *a, *b;
static void setup(void) {
  MAKE(a, 4*${N}, unit());
  MAKE(b, 4*${N}, 0);
}
NOINLINE static void poly(float *o, float *s, int n) {
@slow
  FOR(i, n) o[i] = (s[i]*2 + 1)*s[i]-3;
@fast
  v8 *d = (v8*)o, *x = (v8*)s;
  FOR(i, n/4) d[i] = (x[i]*2 + 1)*x[i]-3;
@end
}
static u64 step(void) {
  poly(b, a, 4*${N});
  return used(b);
}

== already-vectorised-mix
N: 1000..4000
T: int | short | u8 | unsigned
flavour: *-O3* | clang*
--
static ${T} *a, *b, *c;
static void setup(void) {
  MAKE(a, ${N}, i);
  MAKE(b, ${N}, 3*i);
  MAKE(c, ${N}, 0);
}
NOINLINE static void mix(${T} *restrict o, const ${T} *x, const ${T} *y, int n) {
  FOR(i, n) o[i] = (x[i]&y[i]) + (x[i] >> 1);
}
static u64 step(void) {
  FOR(r, 20) mix(c, a, b, ${N});
  return c[1];
}

== scalar-table-translation
N: 1000..4000
flavour: *
--
static u8 *a, *b, t[256];
static void setup(void) {
  MAKE(a, 8*${N}, rnd());
  MAKE(b, 8*${N}, 0);
  FILL(t, 256, rnd());
}
static u64 step(void) {
  FOR(i, 8*${N}) b[i] = t[a[i]];
  return used(b);
}

== count-matching-bytes
N: 1000..4000
flavour: gcc-O2*
flags: <<<:::-O3>>>
--
static u8 *p;
static void setup(void) {
  MAKE(p, 8*${N}, rnd());
}
NOINLINE static int count(const u8 *s, int n, u8 c) {
  int k = 0;
  FOR(i, n) k += s[i] == c;
  return k;
}
static u64 step(void) {
  return count(p, 8*${N}, 7);
}

== own-string-length
N: 1000..4000
flavour: *-O3* | clang*
--
static char *t;
static void setup(void) {
  t = prose(16*${N});
}
NOINLINE static size_t span(const char *s) {
@slow
  const char *p = s;
  while (*p && *p != '#')p++;
  return p-s;
@fast
  return strchrnul(s,'#')-s;
@end
}
static u64 step(void) {
  return span(t);
}

== image-struct-fields
flavour: *-O3* | clang*
M: 40..90
--
static struct im{int w, h; u8 *px; }a;
static void setup(void) {
  a = (struct im) {
    256, ${M}, NEW(u8, 256*${M})
  };
}
NOINLINE static void invert(struct im *m) {
@slow
  for (int y = 0; y < m->h; y++) for (int x = 0; x < m->w; x++) m->px[y*m->w + x] = 255-m->px[y*m->w + x];
@fast
  u8 *p = m->px;
  for (int i = 0, n = m->w*m->h; i < n; i++) p[i] = 255-p[i];
@end
}
static u64 step(void) {
  invert(&a);
  return a.px[0];
}

== globals-reloaded
N: 1000..4000
flavour: *-O3* | clang*
--
static u8 *in, *out;
static int count;
static void setup(void) {
  count = 8*${N};
  MAKE(in, count, i);
  MAKE(out, count, 0);
  used(&in);
  used(&out);
  used(&count);
}
static u64 step(void) {
@slow
  for (int i = 0; i < count; i++) out[i] = (in[i] + out[i] + 1)/2;
@fast
  u8 *s = in, *d = out;
  for (int i = 0, n = count; i < n; i++) d[i] = (s[i] + d[i] + 1)/2;
@end
  return out[0];
}

== minimum-and-maximum
N: 1000..4000
T: int | short | u8 | unsigned
flavour: *O3-v3
flags: <<<-fno-tree-vectorize -fno-tree-slp-vectorize:::>>>
--
static ${T} *v;
static void setup(void) {
  MAKE(v, 4*${N}, rnd());
}
static u64 step(void) {
  ${T} lo = v[0], hi = v[0];
  FOR(i, 4*${N}) {
    lo = MIN(lo, v[i]);
    hi = MAX(hi, v[i]);
  }
  return hi-lo;
}

== sorted-check
N: 1000..4000
flavour: *-O3* | clang*
--
static int *v;
static void setup(void) {
  MAKE(v, 4*${N} + 1, i);
}
NOINLINE static bool sorted(const int *p, int n) {
  int bad = 0;
  FOR(i, n) {
    <<<if (p[i] > p[i + 1]) return false;:::bad |= p[i] > p[i + 1];>>>
  }
  return !bad;
}
static u64 step(void) {
  return sorted(v, 4*${N});
}

== ascii-check
N: 1000..4000
flavour: *-O3* | clang*
--
static u8 *t;
static void setup(void) {
  t = (u8*)prose(16*${N});
}
static u64 step(void) {
@slow
  long i = 0;
  while (i < 16*${N} && t[i] < 128) i++;
  return i;
@fast
  u8 any = 0;
  FOR(i, 16*${N}) any |= t[i];
  return any >> 7;
@end
}

== samples-to-float
N: 1000..4000
flavour: gcc-O2*
flags: <<<:::-O3>>>
--
static short *s;
static float *o;
static void setup(void) {
  MAKE(s, 2*${N}, rnd());
  MAKE(o, 2*${N}, 0);
}
NOINLINE static void convert(float *d, const short *p, size_t n) {
  while (n--) *d++ = *p++*(1.f/32768);
}
static u64 step(void) {
  convert(o, s, 2*${N});
  return used(o);
}

== parity-blocks
N: 1000..4000
flavour: gcc-O2*
--
static u8 *a, *b;
static void setup(void) {
  MAKE(a, 8*${N}, i);
  MAKE(b, 8*${N}, 0);
}
NOINLINE static void parity(u8 *d, const u8 *s, size_t n) {
@slow
  FOR(i, n) d[i] ^= s[i];
@fast
  FOR(i, n/8)((u64*)d)[i] ^= ((u64*)s)[i];
@end
}
static u64 step(void) {
  parity(b, a, 8*${N});
  return b[0];
}

== carried-temporary
N: 1000..4000
flavour: *-O3* | clang*
--
static float *a, *b, *c;
static void setup(void) {
  MAKE(a, ${N} + 1, 1);
  MAKE(b, ${N} + 1, 1);
  MAKE(c, ${N} + 1, unit());
}
NOINLINE static void sweep(float *restrict x, float *restrict y, const float *z) {
@slow
  FOR(i, ${N}) {
    x[i] = y[i]*z[i];
    y[i + 1] = z[i] + x[i + 1]*.5f;
  }
@fast
  FOR(i, ${N}) y[i + 1] = z[i] + x[i + 1]*.5f;
  FOR(i, ${N}) x[i] = y[i]*z[i];
@end
}
static u64 step(void) {
  sweep(a, b, c);
  return used(a);
}

== runtime-increment
N: 1000..4000
F: float | double
flavour: gcc-O2*
flags: -ftree-vectorize
--
static ${F} *x;
static void setup(void) {
  MAKE(x, 2*${N}, 1);
}
NOINLINE static void scal(int n, ${F} a, ${F} *v, int inc) {
  FOR(i, n) v[i*<<<inc:::1>>>] *= a;
}
static u64 step(void) {
  scal(2*${N}, -1, x, 1);
  return used(x);
}

== overflow-checked-add
N: 1000..4000
flavour: *-O3* | clang*
--
static int *a, *b;
static void setup(void) {
  MAKE(a, 2*${N}, below(999));
  MAKE(b, 2*${N}, 0);
}
NOINLINE static int twice(int *restrict o, const int *p, int n) {
  int bad = 0;
  FOR(i, n) {
@slow
    if (__builtin_add_overflow(p[i], p[i], o + i)) return 1;
@fast
    o[i] = 2u*p[i];
    bad |= o[i] ^ p[i];
@end
  }
  return bad < 0;
}
static u64 step(void) {
  return twice(b, a, 2*${N});
}

== swap-byte-order
N: 1000..4000
flavour: *O3-v3
flags: <<<-fno-tree-vectorize -fno-tree-slp-vectorize:::>>>
--
static u16 *w;
static void setup(void) {
  MAKE(w, 4*${N}, i);
}
static u64 step(void) {
  FOR(i, 4*${N}) w[i] = w[i] << 8 | w[i] >> 8;
  return used(w);
}

== optimised-for-size
N: 1000..4000
T: int | short | u8 | unsigned
flavour: gcc-O3*
flags: <<<-Os:::>>>
--
static ${T} *a, *b;
static void setup(void) {
  MAKE(a, 4*${N}, i);
  MAKE(b, 4*${N}, 0);
}
NOINLINE static void diff(${T} *restrict o, const ${T} *p, int n) {
  FOR(i, n-1) o[i] = p[i + 1]-p[i];
}
static u64 step(void) {
  diff(b, a, 4*${N});
  return b[0];
}

== dense-layer
flavour: gcc-O2*
flags: <<<:::-O3>>>
M: 30..90
--
static float w[${M}][200], x[${M}], y[200];
static void setup(void) {
  FOR(k, ${M}) FILL(w[k], 200, unit());
  FILL(x, ${M}, unit());
}
NOINLINE static void layer(float *o, int n, int m) {
  FOR(j, m) o[j] = 0;
  FOR(k, n) FOR(j, m) o[j] += x[k]*w[k][j];
}
static u64 step(void) {
  layer(y, ${M}, 200);
  return used(y);
}

== threshold-mask
N: 1000..4000
flavour: *O3*
flags: <<<-fno-tree-vectorize -fno-tree-slp-vectorize:::>>>
--
static u8 *p, *o;
static void setup(void) {
  MAKE(p, 8*${N}, rnd());
  MAKE(o, 8*${N}, 0);
}
static u64 step(void) {
  u8 *s = p, *d = o;
  FOR(i, 8*${N}) d[i] = s[i] > 100 ? 255:0;
  return o[0];
}

== flags-as-bytes
N: 1000..4000
flavour: *
--
static <<<bool a[${N}*8], b[${N}*8];:::u64 a[${N}/8], b[${N}/8];>>>
static void setup(void) {
  used(a);
  used(b);
}
NOINLINE static void unite(typeof(*a) *x, typeof(*a) *y, long n) {
  FOR(i, n) x[i] = <<<x[i] || y[i]:::x[i] | y[i]>>>;
}
static u64 step(void) {
  unite(a, b, sizeof a/sizeof*a);
  return a[0];
}

== call-in-rare-path
N: 1000..4000
flavour: *-O3* | clang*
--
static float *x, *y;
static void setup(void) {
  MAKE(x, 2*${N}, unit());
  MAKE(y, 2*${N}, 0);
}
static u64 step(void) {
  int bad = 0;
  FOR(i, 2*${N}) {
    y[i] = x[i]*x[i] + 2;
@slow
    if (x[i] < 0) fprintf(stderr,"negative at %ld\n", i);
@fast
    bad |= x[i] < 0;
@end
  }
  return bad + used(y);
}

== interleaved-colour-gain
N: 1000..4000
flavour: *O3-v3 | clang-O2-v3
--
static <<<struct{u8 r, g, b; }px[4*${N}];:::u8 g[4*${N}];>>>
static void setup(void) {
}
static u64 step(void) {
  FOR(i, 4*${N})<<<px[i].g = px[i].g*3/4 + 9:::g[i] = g[i]*3/4 + 9>>>;
  return used(<<<px:::g>>>);
}

== trips-of-three
N: 1000..4000
flavour: *
--
static int(*t)[3];
static void setup(void) {
  t = (void*)NEW(int, 3*${N});
}
static u64 step(void) {
  int n = opaque(3);
  FOR(i, ${N}) {
    FOR(k, n) t[i][k] += k;
    ${WORK(i)}
  }
  return used(t);
}

== vectorised-reduction
N: 1000..4000
T: int | short | u8 | unsigned
flavour: *-O3* | clang*
--
static ${T} *v;
static void setup(void) {
  MAKE(v, 4*${N}, rnd());
}
static u64 step(void) {
  u32 s = 0;
  FOR(i, 4*${N}) s += v[i]&127;
  return s;
}
