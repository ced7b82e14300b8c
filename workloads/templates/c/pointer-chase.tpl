== list-against-array
N: 5000..200000
--
struct n{struct n *next; long v; };
static struct n *h;
static long *a;
static void setup(void) {
  struct n *p = NEW(struct n, ${N});
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    p[o[i]] = (struct n) {
      h, i
    };
    h = p + o[i];
  }
  MAKE(a, ${N}, i);
}
static u64 step(void) {
  long s = 0;
@slow
  for (struct n *p = h; p; p = p->next) {
    s += p->v;
    ${WORK(s)}
  }
@fast
  FOR(i, ${N}) {
    s += a[i];
    ${WORK(s)}
  }
@end
  return s;
}

== list-inside-first-level
M: 300..1500
--
struct n{int v; struct n *next; };
static struct n p[${M}], *h;
static void setup(void) {
  u32 *o = permutation(${M});
  FOR(i, ${M}) {
    p[o[i]] = (struct n) {
      i, h
    };
    h = p + o[i];
  }
}
static u64 step(void) {
  long s = 0;
  FOR(r, 20) {
@slow
    for (struct n *q = h; q; q = q->next) s += q->v ^ r;
@fast
    FOR(i, ${M}) s += p[i].v ^ r;
@end
  }
  return s;
}

== nodes-allocated-in-order
N: 10000..60000
--
struct n{struct n *prev, *next; double w; char name[24]; };
static struct n *h;
static void setup(void) {
  struct n **p;
  MAKE(p, ${N}, calloc(1, sizeof**p));
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    struct n *q = p[<<<o[i]:::${N}-1-i>>>];
    q->next = h;
    h = q;
  }
}
static u64 step(void) {
  for (struct n *q = h; q; q = q->next) q->w += 1;
  return used(h);
}

== follow-index-cycle
Q: 20000..50000
M: 100000..2000000
--
static u32 *nx, at[8];
static void setup(void) {
  u32 *o = permutation(${M});
  MAKE(nx, ${M}, 0);
  FOR(i, ${M}) nx[o[i]] = o[(i + 1)%${M}];
  FILL(at, 8, o[i*(${M}/8)]);
}
static u64 step(void) {
  <<<FOR(k, 8) FOR(i, ${Q}/4):::FOR(i, ${Q}/4) FOR(k, 8)>>>at[k] = nx[at[k]];
  return at[0];
}

== search-tree-against-hash
N: 20000..100000
also: branch-mispredict, random-access
--
struct n{struct n *kid[2]; u32 key; };
static struct n *root;
static u32 *keys, *tab;
static void setup(void) {
  MAKE(keys, ${N}, rnd());
@slow
  FOR(i, ${N}) {
    struct n **p = &root;
    while (*p) p = &(*p)->kid[keys[i] > (*p)->key];
    *p = calloc(1, sizeof**p);
    (*p)->key = keys[i];
  }
@fast
  MAKE(tab, 1 << 19, 0);
  FOR(i, ${N}) {
    u32 h = keys[i] >> 13;
    while (tab[h]) h = (h + 1)&0x7ffff;
    tab[h] = keys[i];
  }
@end
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 9000) {
    u32 k = keys[below(${N})];
@slow
    struct n *p = root;
    while (p->key != k) p = p->kid[k > p->key];
    s += p->key;
@fast
    u32 h = k >> 13;
    while (tab[h] != k) h = (h + 1)&0x7ffff;
    s += h;
@end
  }
  return s;
}

== union-find-uncompressed
M: 5000..100000
--
static int *up;
static int root(int x) {
  while (up[x] != x) {
    <<<:::up[x] = up[up[x]];>>>
    x = up[x];
  }
  return x;
}
static void setup(void) {
  u32 *o = permutation(${M});
  MAKE(up, ${M}, 0);
  FOR(i, ${M}) up[o[i]] = o[i%400 ? i-1:i];
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) s += root(i);
  return s;
}

== adjacency-lists-against-rows
M: 500..4000
--
struct e{int to; struct e *next; };
static struct e **adj;
static int *flat;
static void setup(void) {
  MAKE(adj, ${M}, 0);
  MAKE(flat, ${M}*32, i%${M});
  struct e *p = NEW(struct e, ${M}*32);
  u32 *o = permutation(${M}*32);
  FOR(i, ${M}*32) {
    p[o[i]] = (struct e) {
      i, adj[i/32]
    };
    adj[i/32] = p + o[i];
  }
}
static u64 step(void) {
  u64 s = 0;
  FOR(v, ${M}) {
@slow
    for (struct e *e = adj[v]; e; e = e->next) s += e->to;
@fast
    FOR(j, 32) s += flat[v*32 + j];
@end
  }
  return s;
}

== one-item-per-node
M: 5000..60000
--
enum{PER = <<<1:::30>>>};
struct n{struct n *next; int v[PER]; };
static struct n *h;
static void setup(void) {
  int n = ${M}*2/PER;
  struct n *p = NEW(struct n, n);
  u32 *o = permutation(n);
  FOR(i, n) {
    p[o[i]].next = h;
    h = p + o[i];
  }
}
static u64 step(void) {
  long s = 0;
  for (struct n *p = h; p; p = p->next) FOR(k, PER) s += p->v[k];
  return s;
}

== climb-to-root
M: 3000..40000
--
struct n{struct n *parent; float offset; int depth; };
static struct n *t;
static u32 *o;
static void setup(void) {
  t = NEW(struct n, ${M});
  o = permutation(${M});
  FOR(i, ${M}) t[o[i]] = (struct n) {
    i%1000 ? t + o[i-1]:0, 1, i%1000
  };
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 100) {
@slow
    for (struct n *p = t + i; p->parent; p = p->parent) s++;
@fast
    s += t[i].depth;
@end
  }
  return s;
}

== free-list-gone-random
N: 30000..300000
Q: 20000..50000
--
struct b{struct b *next; long body[7]; };
static struct b *fr;
static void setup(void) {
  struct b *p = NEW(struct b, ${N});
  u32 *o = permutation(${N});
  FOR(i, ${N}) p[<<<o[i]:::i>>>].next = p+<<<o[(i + 1)%${N}]:::(i + 1)%${N}>>>;
  fr = p;
}
static struct b *take(void) {
  struct b *b = fr;
  fr = b->next;
  return b;
}
static u64 step(void) {
  FOR(i, ${Q}) {
    take()->body[0] = i;
    ${WORK(i)}
  }
  return used(fr);
}

== two-lists-in-turn
M: 1000..30000
--
struct n{struct n *next; u64 v; };
static struct n *h[4];
static void setup(void) {
  struct n *p = NEW(struct n, 4*${M});
  u32 *o = permutation(4*${M});
  FOR(i, 4*${M}) {
    p[o[i]].next = h[i&3];
    h[i&3] = p + o[i];
  }
}
static u64 step(void) {
  u64 s = 0;
@slow
  FOR(k, 4) for (struct n *p = h[k]; p; p = p->next) s += p->v;
@fast
  for (struct n *a = h[0], *b = h[1], *c = h[2], *d = h[3]; a; a = a->next, b = b->next, c = c->next, d = d->next) s += a->v + b->v + c->v + d->v;
@end
  return s;
}

== recursive-tree-sum
also: call-overhead
--
struct n{struct n *l, *r; long v, pad[3]; };
static struct n *pool, *root;
static u32 *o;
static int n;
static struct n *grow(int d) {
  if (!d) return 0;
  struct n *p = pool+<<<o[n++]:::n++>>>;
  p->l = grow(d-1);
  p->r = grow(d-1);
  return p;
}
static long sum(struct n *p) {
  return p ? p->v + sum(p->l) + sum(p->r):0;
}
static void setup(void) {
  pool = NEW(struct n, 1 << 16);
  o = permutation(1 << 16);
  root = grow(16);
}
static u64 step(void) {
  return sum(root);
}

== short-list-heavy-nodes
--
struct n{struct n *next; u32 v[200]; };
static struct n p[30], *h;
static void setup(void) {
  u32 *o = permutation(30);
  FOR(i, 30) {
    p[o[i]].next = h;
    h = p + o[i];
  }
}
static u64 step(void) {
  u32 s = 0;
  FOR(r, 20) for (struct n *q = h; q; q = q->next) FOR(k, 200) s += q->v[k] ^ r;
  return s;
}

== independent-double-lookups
--
struct c{int rate; };
struct o{struct c *c; int n; };
static struct c cs[50];
static struct o os[900], *p[900];
static void setup(void) {
  FILL(os, 900, ((struct o){cs + below(50), i}));
  FILL(p, 900, os + i);
  used(cs);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 20) FOR(i, 900) {
    s += p[i]->c->rate*p[i]->n + r;
    ${WORK(s)}
  }
  return s;
}
