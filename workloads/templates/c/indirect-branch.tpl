== shapes-by-vtable
N: 30000..100000
F: float | double
also: call-overhead, dependency-chain
--
struct shape{${F}(*area)(const struct shape*); ${F} a, b; };
static ${F} circle(const struct shape *s) {
  return 3.14f*s->a*s->a;
}
static ${F} box(const struct shape *s) {
  return s->a*s->b;
}
static ${F} wedge(const struct shape *s) {
  return s->a*s->b/2;
}
static struct shape *v;
static void setup(void) {
  MAKE(v, ${N}, ((struct shape){((${F}(*[])(const struct shape*)){circle, box, wedge})[<<<below(3):::i*3/${N}>>>], unit(), unit()}));
}
static u64 step(void) {
  ${F} t = 0;
  FOR(i, ${N}) {
    t += v[i].area(v + i);
    ${WORK(i)}
  }
  return bits(t);
}

== switch-on-opcode
N: 30000..100000
--
static u8 *op;
static void setup(void) {
  MAKE(op, ${N},<<<below(8):::i/256%8>>>);
}
static u64 step(void) {
  u64 a = 1, b = 2;
  FOR(i, ${N}) {
    switch (op[i]) {
      case 0:a += b;
      break;
      case 1:a ^= i;
      break;
      case 2:b += 3;
      break;
      case 3:a <<= 1;
      break;
      case 4:b -= a;
      break;
      case 5:a = ~a;
      break;
      case 6:b >>= 1;
      break;
      case 7:b |= i;
    }
    ${WORK(a)}
  }
  return a + b;
}

== handlers-to-coefficients
N: 30000..100000
also: call-overhead
--
static int inc(int x) {
  return x + 1;
}
static int dbl(int x) {
  return 2*x;
}
static int neg(int x) {
  return -x;
}
static int tri(int x) {
  return 3*x + 2;
}
static int(*h[])(int) = {inc, dbl, neg, tri}, mul[] = {1, 2, -1, 3}, add[] = {1, 0, 0, 2};
static u8 *k;
static void setup(void) {
  MAKE(k, ${N}, below(4));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += <<<h[k[i]](i):::mul[k[i]]*(int)i + add[k[i]]>>>;
    ${WORK(i)}
  }
  return s;
}

== computed-goto-program
N: 30000..100000
--
static u8 *code;
static void setup(void) {
  MAKE(code, ${N} + 1, i == ${N} ? 5:<<<below(5):::i%5>>>);
}
static u64 step(void) {
  static void *at[] = { && add, && sub, && rot, && mix, && swap, && end};
  u8 *p = code;
  u32 x = 1, y = 7;
  goto *at[*p++];
  add:x += y;
  goto *at[*p++];
  sub:y -= 3;
  goto *at[*p++];
  rot:x = x << 3 | x >> 29;
  goto *at[*p++];
  mix:y ^= x;
  goto *at[*p++];
  swap:SWAP(x, y);
  goto *at[*p++];
  end:return x + y;
}

== event-callbacks
N: 30000..100000
also: call-overhead
--
struct ev{int type, arg; };
static long st[4];
static struct ev *q;
static void key(int a) {
  st[0] += a;
}
static void move(int a) {
  st[1] = st[1]/2 + a;
}
static void tick(int a) {
  st[2]++;
}
static void quit(int a) {
  st[3] ^= a;
}
static void(*on[])(int) = {key, move, tick, quit};
static void setup(void) {
  MAKE(q, ${N}, ((struct ev){<<<below(4):::i/64%4>>>, i}));
}
static u64 step(void) {
  for (struct ev *e = q; e < q + ${N}; e++) {
    on[e->type](e->arg);
    ${WORK(e->arg)}
  }
  return used(st);
}

== tagged-values-to-double
N: 30000..100000
also: dependency-chain
--
struct val{u8 tag; union{i8 b; i16 h; int i; long l; float f; double d; }; };
static struct val *v;
static void setup(void) {
  MAKE(v, ${N}, ((struct val){<<<below(6):::i*6/${N}>>>, {.l = 0}}));
}
static double num(struct val *x) {
  switch (x->tag) {
    case 0:return x->b;
    case 1:return x->h;
    case 2:return x->i;
    case 3:return x->l;
    case 4:return x->f;
    case 5:return x->d;
  }
  return 0;
}
static u64 step(void) {
  double s = 0;
  FOR(i, ${N}) s += num(v + i);
  return bits(s);
}

== walk-by-direction
N: 30000..100000
--
static u8 *d;
static int dx[] = {1, 1, 0, -1, -1, -1, 0, 1}, dy[] = {0, 1, 1, 1, 0, -1, -1, -1};
static void setup(void) {
  MAKE(d, ${N}, below(8));
}
static u64 step(void) {
  long x = 0, y = 0, s = 0;
  FOR(i, ${N}) {
@slow
    switch (d[i]) {
      case 0:x++;
      break;
      case 1:x++;
      y++;
      break;
      case 2:y++;
      break;
      case 3:x--;
      y++;
      break;
      case 4:x--;
      break;
      case 5:x--;
      y--;
      break;
      case 6:y--;
      break;
      case 7:x++;
      y--;
    }
@fast
    x += dx[d[i]];
    y += dy[d[i]];
@end
    s += x*y;
    ${WORK(x)}
  }
  return s;
}

== expression-per-row
also: call-overhead
--
typedef int(*op)(int, int);
static int add(int a, int b) {
  return a + b;
}
static int sub(int a, int b) {
  return a-b;
}
static int eor(int a, int b) {
  return a ^ b;
}
static op *prog;
static int row[32];
static void setup(void) {
  MAKE(prog, 20000, ((op[]){add, sub, eor})[below(3)]);
}
static u64 step(void) {
@slow
  FOR(r, 16) FOR(k, 20000) row[r] = prog[k](row[r], k&7);
@fast
  FOR(k, 20000) FOR(r, 16) row[r] = prog[k](row[r], k&7);
@end
  return used(row);
}

== lexer-by-class
N: 30000..100000
also: branch-mispredict
--
static char *t;
static u8 cls[256];
static long n[8];
static void setup(void) {
  t = prose(${N});
  FILL(cls, 256, i%7);
}
static u64 step(void) {
  u64 h = 0;
  FOR(i, ${N}) {
    int c = cls[(u8)t[i]];
@slow
    switch (c) {
      case 0:n[0]++;
      h += 1;
      break;
      case 1:n[1]++;
      h += i;
      break;
      case 2:n[2]++;
      break;
      case 3:n[3]++;
      h ^= 5;
      break;
      case 4:n[4]++;
      h *= 3;
      break;
      case 5:n[5]++;
      h--;
      break;
      case 6:n[6]++;
      h >>= 1;
    }
@fast
    n[c]++;
    h += c;
@end
  }
  return h + used(n);
}

== entities-bucketed-each-frame
N: 30000..100000
also: call-overhead
--
struct e{int kind; float x, v; };
static struct e *a;
static int *ids[3];
static void walk(struct e *p) {
  p->x += p->v;
}
static void fly(struct e *p) {
  p->v = p->v*.5f + 1;
  p->x += p->v;
}
static void idle(struct e *p) {
  p->v = 1;
}
static void(*think[])(struct e*) = {walk, fly, idle};
static void setup(void) {
  MAKE(a, ${N}, ((struct e){below(3), 0, 1}));
  FILL(ids, 3, NEW(int, ${N}));
}
static u64 step(void) {
@slow
  FOR(i, ${N}) think[a[i].kind](a + i);
@fast
  int n[3] = {0};
  FOR(i, ${N}) ids[a[i].kind][n[a[i].kind]++] = i;
  FOR(k, 3) FOR(j, n[k]) think[k](a + ids[k][j]);
@end
  return used(a);
}

== stack-machine-loop
--
static u8 code[] = {0, 1, 2, 0, 3, 4, 1, 2, 5};
static long st[8];
static void setup(void) {
  used(code);
}
static u64 step(void) {
  long *sp = st, n = 9000, acc = 0;
  for (int pc = 0; n; ) switch (code[pc++]) {
    case 0:*++sp = n;
    break;
    case 1:*++sp = acc;
    break;
    case 2:sp--;
    *sp += sp[1];
    break;
    case 3:sp--;
    *sp ^= sp[1];
    break;
    case 4:*sp &= 1023;
    break;
    case 5:acc = *sp--;
    n--;
    pc = 0;
  }
  return acc;
}

== one-backend-per-block
--
static void scale(float *x) {
  FOR(i, 512) x[i] = x[i]*.5f + 1;
}
static void shift(float *x) {
  FOR(i, 512) x[i] = 3-x[i];
}
static void(*fx[2])(float*) = {scale, shift};
static float buf[512];
static u8 *k;
static void setup(void) {
  MAKE(k, 500, i/50%2);
}
static u64 step(void) {
  FOR(i, 500) fx[k[i]](buf);
  return used(buf);
}

== visitor-over-nodes
N: 30000..100000
also: call-overhead
--
static struct n;
struct ops{long(*size)(struct n*); long(*cost)(struct n*); };
struct n{const struct ops *ops; int a, b; };
static long one(struct n *p) {
  return 1;
}
static long both(struct n *p) {
  return p->a + p->b;
}
static long area(struct n *p) {
  return p->a*p->b;
}
static struct ops kinds[] = {{one, both}, {both, area}, {area, one}};
static struct n *v;
static void setup(void) {
  MAKE(v, ${N}, ((struct n){kinds+<<<below(3):::i*3/${N}>>>, i&63, 2}));
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}) {
    s += v[i].ops->size(v + i) + v[i].ops->cost(v + i);
    ${WORK(s)}
  }
  return s;
}

== state-functions
N: 30000..100000
also: call-overhead, dependency-chain
--
static u8 *in, table[3][2] = {{0, 1}, {2, 0}, {1, 2}};
static int idle(int c) {
  return c;
}
static int open_(int c) {
  return 2-2*c;
}
static int busy(int c) {
  return 1 + c;
}
static int(*state[])(int) = {idle, open_, busy};
static void setup(void) {
  MAKE(in, ${N}, below(2));
}
static u64 step(void) {
  int s = 0;
  u64 t = 0;
  FOR(i, ${N}) {
    s = <<<state[s](in[i]):::table[s][in[i]]>>>;
    t += s;
    ${WORK(t)}
  }
  return t;
}

== field-width-by-switch
N: 30000..100000
--
static u8 *k, *d;
static u64 mask[] = {255, 65535, 0xffffff, 0xffffffff, 0xffffffffff, 0xffffffffffff};
static void setup(void) {
  MAKE(k, ${N}, below(6));
  MAKE(d, 6*${N} + 8, rnd());
}
static u64 step(void) {
  u64 s = 0;
  u8 *p = d;
  FOR(i, ${N}) {
    u64 v = 0;
@slow
    switch (k[i]) {
      case 5:v |= (u64)p[5] << 40;
      case 4:v |= (u64)p[4] << 32;
      case 3:v |= (u64)p[3] << 24;
      case 2:v |= p[2] << 16;
      case 1:v |= p[1] << 8;
      case 0:v |= p[0];
    }
@fast
    memcpy(&v, p, 8);
    v &= mask[k[i]];
@end
    p += k[i] + 1;
    s += v;
  }
  return s;
}

== materials-per-hit
N: 30000..100000
F: float | double
also: dependency-chain
--
static u8 *m;
static ${F} *x;
static void setup(void) {
  MAKE(m, ${N},<<<below(6):::i/500%6>>>);
  MAKE(x, ${N}, unit());
}
NOINLINE static ${F} shade(int kind, ${F} c) {
  switch (kind) {
    case 0:return c*.8f;
    case 1:return c*c;
    case 2:return 1-c;
    case 3:return c*c*c+.1f;
    case 4:return(c + 1)*.5f;
    case 5:return c*(2-c);
  }
  return 0;
}
static u64 step(void) {
  ${F} s = 0;
  FOR(i, ${N}) {
    s += shade(m[i], x[i]);
    ${WORK(i)}
  }
  return bits(s);
}

== two-comparators
N: 30000..100000
also: call-overhead
--
static bool less(int a, int b) {
  return a < b;
}
static bool more(int a, int b) {
  return a > b;
}
static struct rule{bool(*test)(int, int); int limit; }*r;
static void setup(void) {
  MAKE(r, ${N}, ((struct rule){(<<<below(2):::i < ${N}/2>>>) ? less:more, below(99)}));
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += r[i].test(50, r[i].limit);
    ${WORK(n)}
  }
  return n;
}

== packets-by-protocol
N: 30000..100000
--
static struct p{u16 proto, len; u32 src; }*q;
static u64 st[16];
static void setup(void) {
  MAKE(q, ${N}, ((struct p){<<<below(7):::i/32%7>>>, below(1500), rnd()}));
}
static u64 step(void) {
  FOR(i, ${N}) {
    struct p *p = q + i;
    switch (p->proto) {
      case 0:st[0] += p->len;
      break;
      case 1:st[1] ^= p->src;
      break;
      case 2:st[2 + (p->src&3)]++;
      break;
      case 3:st[6] = p->src;
      break;
      case 4:st[7] += p->len*8;
      break;
      case 5:st[8] |= p->len;
      break;
      case 6:st[9]--;
    }
    ${WORK(p->src)}
  }
  return used(st);
}

== deferred-jobs
N: 30000..100000
also: call-overhead
--
static struct j{void(*run)(long*); long arg; }*q;
static void bump(long *x) {
  ++*x;
}
static void flip(long *x) {
  *x = ~*x;
}
static void halve(long *x) {
  *x /= 2;
}
static void reset(long *x) {
  *x = 9;
}
static void setup(void) {
  MAKE(q, ${N}, ((struct j){((void(*[])(long*)){bump, flip, halve, reset})[<<<below(4):::i%4>>>], i}));
}
static u64 step(void) {
  for (struct j *j = q; j < q + ${N}; j++) {
    j->run(&j->arg);
    ${WORK(j->arg)}
  }
  return used(q);
}

== one-target-with-work
--
static u32 digest(const u32 *p) {
  u32 s = 0;
  FOR(i, 64) s += p[i]*(i | 1);
  return s;
}
static u32(*hook)(const u32*), *v;
static void setup(void) {
  hook = (void*)opaque((u64)digest);
  MAKE(v, 2064, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) s += hook(v + i);
  return s;
}

== switch-as-lookup
--
static u8 *m;
static int days(int k) {
  switch (k) {
    case 1:return 28;
    case 3:return 30;
    case 5:return 30;
    case 8:return 30;
    case 10:return 30;
    case 0:return 31;
    case 2:return 31;
    case 4:return 32;
    case 6:return 33;
    case 7:return 34;
    case 9:return 35;
  }
  return 31;
}
static void setup(void) {
  MAKE(m, 9000, below(11));
}
static u64 step(void) {
  long s = 0;
  FOR(i, 9000) s += days(m[i]);
  return s;
}

== tree-evaluator
also: call-overhead, branch-mispredict, pointer-chase
--
static struct n{long(*eval)(struct n*); struct n *l, *r; long v; }*pool;
static int count;
static long leaf(struct n *p) {
  return p->v;
}
static long plus(struct n *p) {
  return p->l->eval(p->l) + p->r->eval(p->r);
}
static long minus(struct n *p) {
  return p->l->eval(p->l)-p->r->eval(p->r);
}
static long either(struct n *p) {
  return p->l->eval(p->l) | p->r->eval(p->r);
}
static struct n *grow(int d) {
  struct n *p = pool + count++;
  p->v = d;
  p->eval = d ? ((long(*[])(struct n*)){plus, minus, either})[<<<below(3):::d%3>>>]:leaf;
  if (d) {
    p->l = grow(d-1);
    p->r = grow(d-1);
  }
  return p;
}
static void setup(void) {
  pool = NEW(struct n, 1 << 16);
  grow(15);
}
static u64 step(void) {
  return pool->eval(pool);
}

== cell-converters
N: 30000..100000
also: call-overhead
--
static void from8(const void *p, long *o) {
  *o = *(i8*)p;
}
static void from16(const void *p, long *o) {
  *o = *(i16*)p;
}
static void from32(const void *p, long *o) {
  *o = *(i32*)p;
}
static void(*convert[])(const void*, long*) = {from8, from16, from32};
static u8 *type;
static long *cell;
static void setup(void) {
  MAKE(type, ${N},<<<below(3):::i/1000%3>>>);
  MAKE(cell, ${N}, i);
}
static u64 step(void) {
  FOR(i, ${N}) {
    convert[type[i]](cell + i, cell + i);
    ${WORK(i)}
  }
  return used(cell);
}

== drawing-commands
N: 30000..100000
--
static struct c{u8 op; short a, b; }*c;
static int canvas[256];
static void setup(void) {
  MAKE(c, ${N}, ((struct c){<<<below(6):::i%6>>>, below(256), below(256)}));
}
static u64 step(void) {
  int x = 0, y = 0, ink = 1;
  FOR(i, ${N}) {
    switch (c[i].op) {
      case 0:x = c[i].a;
      break;
      case 1:y = c[i].b;
      break;
      case 2:canvas[x] = ink;
      break;
      case 3:ink += c[i].a;
      break;
      case 4:canvas[y] ^= x;
      break;
      case 5:SWAP(x, y);
    }
    ${WORK(x)}
  }
  return used(canvas);
}
