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

== join-on-unsorted-keys
N: 6000000..12000000
Q: 40000..100000
also: tlb-pressure
--
static struct c{int region, credit; }*cust;
static u32 *fk;
static long total[8];
static void setup(void) {
  cust = HUGE(struct c, ${N});
  memset(cust, 0, 8ul*${N});
  MAKE(fk, ${Q}*8,<<<below(${N}):::i/3>>>);
}
static u64 step(void) {
  static int part;
  u32 *k = fk + part++%8*${Q};
  FOR(i, ${Q}) {
    struct c *c = cust + k[i];
    total[i&7] += c->credit + c->region;
    ${WORK(i)}
  }
  return used(total);
}

== count-min-sketch
Q: 40000..100000
also: tlb-pressure
--
static u16 *t;
static u64 n;
static void setup(void) {
  t = HUGE(u16, 1 << 25);
}
static u64 step(void) {
  FOR(i, ${Q}/2) {
    u64 h = scramble(++n);
    FOR(k, 4) t[(u32)(h + k*(h >> 32))>><<<7:::17>>>]++;
  }
  return used(t);
}

== shuffle-big-array
N: 6000000..12000000
Q: 40000..100000
also: tlb-pressure
--
static u32 *a;
static void setup(void) {
  MAKE(a, 2*${N}, i);
}
static u64 step(void) {
  FOR(i, ${Q}) {
    u32 j = below(<<<2*${N}:::8192>>>);
    SWAP(a[i&8191], a[j]);
  }
  return used(a);
}

== kmer-counts-batched
Q: 40000..100000
also: tlb-pressure, dependency-chain
--
static u8 *c;
static u64 n;
static void setup(void) {
  c = HUGE(u8, 1 << 26);
}
static u64 step(void) {
  FOR(b, ${Q}/32) {
    u32 k[32];
    FOR(j, 32) {
      u64 x = ++n;
      FOR(r, 5) x = scramble(x);
      k[j] = x >> 38;
@slow
      u8 *p = c + k[j];
      if (*p < 255) ++*p;
@fast
      __builtin_prefetch(c + k[j], 1);
@end
    }
    <<<:::FOR(j, 32) if (c[k[j]] < 255) c[k[j]]++;>>>
  }
  return used(c);
}

== texture-at-random-points
Q: 40000..100000
also: tlb-pressure
M: 2500..3500
--
static u32 *tex;
static void setup(void) {
  tex = HUGE(u32, ${M}*${M});
  memset(tex, 3, 4*${M}*${M});
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    u32 x = below(${M}-1), y = below(${M}-1);
    <<<:::x = i%2000 + (x&7); y = i/2000 + (y&7);>>>
    u32 *p = tex + y*${M} + x;
    s += p[0] + p[1] + p[${M}] + p[${M} + 1];
  }
  return s;
}

== accounts-by-id
N: 6000000..12000000
Q: 40000..100000
also: tlb-pressure
--
static struct a{long balance, count, pad[2]; }*t;
static void setup(void) {
  t = HUGE(struct a, ${N}/4);
}
static u64 step(void) {
  FOR(i, ${Q}) {
    u32 from = below(<<<${N}/4:::900>>>), to = below(<<<${N}/4:::900>>>);
    t[from].balance -= i;
    t[to].balance += i;
    t[to].count++;
    ${WORK(i)}
  }
  return used(t);
}

== inverse-permutation
also: tlb-pressure
M: 1000000..2000000
--
static u32 *p;
static u64 *inv;
static void setup(void) {
  MAKE(p, ${M}/4,<<<below(4*${M}):::i ^ below(64)>>>);
  inv = HUGE(u64, 4*${M});
}
static u64 step(void) {
  FOR(i, ${M}/4) inv[p[i]] = i;
  return used(inv);
}

== lookup-table-too-big
Q: 40000..100000
also: tlb-pressure
--
static u8 *t, s[256];
static void setup(void) {
  MAKE(t,<<<1 << 25:::1>>>, 3);
  FILL(s, 256, i&7);
}
static u64 step(void) {
  u64 c = 0;
  FOR(i, ${Q}) {
    u32 x = rnd() >> 39;
    c += <<<t[x]:::s[x&255] + s[x >> 8&255] + s[x >> 17]>>>;
    ${WORK(x)}
  }
  return c;
}

== cross-sections-by-energy
N: 6000000..12000000
Q: 40000..100000
also: tlb-pressure, scalar-loop
--
static struct x{double e, total, scatter, absorb; }*g;
static double out[3];
static void setup(void) {
  g = HUGE(struct x, ${N}/4);
  memset(g, 0, 8ul*${N});
}
static u64 step(void) {
  FOR(i, ${Q}) {
    double u = unit();
    struct x *p = g + (long)(<<<u:::(i + u)/${Q}/50>>>*(${N}/4-2));
    out[0] += p->total + u*p[1].total;
    out[1] += p->scatter;
    out[2] += p[1].absorb;
  }
  return used(out);
}

== visited-marks-of-graph
N: 6000000..12000000
Q: 40000..100000
also: tlb-pressure, branch-mispredict
--
static u32 *dist, *to;
static void setup(void) {
  MAKE(dist, ${N}, 0);
  MAKE(to, ${Q}*8,<<<below(${N}):::i/4 + below(999)>>>);
}
static u64 step(void) {
  static u32 round_;
  u32 *e = to + round_++%8*${Q}, n = 0;
  FOR(i, ${Q}) {
    n += dist[e[i]] != round_;
    dist[e[i]] = round_;
    ${WORK(n)}
  }
  return n;
}

== strings-by-shuffled-index
Q: 40000..100000
also: tlb-pressure
M: 600000..900000
--
static char *pool;
static u32 *at;
static void setup(void) {
  pool = HUGE(char, ${M}*64);
  memset(pool,'a', ${M}*64);
  MAKE(at, ${Q}*8, 64*<<<below(${M}):::(i%${M})>>>);
}
static u64 step(void) {
  static int part;
  u32 *k = at + part++%8*${Q};
  u64 s = 0;
  FOR(i, ${Q}) s += !memcmp(pool + k[i],"aaaaaaab", 8) + pool[k[i] + 9];
  return s;
}

== middling-table-on-small-pages
Q: 40000..100000
also: tlb-pressure
M: 400000..2000000
--
static u64 *t;
static void setup(void) {
  MAKE(t, ${M}, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    s += t[below(<<<${M}:::2000>>>)];
    ${WORK(s)}
  }
  return s;
}

== skewed-keys-stay-cached
--
static u32 *t, *k;
static void setup(void) {
  MAKE(t, 1 << 20, i);
  MAKE(k, 9000, below(300) ? below(2000):below(1 << 20));
}
static u64 step(void) {
  FOR(i, 9000) {
    t[k[i]]++;
    ${WORK(i)}
  }
  return used(t);
}

== hash-slots-in-second-level
--
static u32 *t;
static void setup(void) {
  MAKE(t, 1 << 15, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 20000) {
    s += t[scramble(i) >> 49];
    ${WORK(s)}
  }
  return s;
}

== prefetched-scatter
--
static u32 *t, *k;
static void setup(void) {
  t = HUGE(u32, 1 << 22);
  MAKE(k, 20032, below(1 << 22));
}
static u64 step(void) {
  FOR(i, 20000) {
    __builtin_prefetch(t + k[i + 20], 1);
    u64 a = i, b = ~i;
    FOR(r, 12) {
      a += b >> 3 ^ r;
      b += i << r;
      KEEP(a);
    }
    t[k[i]] += a;
  }
  return used(t);
}

== transposition-table
Q: 40000..100000
also: tlb-pressure
--
static struct e{u64 key; short score, depth; }*t;
static u64 n;
static void setup(void) {
  t = HUGE(struct e, 1 << 22);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    u64 k = scramble(++n);
    <<<:::__builtin_prefetch(t + (scramble(n + 12) >> 42));>>>
    struct e *e = t + (k >> 42);
    if (e->key != k) *e = (struct e) {
      k, e->score + 1, 1
    };
    FOR(m, 12) {
      s += k >> m ^ e->score;
      KEEP(s);
    }
  }
  return s;
}

== factor-rows-by-rating
Q: 40000..100000
also: dependency-chain, scalar-loop
--
static float(*u)[8], (*v)[8];
static void setup(void) {
  u = (void*)HUGE(float, 8 << 20);
  v = (void*)HUGE(float, 8 << 20);
}
static u64 step(void) {
  FOR(i, ${Q}/2) {
    float *a = u[<<<below(1 << 20):::i/8>>>], *b = v[below(<<<1 << 20:::900>>>)];
    FOR(k, 8) {
      float x = a[k];
      a[k] = x*.5f + b[k]*.1f + 1;
      b[k] = b[k]*.5f + x*.1f;
    }
  }
  return used(u);
}

== seen-bitmap-of-ids
Q: 40000..100000
also: tlb-pressure
--
static u64 *b;
static void setup(void) {
  b = HUGE(u64, 1 << 23);
}
static u64 step(void) {
  u64 dup = 0;
  FOR(i, ${Q}) {
    u32 id = <<<below(1 << 29):::i*64 + below(4096)>>>;
    dup += b[id >> 6] >> (id&63)&1;
    b[id >> 6] |= 1ul << (id&63);
    ${WORK(id)}
  }
  return dup;
}
