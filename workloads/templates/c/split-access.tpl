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
