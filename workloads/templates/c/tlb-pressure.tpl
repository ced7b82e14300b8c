== random-updates-small-pages
also: random-access
Q: 50000..100000
N: 3000000..6000000
--
static u64 *t;
static void setup(void) {
  t = <<<NEW:::HUGE>>>(u64, ${N});
  memset(t, 0, 8*${N});
}
static u64 step(void) {
  FOR(i, ${Q}) t[below(${N})] ^= i;
  return used(t);
}

== one-line-per-page
N: 4000..9000
--
static char *p;
static u32 *o;
static void setup(void) {
  p = <<<NEW:::HUGE>>>(char, ${N}*4096);
  o = permutation(${N});
  FOR(i, ${N}) p[o[i]*4096 + (scramble(o[i]) >> 58)*64] = 1;
  FILL(o, ${N}, o[i]*4096 + (scramble(o[i]) >> 58)*64);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 8) FOR(i, ${N}) {
    s += p[o[i]];
    ${WORK(s)}
  }
  return s;
}

== links-across-pages
also: pointer-chase
Q: 50000..100000
N: 3000..8000
--
static void **at;
static void setup(void) {
  char *p = <<<NEW:::HUGE>>>(char, ${N}*4096);
  u32 *o = permutation(${N});
  FILL(o, ${N}, o[i]*4096 + below(64)*64);
  FOR(i, ${N}) *(void**)(p + o[i]) = p + o[(i + 1)%${N}];
  at = (void**)(p + o[0]);
}
static u64 step(void) {
  FOR(i, ${Q}) at = *at;
  return(u64)at;
}

== sparse-id-table
N: 5000..9000
--
static int *t;
static u32 *id;
static void setup(void) {
  t = <<<NEW:::HUGE>>>(int, ${N}*1024);
  MAKE(id, ${N}, below(${N}*1024));
}
static u64 step(void) {
  FOR(r, 10) FOR(i, ${N}) t[id[i]] += r;
  return used(t);
}

== append-to-many-logs
Q: 50000..100000
N: 3000..6000
--
static u8 *p;
static u32 *who;
static u8 *len;
static void setup(void) {
  p = <<<NEW:::HUGE>>>(u8, ${N}*4160);
  MAKE(who, ${Q}, below(${N}));
  MAKE(len, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${Q}) p[who[i]*4160 + (len[who[i]]++&63)] = i;
  return used(p);
}

== pages-within-reach
N: 20..56
--
static int *t;
static u32 *k;
static void setup(void) {
  MAKE(t, ${N}*1024, i);
  MAKE(k, 4000, below(${N})*1024%(${N}*1024));
  FILL(k, 4000, k[i] + k[i]/64%1024);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 5) FOR(i, 4000) s += t[k[i]] ^ r;
  return s;
}

== hash-table-on-small-pages
also: random-access
Q: 50000..100000
N: 1000000..2000000
--
static struct e{u64 k, v; }*t;
static void setup(void) {
  t = <<<NEW:::HUGE>>>(struct e, ${N});
  memset(t, 0, 16ul*${N});
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    struct e *e = t + below(${N});
    s += e->k;
    e->v = i;
    ${WORK(s)}
  }
  return s;
}

== binary-search-of-big-array
also: random-access, pointer-chase
--
static u32 *a;
static void setup(void) {
  a = <<<NEW:::HUGE>>>(u32, 1 << 23);
  FILL(a, 1 << 23, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4000) {
    u32 k = below(2000)*4177, b = 0;
    for (u32 h = 1 << 22; h; h /= 2) b += -(a[b + h] <= k)&h;
    s += b;
  }
  return s;
}

== objects-spread-thinly
N: 3000..7000
--
static struct o{long hits; }**p;
static void setup(void) {
  char *m = <<<NEW:::HUGE>>>(char, ${N}*4224);
  u32 *o = permutation(${N});
  MAKE(p, ${N}, (void*)(m + o[i]*4160));
}
static u64 step(void) {
  FOR(r, 10) FOR(i, ${N}) {
    p[i]->hits++;
    ${WORK(i)}
  }
  return used(p);
}

== page-headers-of-buffer-pool
Q: 50000..100000
N: 4000..8000
--
static char *pool;
static void setup(void) {
  pool = <<<NEW:::HUGE>>>(char, ${N}*4160);
  FOR(i, ${N}) pool[i*4160] = 1;
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) s += pool[below(${N})*4160];
  return s;
}

== dependent-lookups-in-table
also: pointer-chase, random-access
Q: 50000..100000
--
static u32 *t, at;
static void setup(void) {
  t = <<<NEW:::HUGE>>>(u32, 1 << 23);
  FILL(t, 1 << 23, i*2654435761u);
}
static u64 step(void) {
  FOR(i, ${Q}/2) at = t[((at >> 9) + i)%6000*1392];
  return at;
}

== sequential-over-many-pages
--
static u32 *a;
static void setup(void) {
  a = NEW(u32, 1 << 20);
  FILL(a, 1 << 20, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1 << 20) {
    s += scramble(a[i]);
    KEEP(s);
  }
  return s;
}

== huge-pages-already
N: 300..500
--
static char *p;
static u32 *o;
static void setup(void) {
  p = HUGE(char, ${N}*40000);
  MAKE(o, ${N}, i*40000);
  FOR(i, ${N}) p[o[i]] = 1;
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 20) FOR(i, ${N}) {
    s += p[o[i]] ^ r;
    ${WORK(s)}
  }
  return s;
}

== timer-wheel-slots
N: 3000..7000
--
static char *w;
static void setup(void) {
  w = <<<NEW:::HUGE>>>(char, ${N}*4160);
  FOR(i, ${N}) w[i*4160] = 1;
}
static u64 step(void) {
  FOR(i, 60000) {
    long *slot = (long*)(w + below(${N})*4160);
    slot[0]++;
    slot[1] = i;
  }
  return used(w);
}
