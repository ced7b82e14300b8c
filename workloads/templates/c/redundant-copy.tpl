== queue-pops-by-shifting
N: 2000..20000
T: int | long | double
--
static ${T} *q;
static void setup(void) {
  MAKE(q, ${N} + 200, i);
}
static u64 step(void) {
  u64 s = 0;
  ${T} *h = q;
  FOR(i, 200) {
    s += *h;
    <<<memmove(q, q + 1, ${N}*sizeof*q);:::h++;>>>
  }
  return s + used(q);
}

== config-passed-by-value
also: call-overhead
B: 40..600
--
struct cfg{long v[${B}]; };
static struct cfg c;
NOINLINE static long get(<<<struct cfg c:::const struct cfg *c>>>, int i) {
  return <<<c.v:::c->v>>>[i%${B}];
}
static void setup(void) {
  FILL(c.v, ${B}, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) {
    s += get(<<<c:::&c>>>, i);
    ${WORK(s)}
  }
  return s;
}

== double-buffer-copied-back
N: 2000..200000
flavour: *O3* | clang*
--
static float *a, *b;
static void setup(void) {
  MAKE(a, ${N}, 1);
  MAKE(b, ${N}, 1);
}
static u64 step(void) {
  FOR(t, 4) {
    float *restrict o = b, *restrict s = a;
    for (int i = 1; i < ${N}-1; i++) o[i] = (s[i-1] + s[i + 1])*.5f;
    <<<memcpy(a, b, 4*${N});:::SWAP(a, b);>>>
  }
  return used(a);
}

== grow-by-exact-copy
N: 500..3000
T: int | long | double
also: malloc-churn
--
static void setup(void) {
}
static u64 step(void) {
  ${T} *v = 0;
  int cap = 0;
  FOR(n, ${N}) {
    if (n == cap) {
      cap = <<<n + 1:::2*n + 8>>>;
      ${T} *w = malloc(cap*sizeof*w);
      if (n) memcpy(w, v, n*sizeof*w);
      free(v);
      v = w;
    }
    v[n] = n;
  }
  used(v);
  free(v);
  return 0;
}

== board-copied-per-move
B: 400..8000
--
struct b{u8 cell[${B}]; int score; };
static struct b g;
NOINLINE static int judge(const struct b *p, int m) {
  return p->cell[m] + p->cell[m/2] + p->score;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) {
    int m = i*7%${B};
@slow
    struct b t = g;
    t.cell[m] = 1;
    s += judge(&t, m);
@fast
    u8 was = g.cell[m];
    g.cell[m] = 1;
    s += judge(&g, m);
    g.cell[m] = was;
@end
  }
  return s;
}

== consume-lines-from-buffer
N: 2000..20000
also: branch-mispredict
--
static char *t, *b;
static void setup(void) {
  t = prose(${N}*3);
  MAKE(b, ${N}*3, 0);
}
static u64 step(void) {
  memcpy(b, t, ${N}*3);
  char *p = b, *e;
  size_t n = ${N}*3;
  u64 s = 0;
  while ((e = memchr(p,'\n', n))) {
    size_t k = e + 1-p;
    s += k;
    n -= k;
    <<<memmove(p, e + 1, n);:::p = e + 1;>>>
  }
  return s;
}

== sliding-window-shifted
B: 100..2000
--
static float w[2*${B}];
static void setup(void) {
}
static u64 step(void) {
  float s = 0;
  int at = 0;
  FOR(i, 2000) {
@slow
    for (int k = 0; k < ${B}-1; k++) w[k] = w[k + 1];
    w[${B}-1] = i;
@fast
    w[at] = w[at + ${B}] = i;
    at = at + 1 == ${B} ? 0:at + 1;
@end
    s = w[at] + w[at + ${B}/2];
    used(w);
  }
  return bits(s);
}

== prepend-each-item
N: 500..4000
T: int | long | double
--
static ${T} v[${N}];
static void setup(void) {
}
static u64 step(void) {
  FOR(i, ${N}) {
    <<<memmove(v + 1, v, i*sizeof*v); v[0] = i;:::v[${N}-1-i] = i;>>>
  }
  return used(v);
}

== swap-fat-rows
B: 100..1000
--
static double m[40][${B}], *row[40];
static void setup(void) {
  FILL(row, 40, m[i]);
}
static u64 step(void) {
  FOR(i, 400) {
    int a = i%40, b = (i*7 + 1)%40;
@slow
    double t[${B}];
    memcpy(t, m[a], sizeof t);
    memmove(m[a], m[b], sizeof t);
    memcpy(m[b], t, sizeof t);
@fast
    SWAP(row[a], row[b]);
@end
    row[a][0]++;
  }
  return used(m);
}

== payload-copied-per-layer
B: 1500 | 4000 | 9000
--
static u8 *pk, l[3][${B}];
static void setup(void) {
  MAKE(pk, ${B}*20, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 400) {
    u8 *p = pk + i%20*${B};
    FOR(k, 3) {
      s += p[0];
      <<<p = memcpy(l[k], p + 20, ${B}-20*(k + 1));:::p += 20;>>>
      used(p);
    }
  }
  return s;
}

== zeroing-scratch
N: 4000..400000
--
static char *b;
static void setup(void) {
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  FOR(r, 10) {
    memset(b, 0, ${N});
    used(b);
  }
  return 0;
}

== zeroing-by-loop
N: 1000..50000
T: int | long | double
--
static ${T} *b;
static void setup(void) {
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  FOR(r, 10) {
    FOR(i, ${N}) b[i] = 0;
    b[r] = 1;
    used(b);
  }
  return 0;
}

== copy-then-heavy-use
N: 2000..20000
--
static u32 *a, *b;
static void setup(void) {
  MAKE(a, ${N}, rnd());
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  memcpy(b, a, 4*${N});
  FOR(r, 12) {
    FOR(i, ${N}) b[i] = (b[i] ^ b[i] >> 9)*77;
    used(b);
  }
  return 0;
}

== remove-items-one-by-one
N: 2000..20000
T: int | long | double
--
static ${T} *v, *src;
static void setup(void) {
  MAKE(src, ${N}, i%40);
  MAKE(v, ${N}, 0);
}
static u64 step(void) {
  memcpy(v, src, ${N}*sizeof*v);
  long n = ${N};
@slow
  FOR(i, n) if (!v[i]) memmove(v + i, v + i + 1, (--n-i)*sizeof*v);
@fast
  n = 0;
  FOR(i, ${N}) {
    v[n] = v[i];
    n += v[i] != 0;
  }
@end
  return n + used(v);
}

== record-returned-by-value
also: call-overhead
B: 300..4000
--
static struct r{int id; char body[${B}]; }db[20];
NOINLINE static <<<struct r:::struct r *>>> fetch(int k) {
  return <<<db[k]:::db + k>>>;
}
static void setup(void) {
  used(db);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) {
    s += fetch(i%20)<<<.:::->>>>id;
    ${WORK(s)}
  }
  return s;
}

== suffix-duplicated-per-token
N: 2000..20000
also: malloc-churn
--
static char *t;
static void setup(void) {
  t = prose(${N}*2);
}
static u64 step(void) {
  u64 s = 0;
  for (int at = 0; at < ${N}*2; at += 40) {
@slow
    char *c = malloc(${N}*2-at);
    memcpy(c, t + at, ${N}*2-at);
    used(c);
    s += c[0];
    free(c);
@fast
    s += t[at];
@end
  }
  return s;
}

== undo-snapshots
N: 2000..20000
T: int | long | double
--
static ${T} *doc, *undo;
static void setup(void) {
  MAKE(doc, ${N}, i);
  MAKE(undo, ${N}*4, 0);
}
static u64 step(void) {
  FOR(e, 100) {
    int at = e*17%${N};
@slow
    memcpy(undo + e%4*${N}, doc, ${N}*sizeof*doc);
@fast
    undo[e] = doc[at];
@end
    doc[at]++;
    used(undo);
  }
  return 0;
}

== insert-in-middle-of-text
N: 2000..20000
--
static char *t;
static void setup(void) {
  MAKE(t, ${N}*8 + 500,'a');
}
static u64 step(void) {
  int gap = ${N};
  FOR(i, 400) {
    <<<memmove(t + gap + 1, t + gap, ${N}*7);:::>>>
    t[gap++] = 'x';
    used(t);
  }
  return gap;
}

== sort-fat-records
also: branch-mispredict
B: 200..1500
--
static struct r{int key; char rest[${B}]; }src[100], v[100], *p[100];
static void setup(void) {
  FOR(i, 100) src[i].key = below(999);
}
static u64 step(void) {
@slow
  memcpy(v, src, sizeof v);
  for (int i = 1; i < 100; i++) for (int j = i; j && v[j-1].key > v[j].key; j--) SWAP(v[j], v[j-1]);
@fast
  FILL(p, 100, src + i);
  for (int i = 1; i < 100; i++) for (int j = i; j && p[j-1]->key > p[j]->key; j--) SWAP(p[j], p[j-1]);
@end
  return used(v) + used(p);
}

== scroll-the-screen
H: 40..200
--
static u32 scr[${H}][160];
static void setup(void) {
}
static u64 step(void) {
  int top = 0;
  FOR(l, 200) {
@slow
    memmove(scr[0], scr[1], sizeof scr-sizeof*scr);
@fast
    top = top + 1 == ${H} ? 0:top + 1;
@end
    FILL(scr[<<<${H}-1:::top>>>], 160, l);
    used(scr);
  }
  return 0;
}

== path-copied-in-recursion
also: call-overhead
B: 200..2000
--
NOINLINE static long walk(int *path, int d) {
  if (d == 9) return path[3];
  long s = 0;
  FOR(k, 2) {
@slow
    int next[${B}];
    memcpy(next, path, sizeof next);
@fast
    int *next = path;
@end
    next[d] = k;
    s += walk(next, d + 1);
  }
  return s;
}
static int start[${B}];
static void setup(void) {
}
static u64 step(void) {
  return walk(start, 0);
}

== crop-before-reading
M: 200..500
--
static u8 *img, *crop;
static void setup(void) {
  MAKE(img, ${M}*${M}*4, i);
  MAKE(crop, ${M}*${M}, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, 10) {
    <<<FOR(y, ${M}) memcpy(crop + y*${M}, img + y*2*${M} + k, ${M}); used(crop);:::>>>
    FOR(y, ${M}) s += <<<crop[y*${M} + y]:::img[y*2*${M} + k + y]>>>;
  }
  return s;
}

== big-frame-through-staging
N: 1000000..4000000
--
static u8 *a, *b;
static void setup(void) {
  MAKE(a, ${N}, i);
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  u8 *p = <<<memcpy(b, a, ${N}):::a>>>;
  used(p);
  u64 s = 0;
  for (long i = 0; i < ${N}; i += 512) s += p[i];
  return s;
}

== zeroed-struct-per-request
B: 500..4000
--
struct r{long n; char b[${B}]; };
static void setup(void) {
}
static u64 step(void) {
  FOR(i, 500) {
    struct r x = {i};
    used(&x);
  }
  return 0;
}

== fill-with-pattern
N: 2000..20000
--
static u32 *p;
static void setup(void) {
  MAKE(p, ${N}*4, 0);
}
static u64 step(void) {
  FOR(i, ${N}*4) p[i] = 0xff203040;
  return used(p);
}

== small-headers-copied
N: 2000..20000
--
static struct h{u64 a, b; }*v;
static void setup(void) {
  MAKE(v, ${N}, ((struct h){i, i}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    struct h t;
    memcpy(&t, v + i, 16);
    s += scramble(t.a) ^ scramble(t.b + 1);
  }
  return s;
}
