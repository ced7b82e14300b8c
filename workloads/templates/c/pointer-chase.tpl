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

== trie-walks-batched
also: random-access
M: 20000..200000
--
static u32(*kid)[4];
static void setup(void) {
  kid = (void*)NEW(u32, 4*${M});
  FOR(n, ${M}) FILL(kid[n], 4, below(${M}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(b, 100) {
    u64 key[8];
    u32 at[8] = {0};
    FILL(key, 8, rnd());
    <<<FOR(k, 8) FOR(d, 32):::FOR(d, 32) FOR(k, 8)>>>at[k] = kid[at[k]][key[k] >> 2*d&3];
    FOR(k, 8) s += at[k];
  }
  return s;
}

== recency-list-scanned
N: 5000..150000
--
static struct e{struct e *newer, *older; u32 size; char key[20]; }*pool, *newest;
static void setup(void) {
  pool = NEW(struct e, ${N});
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    pool[o[i]].older = newest;
    newest = pool + o[i];
  }
}
static u64 step(void) {
  u64 s = 0;
  <<<for (struct e *p = newest; p; p = p->older):::for (struct e *p = pool; p < pool + ${N}; p++)>>> {
    s += p->size;
    ${WORK(s)}
  }
  return s;
}

== intrusive-list-of-tasks
M: 2000..30000
--
struct link{struct link *next; };
static struct task{long id, ticks; char name[40]; struct link run; }*t;
static struct link head;
static void setup(void) {
  t = NEW(struct task, ${M});
  u32 *o = permutation(${M});
  head.next = &head;
  FOR(i, ${M}) {
    t[o[i]].run.next = head.next;
    head.next = &t[o[i]].run;
  }
}
static u64 step(void) {
@slow
  for (struct link *l = head.next; l != &head; l = l->next)((struct task*)((char*)l-offsetof(struct task, run)))->ticks++;
@fast
  FOR(i, ${M}) t[i].ticks++;
@end
  return used(t);
}

== reverse-list-in-place
N: 5000..150000
--
static struct n{struct n *next; int v; }*h;
static int *a;
static void setup(void) {
  struct n *p = NEW(struct n, ${N});
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    p[o[i]].next = h;
    h = p + o[i];
  }
  MAKE(a, ${N}, i);
}
static u64 step(void) {
@slow
  struct n *r = 0;
  while (h) {
    struct n *x = h->next;
    h->next = r;
    r = h;
    h = x;
  }
  h = r;
@fast
  FOR(i, ${N}/2) SWAP(a[i], a[${N}-1-i]);
@end
  return used(a);
}

== cell-lists-by-index
N: 5000..150000
also: dependency-chain
--
static int *next, head[16];
static float *q;
static void setup(void) {
  u32 *o = permutation(${N});
  MAKE(next, ${N}, 0);
  MAKE(q, ${N}, unit());
  FILL(head, 16, -1);
  FOR(i, ${N}) {
    next[o[i]] = head[i&15];
    head[i&15] = o[i];
  }
}
static u64 step(void) {
  long n = 0;
  FOR(c, 16) {
@slow
    for (int i = head[c]; i >= 0; i = next[i]) n += q[i]>.5f;
@fast
    for (int i = c*(${N}/16); i < (c + 1)*(${N}/16); i++) n += q[i]>.5f;
@end
  }
  return n;
}

== inverse-block-sort
Q: 20000..50000
M: 20000..400000
--
static u32 *t;
static u8 *o;
static void setup(void) {
  u32 *p = permutation(${M});
  MAKE(t, ${M}, 0);
  FOR(i, ${M}) t[p[i]] = p[(i + 1)%${M}] << 8 | (i&255);
  MAKE(o, ${Q} + 4, 0);
}
static u64 step(void) {
  u32 a = t[0], b = t[1], c = t[2], d = t[3];
@slow
  FOR(i, ${Q}) o[i] = a = t[a >> 8];
@fast
  FOR(i, ${Q}/4) {
    o[4*i] = a = t[a >> 8];
    o[4*i + 1] = b = t[b >> 8];
    o[4*i + 2] = c = t[c >> 8];
    o[4*i + 3] = d = t[d >> 8];
  }
@end
  return used(o);
}

== far-memory-ring
Q: 20000..50000
also: tlb-pressure
--
static struct n{u32 next, v, pad[2]; }*r;
static u32 at;
static void setup(void) {
  r = HUGE(struct n, 1 << 22);
  FOR(i, 1 << 22) r[i].next = <<<(i*1664525 + 1013904223):::(i + 1)>>>&((1 << 22)-1);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${Q}) {
    s += r[at].v;
    at = r[at].next;
    ${WORK(at)}
  }
  return s;
}

== polygon-ring-of-vertices
also: dependency-chain, scalar-loop
M: 200..3000
--
static struct v{struct v *next; int x, y; }p[${M}];
static void setup(void) {
  u32 *o = permutation(${M});
  FOR(i, ${M}) p[o[i]] = (struct v) {
    p + o[(i + 1)%${M}], below(99), below(99)
  };
}
static u64 step(void) {
  long a = 0;
  FOR(r, 10) {
@slow
    struct v *q = p;
    do {
      a += q->x*q->next->y-q->y*q->next->x;
      q = q->next;
    }
    while (q != p);
@fast
    FOR(i, ${M}-1) a += p[i].x*p[i + 1].y-p[i].y*p[i + 1].x;
@end
    used(p);
  }
  return a;
}

== sparse-rows-as-lists
also: dependency-chain
M: 300..3000
--
static struct e{struct e *right; int col; float v; }**row, *pool;
static float x[256], y[${M}];
static void setup(void) {
  MAKE(row, ${M}, 0);
  pool = NEW(struct e, ${M}*60);
  u32 *o = permutation(${M}*60);
  FOR(i, ${M}*60) {
    pool[o[i]] = (struct e) {
      row[i/60], below(256), 1
    };
    row[i/60] = pool + o[i];
  }
  used(x);
}
static u64 step(void) {
  FOR(r, ${M}) {
    float s = 0;
    <<<for (struct e *e = row[r]; e; e = e->right):::for (struct e *e = pool + r*60; e < pool + r*60 + 60; e++)>>>s += e->v*x[e->col];
    y[r] = s;
  }
  return used(y);
}

== cons-cells-boxed
N: 5000..150000
--
static struct c{long *car; struct c *cdr; }*l;
static long *box;
static void setup(void) {
  struct c *p = NEW(struct c, ${N});
  MAKE(box, ${N}, i);
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    p[o[i]] = (struct c) {
      box + o[${N}-1-i], l
    };
    l = p + o[i];
  }
}
static u64 step(void) {
  long s = 0;
@slow
  for (struct c *p = l; p; p = p->cdr) s += *p->car;
@fast
  FOR(i, ${N}) s += box[i];
@end
  return s;
}

== descent-of-big-tree
N: 5000..150000
also: random-access, branch-mispredict
--
static struct n{struct n *kid[2]; u32 key; char value[44]; }*pool, *root;
static u32 *o, *keys;
static int used_;
static struct n *grow(u32 lo, u32 hi) {
  if (lo >= hi) return 0;
  struct n *p = pool + o[used_++];
  p->key = (lo + hi)/2;
  p->kid[0] = grow(lo, p->key);
  p->kid[1] = grow(p->key + 1, hi);
  return p;
}
static void setup(void) {
  pool = NEW(struct n, ${N});
  o = permutation(${N});
  root = grow(0, ${N});
  MAKE(keys, ${N}, i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 5000) {
    u32 k = below(${N});
@slow
    struct n *p = root;
    while (p->key != k) p = p->kid[k > p->key];
    s += p->value[0];
@fast
    s += pool[keys[k]].value[0];
@end
  }
  return s;
}

== in-order-by-successor
N: 5000..150000
--
static struct n{struct n *left, *right, *succ; double v; }*first;
static double *flat;
static void setup(void) {
  struct n *p = NEW(struct n, ${N});
  u32 *o = permutation(${N});
  FOR(i, ${N}) {
    p[o[i]].succ = first;
    first = p + o[i];
  }
  MAKE(flat, ${N}, 0);
}
NOINLINE static long above(double t) {
  long c = 0;
@slow
  for (struct n *p = first; p; p = p->succ) c += p->v > t;
@fast
  FOR(i, ${N}) c += flat[i] > t;
@end
  return c;
}
static u64 step(void) {
  return above(.5);
}

== list-laid-out-in-order
M: 2000..9000
--
static struct n{struct n *next; u32 v[6]; }p[${M}];
static void setup(void) {
  FOR(i, ${M}-1) p[i].next = p + i + 1;
}
static u64 step(void) {
  u64 s = 0;
  for (struct n *q = p; q; q = q->next) FOR(k, 6) {
    s += scramble(q->v[k] + k);
    KEEP(s);
  }
  return s;
}

== short-bucket-chains
--
static struct n{struct n *next; u32 k; }pool[512], *b[512];
static void setup(void) {
  FOR(i, 512) {
    pool[i] = (struct n) {
      b[i/2], i
    };
    b[i/2] = pool + i;
  }
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 9000) {
    u32 k = i&511;
    struct n *p = b[k/2];
    while (p->k != k) p = p->next;
    s += p-pool;
    ${WORK(k)}
  }
  return s;
}

== scope-chain-depth
M: 100..900
--
static struct s{struct s *outer; long slot[3]; }p[${M}], *in, *display[${M}];
static void setup(void) {
  u32 *o = permutation(${M});
  FOR(i, ${M}) {
    p[o[i]].outer = in;
    display[${M}-1-i] = in = p + o[i];
  }
}
static u64 step(void) {
  long t = 0;
  FOR(i, 200) {
    int up = ${M}/2 + i%8;
@slow
    struct s *q = in;
    FOR(k, up) q = q->outer;
@fast
    struct s *q = display[up];
@end
    t += q->slot[0]++;
  }
  return t;
}

== allocation-table-chain
M: 4000..60000
--
static u16 fat[${M}], ext[${M}];
static void setup(void) {
  u32 *o = permutation(${M});
  FOR(i, ${M}) {
    fat[o[i]] = o[(i + 1)%${M}];
    ext[i] = o[i];
  }
}
static u64 step(void) {
  u64 s = 0;
  u32 c = 0;
  FOR(i, ${M}) {
    c = <<<fat[c]:::ext[i]>>>;
    s += c*512;
    ${WORK(c)}
  }
  return s;
}

== queue-of-heap-nodes
M: 3000..30000
--
static struct n{struct n *next; int job; }*head, *tail;
static int *ring;
static long at;
static void setup(void) {
  struct n **p;
  MAKE(p, ${M}, calloc(1, 40));
  u32 *o = permutation(${M});
  head = tail = p[o[0]];
  for (int i = 1; i < ${M}; i++) tail = tail->next = p[o[i]];
  MAKE(ring, ${M}, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 20000) {
@slow
    struct n *n = head;
    head = n->next;
    s += n->job++;
    tail = tail->next = n;
@fast
    s += ring[at]++;
    if (++at == ${M}) at = 0;
@end
    ${WORK(i)}
  }
  return s;
}

== mesh-edge-loop
M: 2000..40000
--
static struct e{struct e *twin, *next; int vertex; }*es;
static int *loop;
static void setup(void) {
  es = NEW(struct e, 2*${M});
  u32 *o = permutation(2*${M});
  FOR(i, 2*${M}) es[o[i]] = (struct e) {
    es + o[(i + 1)%(2*${M})], es + o[(i + 1)%(2*${M})], i
  };
  MAKE(loop, ${M}, i);
}
static u64 step(void) {
  long s = 0;
@slow
  struct e *e = es;
  do {
    s += e->vertex;
    e = e->twin->next;
  }
  while (e != es);
@fast
  FOR(i, ${M}) s += loop[i];
@end
  return s;
}
