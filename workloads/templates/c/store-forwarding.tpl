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

== halves-then-whole
N: 2000..6000
--
static union{u32 h[2]; u64 w; }u;
static void setup(void) {
}
static u64 step(void) {
  u64 s = 1;
  FOR(i, ${N}) {
    <<<u.h[0] = s; used(&u); u.h[1] = i;:::u.w = (u32)s | i << 32;>>>
    used(&u);
    s += u.w >> 7;
    ${WORK(i)}
  }
  return s;
}

== flag-set-then-word-tested
N: 2000..6000
--
static union{u8 f[8]; u64 all; }st;
static void setup(void) {
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
@slow
    st.f[i&7] = i&8;
@fast
    st.all = (st.all&~(255ul << (i&7)*8)) | (i&8) << (i&7)*8;
@end
    used(&st);
    n += st.all != 0;
    ${WORK(i)}
  }
  return n;
}

== point-updated-then-copied
N: 2000..6000
--
static struct p{double x, y; }cur, *trail;
static void setup(void) {
  trail = NEW(struct p, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) {
    cur.x = i;
    used(&cur);
@slow
    trail[i] = cur;
@fast
    trail[i].x = cur.x;
    used(trail);
    trail[i].y = cur.y;
@end
  }
  return used(trail);
}

== digits-then-one-copy
N: 2000..6000
--
static char *o;
static void setup(void) {
  MAKE(o, 4*${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    u32 v = i;
@slow
    char t[4];
    FOR(k, 4) {
      t[k] = 48 + (v >> 3*k&7);
      used(t);
    }
    memcpy(o + 4*i, t, 4);
@fast
    FOR(k, 4) {
      o[4*i + k] = 48 + (v >> 3*k&7);
      used(o);
    }
@end
  }
  return 0;
}

== window-shifted-by-one
N: 2000..6000
--
static u8 w[${N} + 16];
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0, r = 0;
  FOR(i, ${N}) {
    w[i + 7] = s + i;
    used(w);
    <<<memcpy(&r, w + i, 8);:::r = r >> 8 | (s + i) << 56;>>>
    s += r >> 29;
  }
  return s;
}

== header-fields-then-checksum
N: 2000..6000
also: call-overhead
--
static struct h{u8 kind, ttl; u16 len; u32 id; }h;
NOINLINE static u64 fold(const void *p) {
  u64 w;
  memcpy(&w, p, 8);
  return w ^ w >> 32;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
@slow
    h.ttl = s;
    h.id = i;
@fast
    u64 w = (s&255) << 8 | i << 32;
    memcpy(&h, &w, 8);
@end
    s += fold(&h) >> 3;
  }
  return s;
}

== sign-flipped-through-byte
N: 2000..6000
--
static union{double d; u8 b[8]; }v;
static double *o;
static void setup(void) {
  MAKE(o, ${N}, 0);
  v.d = 1;
}
static u64 step(void) {
  FOR(i, ${N}) {
    <<<v.b[7] ^= 128;:::v.d = -v.d;>>>
    used(&v);
    o[i] = v.d;
  }
  return used(o);
}

== same-size-spills
N: 2000..6000
--
static long slot[4];
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    slot[i&3] = i*3;
    used(slot);
    s += slot[i&3];
    ${WORK(s)}
  }
  return s;
}

== colour-returned-through-memory
N: 2000..6000
also: call-overhead
--
static struct c{u8 r, g, b, a; }*o;
NOINLINE static void shade(struct c *c, int v) {
@slow
  c->r = v;
  c->b = v >> 3;
@fast
  struct c t = {v, 0, v >> 3, 255};
  u32 w = t.r | t.b << 16 | 255u << 24;
  memcpy(c, &w, 4);
@end
}
static void setup(void) {
  o = NEW(struct c, ${N});
}
static u64 step(void) {
  struct c t = {.a = 255};
  FOR(i, ${N}) {
    shade(&t, i);
    o[i] = t;
    ${WORK(i)}
  }
  return used(o);
}

== span-filled-then-passed
N: 2000..6000
also: call-overhead
--
static struct s{const char *p; size_t n; }cur, *all;
NOINLINE static void keep(struct s *to, const struct s *from) {
  <<<*to = *from;:::to->p = from->p; used(to); to->n = from->n;>>>
}
static void setup(void) {
  all = NEW(struct s, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) {
    cur.n = i;
    keep(all + i, &cur);
  }
  return used(all);
}
