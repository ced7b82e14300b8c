== four-lane-hash
N: 2000..8000
--
static u64 *d;
static void setup(void) {
  MAKE(d, 4*${N}, rnd());
}
static u64 round_(u64 a, u64 x) {
  a += x*0xc2b2ae3d27d4eb4f;
  return(a << 31 | a >> 33)*0x9e3779b185ebca87;
}
static u64 step(void) {
  u64 a = 1, b = 2, c = 3, e = 4;
  for (u64 *p = d; p < d + 4*${N}; p += 4) {
    a = round_(a, p[0]);
    b = round_(b, p[1]);
    c = round_(c, p[2]);
    e = round_(e, p[3]);
  }
  return a ^ b ^ c ^ e;
}

== add-rotate-xor-cipher
N: 2000..8000
--
#define QUARTER(a,b,c,d) a+=b,d=rol(d^a,16),c+=d,b=rol(b^c,12),a+=b,d=rol(d^a,8),c+=d,b=rol(b^c,7)
static u32 x[16];
static u32 rol(u32 v, int k) {
  return v << k | v >> (32-k);
}
static void setup(void) {
  FILL(x, 16, rnd());
}
static u64 step(void) {
  FOR(r, ${N}) {
    FOR(i, 4) QUARTER(x[i], x[4 + i], x[8 + i], x[12 + i]);
    QUARTER(x[0], x[5], x[10], x[15]);
    QUARTER(x[1], x[6], x[11], x[12]);
    QUARTER(x[2], x[7], x[8], x[13]);
    QUARTER(x[3], x[4], x[9], x[14]);
  }
  return x[0];
}

== base64-encode
N: 2000..8000
--
static u8 *s;
static char *o, abc[64];
static void setup(void) {
  MAKE(s, 3*${N}, rnd());
  MAKE(o, 4*${N}, 0);
  FILL(abc, 64, 48 + i);
}
static u64 step(void) {
  char *p = o;
  for (u8 *q = s; q < s + 3*${N}; q += 3, p += 4) {
    u32 w = q[0] << 16 | q[1] << 8 | q[2];
    p[0] = abc[w >> 18];
    p[1] = abc[w >> 12&63];
    p[2] = abc[w >> 6&63];
    p[3] = abc[w&63];
  }
  return used(o);
}

== table-cipher-rounds
N: 2000..8000
--
static u32 t[4][256], *d;
static void setup(void) {
  FOR(k, 4) FILL(t[k], 256, rnd());
  MAKE(d, ${N}, rnd());
}
static u32 mix(u32 a, u32 b, u32 c, u32 e) {
  return t[0][a&255] ^ t[1][b >> 8&255] ^ t[2][c >> 16&255] ^ t[3][e >> 24];
}
static u64 step(void) {
  for (u32 *p = d; p + 4 <= d + ${N}; p += 4) {
    u32 a = p[0], b = p[1], c = p[2], e = p[3];
    FOR(r, 4) {
      u32 w = mix(a, b, c, e), x = mix(b, c, e, a), y = mix(c, e, a, b);
      e = mix(e, a, b, c);
      a = w;
      b = x;
      c = y;
    }
    p[0] = a;
    p[1] = b;
    p[2] = c;
    p[3] = e;
  }
  return d[0];
}

== register-blocked-product
F: float | double
flavour: *O3* | clang*
--
static ${F} a[64][64], b[64][64], c[64][64];
static void setup(void) {
  FOR(y, 64) {
    FILL(a[y], 64, unit());
    FILL(b[y], 64, unit());
  }
}
static u64 step(void) {
  FOR(i, 64) {
    ${F} r[64] = {0};
    for (int k = 0; k < 64; k += 4) FOR(j, 64) r[j] += a[i][k]*b[k][j] + a[i][k + 1]*b[k + 1][j] + a[i][k + 2]*b[k + 2][j] + a[i][k + 3]*b[k + 3][j];
    memcpy(c[i], r, sizeof r);
  }
  return used(c);
}

== five-point-jacobi
M: 32 | 48 | 64
F: float | double
flavour: *O3* | clang*
--
static ${F} u[${M}][${M} + 2], v[${M}][${M} + 2];
static void setup(void) {
  FOR(y, ${M}) FILL(u[y], ${M}, unit());
}
static u64 step(void) {
  FOR(r, 8) {
    for (int y = 1; y < ${M}-1; y++) for (int x = 1; x <= ${M}; x++) v[y][x] = (u[y-1][x] + u[y + 1][x] + u[y][x-1] + u[y][x + 1])/4;
    used(v);
  }
  return 0;
}

== knapsack-two-rows
N: 2000..8000
flavour: *O3* | clang*
--
static int a[${N}], b[${N}];
static void setup(void) {
}
NOINLINE static void item(int *restrict o, const int *p, int w, int v) {
  FOR(c, w) o[c] = p[c];
  for (int c = w; c < ${N}; c++) o[c] = MAX(p[c], p[c-w] + v);
}
static u64 step(void) {
  a[0] = 0;
  FOR(k, 10) {
    item(b, a, 3 + k, 0);
    item(a, b, 9 + k, 0);
  }
  return a[${N}-1];
}

== bit-parallel-match
N: 2000..8000
--
static u64 mask[256];
static char *t;
static void setup(void) {
  t = prose(4*${N});
  FILL(mask, 256, rnd());
}
static u64 step(void) {
  u64 a = 0, b = 0, n = 0;
  FOR(i, 2*${N}) {
    a = (a << 1 | 1)&mask[(u8)t[i]];
    b = (b << 1 | 1)&mask[(u8)t[2*${N} + i]];
    n += (a >> 7&1) + (b >> 7&1);
  }
  return n;
}

== radix-sort-small
N: 2000..8000
--
static u32 *a, *b, *src;
static void setup(void) {
  MAKE(src, ${N}, rnd());
  MAKE(a, ${N} + 99, 0);
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  const u32 *in = src;
  for (int sh = 0; sh < 32; sh += 8) {
    u32 c[257] = {0};
    FOR(i, ${N}) c[(in[i] >> sh&255) + 1]++;
    FOR(i, 256) c[i + 1] += c[i];
    FOR(i, ${N}) b[c[in[i] >> sh&255]++] = in[i];
    SWAP(a, b);
    in = a;
  }
  return a[0];
}

== sorting-network-columns
flavour: *-v3
--
static int v[8][256];
static void setup(void) {
  FOR(k, 8) FILL(v[k], 256, rnd());
}
NOINLINE static void order(int *restrict a, int *restrict b) {
  FOR(i, 256) {
    int l = MIN(a[i], b[i]), h = MAX(a[i], b[i]);
    a[i] = l;
    b[i] = h;
  }
}
static u64 step(void) {
  FOR(r, 40) for (int k = r&1; k < 7; k += 2) order(v[k], v[k + 1]);
  return v[0][0];
}

== parse-fixed-digits
N: 2000..8000
--
static char *t;
static void setup(void) {
  MAKE(t, 8*${N}, 48 + below(10));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    u64 w;
    memcpy(&w, t + 8*i, 8);
    w = (w&0x0f0f0f0f0f0f0f0f)*2561 >> 8;
    w = (w&0x00ff00ff00ff00ff)*6553601 >> 16;
    s += (w&0x0000ffff0000ffff)*42949672960001 >> 32;
  }
  return s;
}

== regular-csv-fields
N: 2000..8000
--
static char *t;
static void setup(void) {
  MAKE(t, 16*${N} + 1, i%16 == 15?'\n':i%4 == 3?',':48 + below(10));
  t[16*${N}] = 0;
}
static u64 step(void) {
  u64 s = 0;
  for (char *p = t; *p; p++) {
    int v = 0;
    while (*p >= '0')v = v*10+*p++-'0';
    s += v;
  }
  return s;
}

== fir-filter
N: 2000..8000
flavour: *O3* | clang*
--
static float *x, *y, h[8];
static void setup(void) {
  MAKE(x, ${N} + 8, unit());
  MAKE(y, ${N}, 0);
  FILL(h, 8, unit());
}
NOINLINE static void fir(float *restrict o, const float *s) {
  FOR(i, ${N}) o[i] = h[0]*s[i] + h[1]*s[i + 1] + h[2]*s[i + 2] + h[3]*s[i + 3] + h[4]*s[i + 4] + h[5]*s[i + 5] + h[6]*s[i + 6] + h[7]*s[i + 7];
}
static u64 step(void) {
  fir(y, x);
  return used(y);
}

== planar-to-grey
N: 2000..8000
flavour: *O3* | clang*
--
static u8 *r, *g, *b, *y;
static void setup(void) {
  MAKE(r, 4*${N}, rnd());
  MAKE(g, 4*${N}, rnd());
  MAKE(b, 4*${N}, rnd());
  MAKE(y, 4*${N}, 0);
}
NOINLINE static void grey(u8 *restrict o, u8 *p, u8 *q, u8 *s) {
  FOR(i, 4*${N}) o[i] = (u16)(77*p[i] + 150*q[i] + 29*s[i]) >> 8;
}
static u64 step(void) {
  grey(y, r, g, b);
  return y[0];
}

== butterflies
F: float | double
flavour: *O3* | clang*
--
static ${F} re[1024], im[1024], c[512], s[512];
static void setup(void) {
  FILL(c, 512, cos(i));
  FILL(s, 512, sin(i));
}
static u64 step(void) {
  FILL(re, 1024, (int)i&7);
  FILL(im, 1024, 1);
  for (int h = 512; h >= 16; h /= 2) for (int o = 0; o < 1024; o += 2*h) {
    ${F} *a = re + o, *b = im + o;
    FOR(k, h) {
      ${F} x = a[k]-a[k + h], y = b[k]-b[k + h];
      a[k] += a[k + h];
      b[k] += b[k + h];
      a[k + h] = x*c[k]-y*s[k];
      b[k + h] = x*s[k] + y*c[k];
    }
  }
  return used(re) + used(im);
}

== big-number-multiply
M: 32 | 48 | 64
--
static u64 a[${M}], b[${M}], c[2*${M}];
static void setup(void) {
  FILL(a, ${M}, rnd());
  FILL(b, ${M}, rnd());
}
static u64 step(void) {
  FOR(i, ${M}) {
    u64 k = 0;
    FOR(j, ${M}) {
      unsigned __int128 t = (unsigned __int128)a[i]*b[j] + c[i + j] + k;
      c[i + j] = t;
      k = t >> 64;
    }
    c[i + ${M}] = k;
  }
  return c[${M}];
}

== hamming-distances
N: 2000..8000
flavour: *-v3
--
static u64(*f)[4], q[4];
static void setup(void) {
  f = (void*)NEW(u64, 4*${N});
  FOR(j, ${N}) FILL(f[j], 4, rnd());
  FILL(q, 4, rnd());
}
static u64 step(void) {
  int best = 999;
  FOR(i, ${N}) {
    int d = 0;
    FOR(k, 4) d += __builtin_popcountll(f[i][k] ^ q[k]);
    best = MIN(best, d);
  }
  return best;
}

== sieve-in-segments
--
static u8 seg[30000];
static int primes[] = {7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};
static void setup(void) {
}
static u64 step(void) {
  memset(seg, 1, sizeof seg);
  FOR(k, 12) for (int j = primes[k]; j < 30000; j += primes[k]) seg[j] = 0;
  return used(seg);
}

== register-machine-loop
N: 2000..8000
--
static struct op{u8 code, a, b, c; }prog[] = {{0, 1, 1, 0}, {1, 2, 2, 1}, {2, 3, 2, 1}, {0, 4, 4, 3}, {3, 0, 0, 0}};
static long r[8];
static void setup(void) {
  used(prog);
}
static u64 step(void) {
  r[0] = ${N};
  for (struct op *p = prog; ; p++) {
    if (p->code == 0) r[p->a] = (u64)r[p->b] + r[p->c];
    else if (p->code == 1) r[p->a] = r[p->b] ^ r[p->c];
    else if (p->code == 2) r[p->a] = r[p->b]&r[p->c];
    else if (--r[0]) p = prog-1;
    else break;
  }
  return r[4];
}

== open-addressing-hits
--
static struct e{u32 k, v; }t[4096];
static u32 slot(u32 k) {
  u32 h = k*2654435769u >> 20;
  while (t[h].k && t[h].k != k) h = (h + 1)&4095;
  return h;
}
static void setup(void) {
  for (u32 k = 1; k <= 700; k++) t[slot(k)] = (struct e) {
    k, k
  };
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 10) for (u32 k = 1; k <= 700; k++) s += t[slot(k)].v++;
  return s;
}

== unpack-twelve-bits
N: 2000..8000
--
static u8 *p;
static u16 *o;
static void setup(void) {
  MAKE(p, 6*${N} + 8, rnd());
  MAKE(o, 4*${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    u64 w;
    memcpy(&w, p + 6*i, 8);
    FOR(k, 4) o[4*i + k] = w >> 12*k&4095;
  }
  return used(o);
}

== delta-zigzag
N: 2000..8000
flavour: *O3* | clang*
--
static int *v;
static u32 *o;
static void setup(void) {
  MAKE(v, ${N} + 1, below(9999));
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    int d = v[i + 1]-v[i];
    o[i] = (u32)d << 1 ^ d >> 31;
  }
  return used(o);
}

== transform-vertices
N: 2000..8000
flavour: *O3* | clang*
--
static float m[4][4], (*v)[4], (*o)[4];
static void setup(void) {
  FOR(k, 4) FILL(m[k], 4, unit());
  v = (void*)NEW(float, 4*${N});
  o = (void*)NEW(float, 4*${N});
  FOR(j, ${N}) FILL(v[j], 4, unit());
}
static u64 step(void) {
  FOR(i, ${N}) {
    float r[4];
    FOR(k, 4) r[k] = m[0][k]*v[i][0] + m[1][k]*v[i][1] + m[2][k]*v[i][2] + m[3][k]*v[i][3];
    memcpy(o[i], r, 16);
  }
  return used(o);
}

== quantised-dot
flavour: *O3* | clang*
--
static i16 *w, x[256];
static int y[64];
static void setup(void) {
  MAKE(w, 64*256, below(99));
  FILL(x, 256, below(99));
}
static u64 step(void) {
  FOR(r, 64) {
    int s = 0;
    FOR(k, 256) s += w[r*256 + k]*x[k];
    y[r] = MAX(s, 0);
  }
  return used(y);
}

== bitboard-life
--
static u64 g[66], h[66];
static void setup(void) {
  FILL(g, 66, rnd());
}
static u64 step(void) {
  FOR(t, 40) {
    FOR(y, 64) {
      u64 n[] = {g[y] << 1, g[y], g[y] >> 1, g[y + 1] << 1, g[y + 1] >> 1, g[y + 2] << 1, g[y + 2], g[y + 2] >> 1}, a = 0, b = 0, c = 0;
      _Pragma("GCC unroll 8") FOR(k, 8) {
        u64 x = a&n[k];
        a ^= n[k];
        c |= b&x;
        b ^= x;
      }
      h[y + 1] = b&~c&(a | g[y + 1]);
    }
    used(h);
    used(g);
  }
  return 0;
}

== long-lines-by-memchr
N: 2000..8000
--
static char *t;
static void setup(void) {
  MAKE(t, ${N}*50, i%1500 == 0?'\n':'a');
}
static u64 step(void) {
  u64 n = 0;
  for (char *p = t; (p = memchr(p,'\n', t + ${N}*50-p)); p++)n++;
  return n;
}

== morton-codes
N: 2000..8000
--
static u16 *x;
static u32 *o;
static u32 spread(u32 v) {
  v = (v | v << 8)&0xff00ff;
  v = (v | v << 4)&0xf0f0f0f;
  v = (v | v << 2)&0x33333333;
  return(v | v << 1)&0x55555555;
}
static void setup(void) {
  MAKE(x, 2*${N}, rnd());
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = spread(x[i]) | spread(x[${N} + i]) << 1;
  return used(o);
}

== counter-based-noise
N: 2000..8000
--
static float *o;
static u32 at;
static void setup(void) {
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  u32 b = at += ${N};
  FOR(i, ${N}) {
    u32 x = (b + i)*0x9e3779b9u;
    x = (x ^ x >> 16)*0x7feb352d;
    x = (x ^ x >> 15)*0x846ca68b;
    o[i] = (int)(x >> 8)*0x1p-24f;
  }
  return used(o);
}

== integer-block-transform
--
static int b[64][8][8];
static void setup(void) {
  FOR(k, 64) FOR(y, 8) FILL(b[k][y], 8, below(255));
}
static u64 step(void) {
  FOR(k, 64) FOR(y, 4) FOR(x, 8) {
    int p = b[k][y][x], q = b[k][7-y][x];
    b[k][y][x] = (p + q)*181 >> 9;
    b[k][7-y][x] = ((p-q)*181 >> 9) + 64;
  }
  return used(b);
}

== bump-allocator-records
N: 2000..8000
--
struct r{u32 id, len; u64 sum; };
static char *arena;
static void setup(void) {
  arena = NEW(char, ${N}*48);
}
static u64 step(void) {
  char *top = arena;
  FOR(i, ${N}) {
    struct r *p = (void*)top;
    top += 16 + (i&3)*8;
    *p = (struct r) {
      i, i&3, scramble(i)
    };
  }
  return used(top);
}

== sobel-rows
M: 32 | 48 | 64
flavour: *O3* | clang*
--
static u8 p[${M}][258], o[${M}][256];
static void setup(void) {
  FOR(y, ${M}) FILL(p[y], 258, rnd());
}
static u64 step(void) {
  FOR(y, ${M}-2) FOR(x, 256) {
    short g = p[y][x] + 2*p[y + 1][x] + p[y + 2][x]-p[y][x + 2]-2*p[y + 1][x + 2]-p[y + 2][x + 2];
    o[y][x] = abs(g) >> 2;
  }
  return used(o);
}

== nearest-centroid
flavour: *O3* | clang*
--
static float x[1024], y[1024], best[1024];
static void setup(void) {
  FILL(x, 1024, unit());
  FILL(y, 1024, unit());
}
static u64 step(void) {
  FILL(best, 1024, 9);
  FOR(c, 16) {
    float a = x[c], b = y[c];
    FOR(i, 1024) {
      float d = (x[i]-a)*(x[i]-a) + (y[i]-b)*(y[i]-b);
      best[i] = MIN(best[i], d);
    }
  }
  return used(best);
}

== long-runs-encoded
N: 2000..8000
--
static u8 *p;
static u32 *o;
static void setup(void) {
  MAKE(p, ${N}*8 + 8, i/512);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  int n = 0;
  for (long i = 0; i < ${N}*8; ) {
    u64 w, same = p[i]*0x0101010101010101u;
    long from = i;
    do {
      i += 8;
      memcpy(&w, p + i, 8);
    }
    while (i < ${N}*8 && w == same);
    o[n++] = i-from;
  }
  return n + used(o);
}

== two-digits-at-a-time
N: 2000..8000
--
static char pair[200], *o;
static u32 *v;
static void setup(void) {
  FILL(pair, 200, 48 + (i&1 ? i/2%10:i/20));
  MAKE(v, ${N}, below(1e8));
  MAKE(o, 8*${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    u32 h = v[i]/10000, l = v[i]%10000, d[] = {h/100, h%100, l/100, l%100};
    FOR(k, 4) memcpy(o + 8*i + 2*k, pair + 2*d[k], 2);
  }
  return used(o);
}

== closure-by-bitsets
--
static u64 r[256][4];
static void setup(void) {
  FOR(k, 256) FILL(r[k], 4, rnd()&rnd());
}
static u64 step(void) {
  FOR(k, 64) {
    u64 t[4];
    memcpy(t, r[k], 32);
    FOR(i, 256) {
      u64 m = -(r[i][0] >> k&1);
      FOR(w, 4) r[i][w] |= t[w]&m;
    }
  }
  return used(r);
}

== viterbi-step
M: 32 | 48 | 64
flavour: *O3* | clang*
--
static short a[${M}*4 + 2], b[${M}*4 + 2], e[${M}*4];
static void setup(void) {
  FILL(e, ${M}*4, below(9));
}
static u64 step(void) {
  FOR(t, 100) {
    FOR(s, ${M}*4) b[s + 1] = (MIN(MIN(a[s], a[s + 2]) + 2, a[s + 1]) + e[s])&4095;
    FOR(s, ${M}*4) a[s + 1] = (MIN(b[s] + 1, b[s + 1]) + e[s])&4095;
  }
  return a[3];
}

== validate-packets
N: 2000..8000
--
static struct h{u8 ver, ttl; u16 len; u32 src, dst, sum; }*p;
static u32 out[16];
static void setup(void) {
  MAKE(p, ${N}, ((struct h){4, 64, 100 + below(900), rnd(), rnd()}));
}
static u64 step(void) {
  u64 bytes = 0;
  FOR(i, ${N}) {
    struct h *q = p + i;
    if (q->ver != 4 || !q->ttl || q->len > 1500) continue;
    q->sum = (q->src >> 16) + (q->dst&65535) + q->len;
    out[(q->src ^ q->dst)&15]++;
    bytes += q->len;
  }
  return bytes + used(out);
}

== polynomial-exponential
N: 2000..8000
flavour: *O3* | clang*
--
static float *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    float v = x[i], w = v*v;
    y[i] = (1 + v) + w*(.5f + v*.1667f) + w*w*(.0417f + v*.0083f);
  }
  return used(y);
}

== heap-of-rising-timers
N: 2000..8000
--
static u32 h[65], now_;
static void setup(void) {
  FILL(h, 65, i);
  now_ = 65;
}
static u64 step(void) {
  FOR(r, ${N}) {
    u32 x = now_++;
    int i = 1;
    for (int c; (c = 2*i) < 64; i = c) {
      c += h[c + 1] < h[c];
      h[i] = h[c];
    }
    h[i] = x;
  }
  return h[1];
}

== civil-dates
N: 2000..8000
--
static u32 *d, *o;
static void setup(void) {
  MAKE(d, ${N}, 719468 + below(30000));
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    u32 e = d[i]%146097, y = (e-e/1460 + e/36524-e/146096)/365, n = e-(365*y + y/4-y/100), m = (5*n + 2)/153;
    o[i] = y << 9 | m << 5 | (n-(153*m + 2)/5 + 1);
  }
  return used(o);
}

== message-schedule
N: 2000..8000
--
static u32 w[64];
static u32 ror(u32 x, int k) {
  return x >> k | x << (32-k);
}
static void setup(void) {
  FILL(w, 64, rnd());
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
  FOR(r, ${N}/32) FOR(i, 64) {
    u32 t = h + (ror(e, 5) ^ ror(e, 12) ^ ror(e, 23)) + ((e&f) ^ (~e&g)) + w[i], u = (ror(a, 3) ^ ror(a, 14) ^ ror(a, 21)) + ((a&b) ^ (a&c) ^ (b&c));
    h = g;
    g = f;
    f = e;
    e = d + t;
    d = c;
    c = b;
    b = a;
    a = t + u;
  }
  return a;
}

== match-finder-on-repeats
N: 2000..8000
--
static u8 *t;
static u16 last[4096];
static void setup(void) {
  MAKE(t, ${N}*8 + 64, i < 200 ? rnd():t[i-200]);
}
static u64 step(void) {
  u64 s = 0;
  for (int i = 0; i < ${N}*8; i += 8) {
    u64 w, v;
    memcpy(&w, t + i, 8);
    u32 h = w*0x9e3779b185ebca87 >> 52;
    memcpy(&v, t + last[h], 8);
    last[h] = i;
    s += v == w ? 8:__builtin_ctzll(v ^ w)/8;
  }
  return s;
}

== sparse-rows-banded
N: 2000..8000
F: float | double
also: scalar-loop
--
static ${F} *v, *x, *y;
static int *col;
static void setup(void) {
  MAKE(v, 5*${N}, unit());
  MAKE(x, ${N} + 40, unit());
  MAKE(y, ${N}, 0);
  MAKE(col, 5*${N}, i/5 + i%5*8);
}
static u64 step(void) {
  FOR(r, ${N}) {
    ${F} s = 0;
    FOR(k, 5) s += v[5*r + k]*x[col[5*r + k]];
    y[r] = s;
  }
  return used(y);
}

== slab-ray-tests
flavour: *O3* | clang*
--
static float lo[2][1024], hi[2][1024];
static void setup(void) {
  FOR(k, 2) {
    FILL(lo[k], 1024, unit());
    FILL(hi[k], 1024, lo[k][i]+.1);
  }
}
static u64 step(void) {
  int n = 0;
  FOR(r, 8) {
    float a = 1 + r*.1f, b = 2-r*.1f;
    FOR(i, 1024) {
      float p = lo[0][i]*a, q = lo[1][i]*b, s = hi[0][i]*a, t = hi[1][i]*b;
      n += MAX(p, q) < MIN(s, t);
    }
  }
  return n;
}

== ring-of-messages
N: 2000..8000
--
static struct m{u32 kind, len; u64 body; }q[256];
static u32 head, tail;
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, ${N}/16) {
    FOR(k, 16) q[tail++&255] = (struct m) {
      k, r, s + k
    };
    used(q);
    FOR(k, 16) {
      struct m *m = q + (head++&255);
      s += m->len ^ m->body >> m->kind;
    }
  }
  return s;
}

== knight-moves
N: 2000..8000
--
static u64 *b;
static void setup(void) {
  MAKE(b, ${N}, rnd()&rnd()&rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    u64 x = b[i], p = (x >> 1&0x7f7f7f7f7f7f7f7f) | (x << 1&0xfefefefefefefefe), q = (x >> 2&0x3f3f3f3f3f3f3f3f) | (x << 2&0xfcfcfcfcfcfcfcfc);
    s += (p << 16 | p >> 16 | q << 8 | q >> 8)&~x;
  }
  return s;
}

== bilinear-upscale
also: scalar-loop
--
static u8 a[65][65], o[128][128];
static void setup(void) {
  FOR(y, 65) FILL(a[y], 65, rnd());
}
static u64 step(void) {
  FOR(y, 64) FOR(x, 64) {
    int p = a[y][x], q = a[y][x + 1], r = a[y + 1][x], s = a[y + 1][x + 1];
    o[2*y][2*x] = p;
    o[2*y][2*x + 1] = (p + q)/2;
    o[2*y + 1][2*x] = (p + r)/2;
    o[2*y + 1][2*x + 1] = (p + q + r + s)/4;
  }
  return used(o);
}

== montgomery-butterflies
--
static u32 a[2048], w[1024];
static u32 reduce(u64 t) {
  u32 m = (u32)t*998244351u, r = (t + (u64)m*998244353) >> 32;
  return MIN(r, r-998244353);
}
static void setup(void) {
  FILL(a, 2048, below(9e8));
  FILL(w, 1024, below(9e8));
}
static u64 step(void) {
  FOR(r, 8) FOR(i, 1024) {
    u32 u = a[i], v = reduce((u64)a[i + 1024]*w[i]), s = u + v, d = u-v;
    a[i] = MIN(s, s-998244353);
    a[i + 1024] = MIN(d, d + 998244353);
  }
  return a[0];
}

== subset-sums-by-shifts
--
static u64 b[2][257];
static void setup(void) {
}
static u64 step(void) {
  b[0][1] = 1;
  FOR(k, 100) {
    u64 *p = b[k&1], *q = b[~k&1];
    int s = 1 + k%62;
    FOR(i, 256) q[i + 1] = p[i + 1] | p[i + 1] << s | p[i] >> (64-s);
  }
  return b[0][9];
}

== structural-characters
N: 2000..8000
--
static char *t;
static u8 cls[256];
static u32 *at;
static void setup(void) {
  t = prose(${N}*4);
  cls[','] = cls['.'] = cls['\n'] = 1;
  MAKE(at, ${N}*4 + 1, 0);
}
static u64 step(void) {
  u32 n = 0;
  FOR(i, ${N}*4) {
    at[n] = i;
    n += cls[(u8)t[i]];
  }
  return n + used(at);
}

== quaternion-products
N: 2000..8000
F: float | double
--
static struct q{${F} w, x, y, z; }*a;
static void setup(void) {
  MAKE(a, ${N}, ((struct q){1, 0, 0, 0}));
}
static u64 step(void) {
  FOR(i, ${N}) {
    struct q p = a[i];
    a[i] = (struct q) {
      (p.w-p.x-p.y-p.z)/2, (p.w + p.x + p.y-p.z)/2, (p.w-p.x + p.y + p.z)/2, (p.w + p.x-p.y + p.z)/2
    };
  }
  return used(a);
}

== range-sums-from-prefixes
N: 2000..8000
--
static long *p;
static u16 *q;
static void setup(void) {
  MAKE(p, 2049, i*i);
  MAKE(q, 2*${N}, below(1024));
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}) s += p[q[2*i] + q[2*i + 1]]-p[q[2*i]];
  return s;
}
