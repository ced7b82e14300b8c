== vector-getter
N: 2000..8000
T: int | long | unsigned
also: scalar-loop
--
struct vec{${T} *at; size_t n; };
static struct vec v;
<<<NOINLINE :::inline >>>static ${T} get(const struct vec *p, size_t i) {
  return p->at[i];
}
<<<NOINLINE :::inline >>>static size_t size(const struct vec *p) {
  return p->n;
}
static void setup(void) {
  MAKE(v.at, ${N}, below(99));
  v.n = ${N};
}
static u64 step(void) {
  u64 s = 0;
  for (size_t i = 0; i < size(&v); i++) {
    s += get(&v, i);
    ${WORK(i)}
  }
  return s;
}

== vec3-operators
N: 2000..8000
F: float | double
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
typedef struct{${F} x, y, z; }v3;
static v3 *p, *v;
static v3 add(v3 a, v3 b) {
  return(v3) {
    a.x + b.x, a.y + b.y, a.z + b.z
  };
}
static v3 mul(v3 a, ${F} s) {
  return(v3) {
    a.x*s, a.y*s, a.z*s
  };
}
static void setup(void) {
  MAKE(p, ${N}, ((v3){1, 2, 3}));
  MAKE(v, ${N}, ((v3){unit(), 1, 0}));
}
static u64 step(void) {
  FOR(i, ${N}) p[i] = add(p[i], mul(v[i], .01f));
  return used(p);
}

== map-with-callback
N: 2000..8000
T: int | long | unsigned
also: scalar-loop
--
static ${T} *a, *b;
static ${T} twice(${T} x) {
  return 2*x + 1;
}
<<<NOINLINE :::inline >>>static void map(${T} *o, const ${T} *x, int n, ${T}(*f)(${T})){FOR(i, n) o[i] = f(x[i]); }
static void setup(void) {
  MAKE(a, ${N}, i);
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  map(b, a, ${N}, twice);
  return used(b);
}

== set-pixel
also: scalar-loop
M: 64..200
--
struct img{int w; u32 *px; };
static struct img m;
<<<NOINLINE :::inline >>>static void put(struct img *p, int x, int y, u32 c) {
  p->px[y*p->w + x] = c;
}
<<<NOINLINE :::inline >>>static u32 rgb(int r, int g, int b) {
  return r << 16 | g << 8 | b;
}
static void setup(void) {
  m.w = ${M};
  MAKE(m.px, ${M}*${M}, 0);
}
static u64 step(void) {
  FOR(y, ${M}) FOR(x, ${M}) put(&m, x, y, rgb(x, y, x ^ y));
  return used(m.px);
}

== min-in-edit-distance
also: dependency-chain
M: 100..300
--
static char *a, *b;
static int r[2][${M} + 1];
<<<NOINLINE :::inline >>>static int min2(int x, int y) {
  return x < y ? x:y;
}
static void setup(void) {
  a = prose(2*${M});
  b = a + ${M};
}
static u64 step(void) {
  FOR(i, ${M}) {
    int *p = r[i&1], *c = r[~i&1];
    c[0] = i;
    FOR(j, ${M}) c[j + 1] = min2(min2(p[j + 1], c[j]) + 1, p[j] + (a[i] != b[j]));
  }
  return r[0][${M}];
}

== bit-reader
N: 2000..8000
also: dependency-chain
--
struct rd{const u8 *p; size_t at; };
static u8 *d;
<<<NOINLINE :::inline >>>static int bit(struct rd *r) {
  int b = r->p[r->at >> 3] >> (r->at&7)&1;
  r->at++;
  return b;
}
static void setup(void) {
  MAKE(d, ${N}, rnd());
}
static u64 step(void) {
  struct rd r = {d, 0};
  u64 s = 0;
  FOR(i, 8*${N}) {
    s += bit(&r);
    ${WORK(s)}
  }
  return s;
}

== iterator-next
N: 2000..8000
T: int | long | unsigned
also: scalar-loop
--
struct it{${T} *p, *end; };
static ${T} *a;
<<<NOINLINE :::inline >>>static bool next(struct it *i, ${T} *o) {
  if (i->p == i->end) return false;
  *o = *i->p++;
  return true;
}
static void setup(void) {
  MAKE(a, ${N}, i);
}
static u64 step(void) {
  struct it i = {a, a + ${N}};
  ${T} x;
  u64 s = 0;
  while (next(&i, &x)) {
    s += x ^ 5;
    ${WORK(x)}
  }
  return s;
}

== recursive-sum
--
static int *a;
NOINLINE static long total(int lo, int hi) {
@slow
  if (hi-lo == 1) return a[lo];
@fast
  if (hi-lo <= 256) {
    long s = 0;
    for (int i = lo; i < hi; i++) s += a[i];
    return s;
  }
@end
  int m = (lo + hi)/2;
  return total(lo, m) + total(m, hi);
}
static void setup(void) {
  MAKE(a, 8192, i);
}
static u64 step(void) {
  return total(0, 8192);
}

== tiny-memcpy-calls
N: 2000..8000
also: scalar-loop
--
static u8 *a, *b;
static void setup(void) {
  MAKE(a, 4*${N}, i);
  MAKE(b, 4*${N}, 0);
}
static u64 step(void) {
  size_t w = <<<opaque(4):::4>>>;
  FOR(i, ${N}) memcpy(b + 4*(${N}-1-i), a + 4*i, w);
  return used(b);
}

== disabled-logging
N: 2000..8000
T: int | long | unsigned
also: scalar-loop
--
static int level;
static ${T} *a;
NOINLINE static void trace(int l, const char *f, long x, long y) {
  if (l <= level) printf(f, x, y);
}
static void setup(void) {
  level = opaque(0);
  MAKE(a, ${N}, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    <<<:::if (level >= 3)>>>trace(3,"%ld %ld", i, s);
    s += a[i];
    ${WORK(s)}
  }
  return s;
}

== hash-rounds
N: 2000..8000
also: dependency-chain
flags: <<<-fno-inline:::>>>
--
static u32 *m;
static u32 rol(u32 x, int k) {
  return x << k | x >> (32-k);
}
static u32 ch(u32 a, u32 b, u32 c) {
  return(a&b) | (~a&c);
}
static void setup(void) {
  MAKE(m, ${N}, rnd());
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3, d = 4;
  FOR(i, ${N}) {
    u32 t = rol(a, 5) + ch(b, c, d) + m[i];
    d = c;
    c = rol(b, 30);
    b = a;
    a = t;
  }
  return a;
}

== layers-of-wrappers
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *a;
<<<NOINLINE :::inline >>>static ${F} raw(int i) {
  return a[i];
}
<<<NOINLINE :::inline >>>static ${F} checked(int i) {
  return i < ${N} ? raw(i) + 1:0;
}
<<<NOINLINE :::inline >>>static ${F} scaled(int i) {
  return 2*checked(i);
}
static void setup(void) {
  MAKE(a, 2*${N}, unit());
}
static u64 step(void) {
  FOR(i, ${N}) a[${N} + i] = scaled(i);
  return used(a);
}

== call-per-row
M: 200..900
--
static int *a;
NOINLINE static int row(const int *p) {
  int s = 0;
  for (int i = 0; i < ${M}/8*8; i++) s += p[i] ^ p[i] >> 3;
  return s;
}
static void setup(void) {
  MAKE(a, ${M}*30, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 30) s += row(a + r*${M});
  return s;
}

== call-with-real-work
N: 2000..8000
--
NOINLINE static u64 mix(u64 x) {
  u64 a = x, b = ~x, c = x*3, d = x + 9;
  FOR(i, 16) {
    a += b >> 3;
    b ^= c << 2;
    c += d >> 5;
    d ^= x + i;
  }
  return a ^ b ^ c ^ d;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) s += mix(i);
  return s;
}

== matrix-element-functions
F: float | double
also: scalar-loop
M: 20..40
--
static struct m{int n; ${F} *at; }a, b;
<<<NOINLINE :::inline >>>static ${F} get(const struct m *m, int i, int j) {
  return m->at[i*m->n + j];
}
<<<NOINLINE :::inline >>>static void set(struct m *m, int i, int j, ${F} v) {
  m->at[i*m->n + j] = v;
}
static void setup(void) {
  a.n = b.n = 2*${M};
  MAKE(a.at, 4*${M}*${M}, unit());
  MAKE(b.at, 4*${M}*${M}, 0);
}
static u64 step(void) {
  FOR(i, 2*${M}) FOR(j, 2*${M}) set(&b, i, j, get(&a, i, j) + get(&b, i, j)/2);
  return used(b.at);
}

== stack-push-and-pop
N: 2000..8000
T: int | long | unsigned
also: scalar-loop
--
static struct s{${T} at[64]; int n; }st;
<<<NOINLINE :::inline >>>static void push(struct s *p, ${T} v) {
  p->at[p->n++] = v;
}
<<<NOINLINE :::inline >>>static ${T} pop(struct s *p) {
  return p->at[--p->n];
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    push(&st, i);
    push(&st, 3);
    ${T} a = pop(&st);
    s += a*pop(&st);
    ${WORK(s)}
  }
  return s;
}

== complex-helpers
N: 2000..8000
also: dependency-chain
flags: <<<-fno-inline:::>>>
--
typedef struct{double re, im; }cx;
static cx *z;
static cx mul(cx a, cx b) {
  return(cx) {
    a.re*b.re-a.im*b.im, a.re*b.im + a.im*b.re
  };
}
static cx conj_(cx a) {
  return(cx) {
    a.re, -a.im
  };
}
static void setup(void) {
  MAKE(z, ${N}, ((cx){unit(), unit()}));
}
static u64 step(void) {
  FOR(i, ${N}) z[i] = conj_(mul(z[i], (cx){.6, .8}));
  return used(z);
}

== character-classes
N: 2000..8000
also: branch-mispredict
--
static char *t;
<<<NOINLINE :::inline >>>static bool digit(int c) {
  return c-48u < 10;
}
<<<NOINLINE :::inline >>>static bool letter(int c) {
  return(c | 32)-97u < 26;
}
static void setup(void) {
  t = prose(2*${N});
}
static u64 step(void) {
  long n = 0;
  FOR(i, 2*${N}) {
    n += digit(t[i]) | letter(t[i]);
    ${WORK(n)}
  }
  return n;
}

== big-endian-readers
N: 2000..8000
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
static u8 *d;
static u32 be16(const u8 *p) {
  return p[0] << 8 | p[1];
}
static u32 be32(const u8 *p) {
  return be16(p) << 16 | be16(p + 2);
}
static void setup(void) {
  MAKE(d, 4*${N}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += be32(d + 4*i);
    ${WORK(s)}
  }
  return s;
}

== sink-per-byte
N: 2000..8000
also: scalar-loop
--
static struct sink{void(*put)(struct sink*, const u8*, int); u32 sum; }out;
static u8 *d;
static void add(struct sink *s, const u8 *p, int n) {
  u32 t = 0;
  FOR(i, n) t += p[i];
  s->sum += t;
}
static void setup(void) {
  out.put = add;
  used(&out);
  MAKE(d, 4*${N}, i);
}
static u64 step(void) {
  <<<FOR(i, 4*${N}) out.put(&out, d + i, 1);:::out.put(&out, d, 4*${N});>>>
  return out.sum;
}

== bitset-test-and-set
N: 2000..8000
also: scalar-loop
--
static u64 w[256];
<<<NOINLINE :::inline >>>static bool test(const u64 *b, u32 k) {
  return b[k/64] >> k%64&1;
}
<<<NOINLINE :::inline >>>static void flip(u64 *b, u32 k) {
  b[k/64] ^= 1ul << k%64;
}
static void setup(void) {
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += test(w, i*37&16383);
    flip(w, i*101&16383);
    ${WORK(n)}
  }
  return n;
}

== fixed-point-operators
N: 2000..8000
also: scalar-loop
--
static int *a;
<<<NOINLINE :::inline >>>static int times(int x, int y) {
  return(long)x*y >> 16;
}
<<<NOINLINE :::inline >>>static int lerp(int x, int y, int t) {
  return x + times(y-x, t);
}
static void setup(void) {
  MAKE(a, ${N} + 1, below(1e6));
}
static u64 step(void) {
  FOR(i, ${N}) a[i] = lerp(a[i], a[i + 1], 20000);
  return a[0];
}

== varargs-sum
N: 2000..8000
also: scalar-loop
--
#include <stdarg.h>
NOINLINE static long total(int n, ...) {
  va_list l;
  va_start(l, n);
  long s = 0;
  while (n--) s += va_arg(l, long);
  va_end(l);
  return s;
}
static long *a;
static void setup(void) {
  MAKE(a, ${N} + 2, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s ^= <<<total(3, a[i], a[i + 1], a[i + 2]):::a[i] + a[i + 1] + a[i + 2]>>>;
    ${WORK(s)}
  }
  return s;
}

== library-abs-not-builtin
N: 2000..8000
also: scalar-loop
flags: <<<-fno-builtin:::>>>
--
static int *a;
static float *x;
static void setup(void) {
  MAKE(a, ${N}, below(99)-50);
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}) {
    s += abs(a[i]);
    x[i] = fabsf(x[i]);
  }
  return s;
}

== generic-swap
N: 2000..8000
T: int | long | unsigned
also: redundant-copy
--
static ${T} *a;
<<<NOINLINE :::inline >>>static void swap(void *p, void *q, size_t n) {
  char t[16];
  memcpy(t, p, n);
  memcpy(p, q, n);
  memcpy(q, t, n);
}
static void setup(void) {
  MAKE(a, 2*${N}, i);
}
static u64 step(void) {
  FOR(i, ${N}) swap(a + i, a + 2*${N}-1-i, sizeof*a);
  return a[0];
}

== instrumented-functions
N: 2000..8000
F: float | double
also: scalar-loop
flags: <<<-finstrument-functions:::>>>
--
static ${F} *x;
static ${F} square(${F} v) {
  return v*v;
}
static ${F} ease(${F} v) {
  return square(v)*(3-2*v);
}
static void setup(void) {
  MAKE(x, 2*${N}, unit());
}
static u64 step(void) {
  FOR(i, ${N}) x[${N} + i] = ease(x[i]);
  return used(x);
}
