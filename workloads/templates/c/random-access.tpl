== gather-with-prefetch
N: 8000000..14000000
Q: 100000..200000
also: tlb-pressure
--
static u64 *t;
static u32 *ix;
static void setup(void) {
  t = HUGE(u64, ${N});
  memset(t, 1, 8ul*${N});
  MAKE(ix, ${Q}*4 + 32, below(${N}));
}
static u64 step(void) {
  static int part;
  u32 *p = ix + part++%4*${Q};
  u64 s = 0;
  FOR(i, ${Q}) {
    <<<:::__builtin_prefetch(t + p[i + 24]);>>>
    u64 x = t[p[i]];
    FOR(k, 6) x = scramble(x) >> 1;
    s += x;
  }
  return s;
}

== count-big-keys
N: 8000000..14000000
Q: 100000..200000
also: tlb-pressure
--
static u32 *c, *k;
static void setup(void) {
  c = HUGE(u32, 2*${N});
  MAKE(k, ${Q}*8,<<<below(2*${N}):::i*(2*${N}/${Q}/8)/8 + below(64)>>>);
}
static u64 step(void) {
  static int part;
  u32 *p = k + part++%8*${Q};
  FOR(i, ${Q}) {
    c[p[i]]++;
    ${WORK(i)}
  }
  return used(c);
}

== hash-probe-oversized
Q: 100000..200000
also: tlb-pressure
--
struct slot{u64 key, val; };
static struct slot *t;
static u64 n;
static void setup(void) {
  t = HUGE(struct slot, 1 << 22);
  memset(t, 1,<<<16 << 22:::16 << 13>>>);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    u64 k = ++n;
    struct slot *e = t + (scramble(k)>><<<42:::51>>>);
    s += e->key == k ? 0:e->val;
    ${WORK(k)}
  }
  return s;
}

== bloom-unblocked
Q: 100000..200000
also: tlb-pressure
--
static u64 *f, n;
static void setup(void) {
  f = HUGE(u64, 1 << 23);
  memset(f, 85, 8 << 23);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}/4) {
    u64 h = scramble(++n), all = 1;
    FOR(k, 6) {
      u64 g = scramble(h + k);
      all &= f[<<<g >> 41:::(h >> 41&~7ul) + (g >> 61)>>>] >> (g >> 20&63);
    }
    s += all;
  }
  return s;
}

== permute-records
also: tlb-pressure
M: 800000..1200000
--
static double *a, *b;
static u32 *p;
static void setup(void) {
  MAKE(a, ${M}*8, 1);
  MAKE(b, ${M}, 0);
  MAKE(p, ${M},<<<below(${M}*8):::i + below(8)>>>);
}
static u64 step(void) {
  FOR(i, ${M}/2) b[i] = a[p[i]]*2;
  return used(b);
}

== sparse-matvec-unordered
N: 8000000..14000000
Q: 100000..200000
also: dependency-chain, tlb-pressure
--
static double *x, *v, *y;
static int *col;
static void setup(void) {
  MAKE(x, ${N}, 1);
  MAKE(v, ${Q}*4, .5);
  MAKE(col, ${Q}*4,<<<below(${N}):::i/8 + below(300)>>>);
  MAKE(y, ${Q}/2, 0);
}
static u64 step(void) {
  FOR(r, ${Q}/2) {
    double s = 0;
    for (long j = 8*r; j < 8*r + 8; j++) s += v[j]*x[col[j]];
    y[r] = s;
  }
  return used(y);
}

== flags-as-ints
Q: 100000..200000
also: tlb-pressure
--
static <<<int:::u8>>> *seen;
static u64 n;
static void setup(void) {
  MAKE(seen,<<<1 << 24:::1 << 21>>>, 5);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    u32 k = scramble(++n) >> 40;
    s += <<<seen[k]&1:::seen[k >> 3] >> (k&7)&1>>>;
    ${WORK(k)}
  }
  return s;
}

== embedding-rows
Q: 100000..200000
also: tlb-pressure, scalar-loop
--
static float(*e)[16], sum[16];
static u64 n;
static void setup(void) {
  e = (void*)HUGE(float, 16 << 20);
  memset(e, 0, 64 << 20);
}
static u64 step(void) {
  FOR(i, ${Q}/2) {
    n++;
    float *r = e[<<<scramble(n) >> 44:::n/4&0xfffff>>>];
    FOR(k, 16) sum[k] += r[k];
  }
  return used(sum);
}

== deposit-particles
Q: 100000..200000
also: tlb-pressure
M: 2000..3000
--
static float *g;
static struct p{u16 x, y; float q; }*a;
static void setup(void) {
  g = HUGE(float, 4*${M}*${M});
  MAKE(a, ${Q}*3, ((struct p){<<<below(2*${M}-1), below(2*${M}-1):::i%${M}, i/${M}>>>, 1}));
}
static u64 step(void) {
  FOR(i, ${Q}*3) {
    float *c = g + a[i].y*2*${M} + a[i].x;
    c[0] += a[i].q;
    c[2*${M}] += a[i].q*.5f;
  }
  return used(g);
}

== array-of-shuffled-pointers
also: tlb-pressure
M: 500000..700000
--
struct o{long v, w, pad[6]; };
static struct o *pool, **p;
static void setup(void) {
  pool = HUGE(struct o, 2*${M});
  u32 *r = permutation(${M});
  MAKE(p, ${M}, pool+<<<2*r[i]:::i>>>);
  memset(pool, 1, 128ul*${M});
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${M}) {
    s += p[i]->v*p[i]->w;
    ${WORK(s)}
  }
  return s;
}

== table-beyond-second-level
Q: 100000..200000
T: u32 | float | int
also: tlb-pressure
M: 1000000..3000000
--
static ${T} *t;
static u32 *k;
static void setup(void) {
  MAKE(t, ${M}, i&63);
  MAKE(k, ${Q}*2, below(<<<${M}:::4000>>>));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}*2) {
    s += (int)t[k[i]];
    ${WORK(s)}
  }
  return s;
}

== edges-update-ranks
N: 8000000..14000000
Q: 100000..200000
also: tlb-pressure
--
static float *from, *to;
static struct e{u32 u, v; }*g;
static void setup(void) {
  MAKE(from, ${N}, 1);
  MAKE(to, ${N}, 0);
  MAKE(g, ${Q}*3, ((struct e){<<<below(${N}), below(${N}):::i/4, i/4 + below(2000)>>>}));
}
static u64 step(void) {
  FOR(i, ${Q}*3) to[g[i].v] += .85f*from[g[i].u];
  return used(to);
}

== lookup-inside-first-level
M: 500..4000
--
static u32 *t;
static u16 *k;
static void setup(void) {
  MAKE(t, ${M}, rnd());
  MAKE(k, 9000, below(${M}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 9000) {
    s += t[k[i]];
    ${WORK(s)}
  }
  return s;
}

== prefetched-probe-with-work
--
static u64 *t, n;
static void setup(void) {
  t = HUGE(u64, 1 << 22);
  memset(t, 1, 8 << 22);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 20000) {
    n++;
    __builtin_prefetch(t + (scramble(n + 16) >> 42));
    u64 x = t[scramble(n) >> 42];
    FOR(k, 30) {
      s += (x ^ k)*(x >> k);
      KEEP(s);
    }
  }
  return s;
}

== nearly-sorted-gather
Q: 100000..200000
T: u32 | float | int
--
static ${T} *t;
static u32 *k;
static void setup(void) {
  MAKE(t, ${Q}, i&63);
  MAKE(k, ${Q}, MIN(i + below(16), ${Q}-1));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) s += (int)t[k[i]];
  return s;
}
