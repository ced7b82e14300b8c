== packed-counter-on-boundary
N: 100..400
--
static struct __attribute__((packed)) e{<<<char tag[60]; u64 n;:::u64 n; char tag[60];>>>char rest[60]; }*t;
static void setup(void) {
  t = NEW(struct e, ${N}/2);
}
static u64 step(void) {
  FOR(r, 100) {
    FOR(i, ${N}/2) t[i].n += r;
    used(t);
  }
  return 0;
}

== vectors-behind-odd-header
flavour: *O3-v3 | clang-O2-v3
--
static float *a, *b;
static void setup(void) {
  a = NEW(float, 4096)+<<<5:::0>>>;
  b = NEW(float, 4096)+<<<519:::512>>>;
}
static u64 step(void) {
  FOR(r, 40) {
    float *restrict x = a, *restrict y = b;
    FOR(i, 2048) y[i] = x[i] + r;
    used(b);
  }
  return 0;
}

== total-across-pages
N: 100..400
--
typedef u64 loose __attribute__((aligned(1), may_alias));
static loose *total;
static u8 *v;
static void setup(void) {
  total = (loose*)(NEW(char, 8192)+<<<4092:::4080>>>);
  MAKE(v, ${N}*20, i);
}
static u64 step(void) {
  FOR(i, ${N}*20) {
    *total += v[i];
    ${WORK(i)}
  }
  return *total;
}

== stamp-messages-at-odd-offset
N: 100..400
--
static char *m;
static void setup(void) {
  m = NEW(char, ${N}*64 + 128)+<<<58:::48>>>;
}
static u64 step(void) {
  FOR(r, 100) {
    FOR(i, ${N}) {
      u64 w = r + i;
      memcpy(m + 64*i, &w, 8);
    }
    used(m);
  }
  return 0;
}

== slots-of-sixteen-bytes
N: 100..400
--
typedef u32 quad __attribute__((vector_size(16), aligned(4)));
static char *p;
static void setup(void) {
  p = NEW(char, ${N}*64 + 128)+<<<56:::32>>>;
}
static u64 step(void) {
  FOR(r, 100) {
    FOR(i, ${N}) *(quad*)(p + 64*i) += (quad) {
      1, 2, 3, 4
    };
    used(p);
  }
  return 0;
}

== packed-wire-records
N: 100..400
--
static struct __attribute__((packed)) w{u8 kind; u32 id; u16 len; u32 time; }*t;
static void setup(void) {
  MAKE(t, ${N}*8, ((struct w){1, i, 2, 3}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 8) FOR(i, ${N}*8) {
    s += t[i].id*t[i].len + (t[i].time ^ r);
    ${WORK(s)}
  }
  return s;
}

== unaligned-words-of-text
N: 100..400
--
static char *t;
static void setup(void) {
  t = prose(${N}*50 + 8);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}*50) {
    u32 w;
    memcpy(&w, t + i, 4);
    s += w*2654435761u >> 20;
    KEEP(s);
  }
  return s;
}

== pool-with-odd-header
N: 100..400
--
typedef double loose __attribute__((aligned(1)));
static char *pool;
static void setup(void) {
  pool = NEW(char, ${N}*64 + 128)+<<<60:::56>>>;
}
static u64 step(void) {
  FOR(r, 60) {
    FOR(i, ${N}) *(loose*)(pool + 64*i) = r;
    used(pool);
  }
  return 0;
}

== rows-of-odd-width
N: 100..400
flavour: *-v3
--
typedef u8 wide __attribute__((vector_size(32), aligned(1)));
static u8 *img;
static void setup(void) {
  img = NEW(u8, ${N}*64 + 256);
}
static u64 step(void) {
  FOR(r, 60) {
    FOR(y, ${N}) *(wide*)(img + y*64+<<<47:::32>>>) += 1;
    used(img);
  }
  return 0;
}

== slots-across-page-ends
N: 100..400
--
typedef u64 loose __attribute__((aligned(1)));
static char *p;
static void setup(void) {
  p = NEW(char, 6*4096);
}
static u64 step(void) {
  FOR(r, ${N}*4) {
    FOR(k, 4) *(loose*)(p + 4096*(k + 1)-<<<3:::8>>>) = r;
    used(p);
    ${WORK(r)}
  }
  return 0;
}

== packed-list-links
N: 100..400
also: pointer-chase
--
static struct __attribute__((packed)) n{char tag[<<<59:::56>>>]; struct n *next; char rest[<<<61:::64>>>]; }*t;
static void setup(void) {
  t = NEW(struct n, ${N}/2);
  FOR(i, ${N}/2) t[i].next = t + (i + 1)%(${N}/2);
}
static u64 step(void) {
  struct n *p = t;
  FOR(i, 9000) p = p->next;
  return(u64)p;
}

== read-only-split-sums
flavour: *-v3
--
typedef int wide __attribute__((vector_size(32), aligned(4)));
static char *p;
static void setup(void) {
  p = NEW(char, 16384)+<<<48:::0>>>;
  memset(p, 1, 12800);
}
static u64 step(void) {
  wide a = {0}, b = {0};
  FOR(r, 60) {
    FOR(i, 100) {
      a += *(wide*)(p + 128*i);
      b ^= *(wide*)(p + 128*i + 64);
    }
    used(p);
  }
  return a[0] + b[1];
}

== misaligned-within-lines
N: 100..400
--
typedef u32 loose __attribute__((aligned(1)));
static char *p;
static void setup(void) {
  p = NEW(char, ${N}*64) + 13;
}
static u64 step(void) {
  FOR(r, 60) {
    FOR(i, ${N}) *(loose*)(p + 64*i) += r;
    used(p);
  }
  return 0;
}

== offset-stream-with-arithmetic
--
static float *a, *b;
static void setup(void) {
  MAKE(a, 4100, unit());
  MAKE(b, 4100, 0);
}
static u64 step(void) {
  FOR(i, 4096) {
    float x = a[i + 1], y = a[i + 3];
    b[i] = (x*y + 1)*(x-y)*(x + 2)*(y*y + 3) + (x*x-2)*(y + 5);
  }
  return used(b);
}

== packed-index-entries-updated
--
static struct __attribute__((packed)) e{<<<u8 kind, name[62]; u32 hits;:::u32 hits; u8 kind, name[62];>>>u8 rest[61]; }*t;
static u8 *k;
static void setup(void) {
  t = NEW(struct e, 64);
  MAKE(k, 6000, below(64));
}
static u64 step(void) {
  FOR(i, 6000) {
    t[k[i]].hits++;
    ${WORK(i)}
  }
  return used(t);
}
