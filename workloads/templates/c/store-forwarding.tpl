== pixel-from-bytes
N: 2000..6000
--
static u8 *c;
static u32 *o;
static void setup(void) {
  MAKE(c, ${N} + 3, rnd());
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
@slow
    union{u8 b[4]; u32 w; }p;
    p.b[0] = c[i + 2];
    p.b[1] = c[i]/2;
    p.b[2] = c[i + 1];
    p.b[3] = 255;
    used(&p);
    o[i] = p.w;
@fast
    o[i] = c[i + 2] | c[i]/2 << 8 | c[i + 1] << 16 | 255u << 24;
    used(o);
@end
    ${WORK(i)}
  }
  return 0;
}

== struct-set-then-copied
N: 2000..6000
also: call-overhead
--
struct p{int x, y, z, w; };
static struct p *o;
NOINLINE static void make(struct p *p, int i) {
  p->x = i;
  p->w = i*i;
}
static void setup(void) {
  o = NEW(struct p, ${N});
}
static u64 step(void) {
  struct p t = {0};
  FOR(i, ${N}) {
    <<<make(&t, i); o[i] = t;:::make(o + i, i);>>>
  }
  return used(o);
}

== bit-writer-overlapping
N: 2000..6000
--
static u8 *o, *v;
static void setup(void) {
  MAKE(o, ${N} + 16, 0);
  MAKE(v, ${N}, rnd()&31);
}
static u64 step(void) {
  u64 acc = 0;
  FOR(i, ${N}) {
    long at = 5*i;
@slow
    u64 w;
    memcpy(&w, o + at/8, 8);
    w |= (u64)v[i] << at%8;
    memcpy(o + at/8, &w, 8);
@fast
    acc = acc >> (at%8 < 5 ? 8:0) | (u64)v[i] << at%8;
    memcpy(o + at/8, &acc, 8);
@end
  }
  return used(o);
}

== key-patched-then-hashed
N: 2000..6000
also: call-overhead
--
static u8 key[16];
NOINLINE static u64 hash(const u8 *k) {
  u64 a, b;
  memcpy(&a, k, 8);
  memcpy(&b, k + 8, 8);
  return a*31 + b;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    <<<key[3] = s;:::u64 w = (s&255) << 24; memcpy(key, &w, 8);>>>
    s += hash(key) >> 20;
  }
  return s;
}

== lanes-through-array
N: 2000..6000
--
typedef float v4 __attribute__((vector_size(16)));
static float *t;
static u16 *k;
static void setup(void) {
  MAKE(t, 256, unit());
  MAKE(k, ${N} + 4, below(256));
}
static u64 step(void) {
  v4 s = {0};
  FOR(i, ${N}) {
@slow
    float l[4];
    FOR(j, 4) {
      l[j] = t[k[i + j]];
      used(l);
    }
    v4 v;
    memcpy(&v, l, 16);
@fast
    v4 v = {t[k[i]], t[k[i + 1]], t[k[i + 2]], t[k[i + 3]]};
@end
    s += v;
  }
  return bits(s[0] + s[1] + s[2] + s[3]);
}

== short-distance-match-copy
N: 2000..6000
--
static u8 *o;
static void setup(void) {
  MAKE(o, ${N}*8 + 32, i);
}
static u64 step(void) {
@slow
  for (int i = 12; i < ${N}*8; i += 8) {
    u64 w;
    memcpy(&w, o + i-12, 8);
    memcpy(o + i, &w, 8);
    used(o);
  }
@fast
  u64 a, b;
  memcpy(&a, o, 8);
  memcpy(&b, o + 4, 8);
  for (int i = 12; i < ${N}*8; i += 8) {
    memcpy(o + i, &a, 8);
    u64 n = b >> 32 | a << 32;
    b = a;
    a = n;
    used(o);
  }
@end
  return 0;
}

== wide-store-narrow-loads
N: 2000..6000
--
static u64 *v;
static void setup(void) {
  MAKE(v, ${N}, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    union{u64 w; u16 h[4]; }u = {v[i]};
    used(&u);
    s += u.h[0] + u.h[2]*u.h[3];
    ${WORK(s)}
  }
  return s;
}

== bytes-read-much-later
N: 2000..6000
--
static u8 *b;
static void setup(void) {
  MAKE(b, ${N}*4, 0);
}
static u64 step(void) {
  FOR(i, ${N}*4) b[i] = i*7;
  used(b);
  u64 s = 0;
  FOR(i, ${N}) {
    u32 w;
    memcpy(&w, b + 4*i, 4);
    s += w;
  }
  return s;
}
