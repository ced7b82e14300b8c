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
