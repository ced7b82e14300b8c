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
