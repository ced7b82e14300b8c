== shell-sort-debug
N: 2000..6000
flags: <<<-O0:::>>>
also: scalar-loop, branch-mispredict, dependency-chain
--
static int *s, *v;
static void setup(void) {
  MAKE(s, ${N}, rnd());
  MAKE(v, ${N}, 0);
}
static u64 step(void) {
  memcpy(v, s, 4*${N});
  for (int g = ${N}/2; g; g /= 3) for (int i = g; i < ${N}; i++) {
    int x = v[i], j = i;
    while (j >= g && v[j-g] > x) {
      v[j] = v[j-g];
      j -= g;
    }
    v[j] = x;
  }
  return v[0];
}

== gravity-debug
flags: <<<-O0:::>>>
also: division, scalar-loop, dependency-chain
--
static struct b{double x, y, vx, vy; }b[60];
static void setup(void) {
  FILL(b, 60, ((struct b){unit(), unit()}));
}
static u64 step(void) {
  for (int i = 0; i < 60; i++) for (int j = 0; j < 60; j++) {
    double dx = b[j].x-b[i].x, dy = b[j].y-b[i].y, r = 1/(dx*dx + dy*dy+.1);
    b[i].vx += dx*r;
    b[i].vy += dy*r;
  }
  return used(b);
}

== queens-debug
flags: <<<-O0:::>>>
also: scalar-loop, branch-mispredict, dependency-chain
--
static int place(int n, int cols, int l, int r) {
  if (!n) return 1;
  int c = 0;
  for (int free_ = ~(cols | l | r)&255; free_; free_ &= free_-1) {
    int b = free_&-free_;
    c += place(n-1, cols | b, (l | b) << 1, (r | b) >> 1);
  }
  return c;
}
static void setup(void) {
}
static u64 step(void) {
  return place(opaque(8), 0, 0, 0);
}

== matrix-product-debug
flags: <<<-O0:::>>>
also: scalar-loop, branch-mispredict, dependency-chain
--
static float a[40][40], b[40][40], c[40][40];
static void setup(void) {
  used(a);
  used(b);
}
static u64 step(void) {
  for (int i = 0; i < 40; i++) for (int k = 0; k < 40; k++) for (int j = 0; j < 40; j++) c[i][j] += a[i][k]*b[k][j];
  return used(c);
}

== small-helpers-debug
N: 2000..6000
flags: <<<-O0:::>>>
also: scalar-loop, dependency-chain
--
typedef struct{float x, y; }v2;
static v2 p[${N}];
static v2 add(v2 a, v2 b) {
  v2 r = {a.x + b.x, a.y + b.y};
  return r;
}
static v2 half(v2 a) {
  v2 r = {a.x/2, a.y/2};
  return r;
}
static void setup(void) {
  used(p);
}
static u64 step(void) {
  for (int i = 0; i < ${N}; i++) p[i] = add(half(p[i]), (v2){1, 2});
  return used(p);
}

== sieve-debug
N: 2000..6000
flags: <<<-O0:::>>>
also: scalar-loop
--
static char f[${N}*10];
static void setup(void) {
}
static u64 step(void) {
  memset(f, 0, sizeof f);
  int n = 0;
  for (int i = 2; i*i < ${N}*10; i++) if (!f[i]) for (int j = i*i; j < ${N}*10; j += i) f[j] = 1;
  for (int i = 2; i < ${N}*10; i++) n += !f[i];
  return n;
}

== fibonacci-debug
flags: <<<-O0:::>>>
also: call-overhead
--
static long fib(int n) {
  return n < 2 ? n:fib(n-1) + fib(n-2);
}
static void setup(void) {
}
static u64 step(void) {
  return fib(opaque(21));
}

== box-filter-debug
flags: <<<-O0:::>>>
also: scalar-loop
--
static u8 a[80][80], b[80][80];
static void setup(void) {
  used(a);
}
static u64 step(void) {
  for (int y = 1; y < 79; y++) for (int x = 1; x < 79; x++) {
    int s = 0;
    for (int j = -1; j <= 1; j++) for (int i = -1; i <= 1; i++) s += a[y + j][x + i];
    b[y][x] = s/9;
  }
  return used(b);
}
