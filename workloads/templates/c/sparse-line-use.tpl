== move-fat-particles
N: 200000..400000
B: 56 | 120 | 184
F: float | double
also: scalar-loop
--
static <<<struct{${F} x, v; char rest[${B}]; }*p;:::${F} *x, *v;>>>
static void setup(void) {
@slow
  MAKE(p, ${N}, ((typeof(*p)){0, 1}));
@fast
  MAKE(x, ${N}, 0);
  MAKE(v, ${N}, 1);
@end
}
static u64 step(void) {
  FOR(i, ${N}) {
    <<<p[i].x += p[i].v;:::x[i] += v[i];>>>
    ${WORK(i)}
  }
  return used(<<<p:::x>>>);
}

== count-active-users
N: 200000..400000
B: 56 | 120 | 184
also: scalar-loop
--
struct u{<<<char name[${B}], mail[40];:::char *details;>>>bool active; };
static struct u *a;
static void setup(void) {
  MAKE(a, ${N}, ((struct u){.active = i%3}));
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += a[i].active;
    ${WORK(n)}
  }
  return n;
}

== order-totals-by-column
N: 200000..400000
B: 56 | 120 | 184
also: scalar-loop
--
struct o{long id; int qty; char note[${B}]; int price; };
static struct o *a;
static int *qty, *price;
static void setup(void) {
@slow
  MAKE(a, ${N}, ((struct o){i, 2,"", 3}));
@fast
  MAKE(qty, ${N}, 2);
  MAKE(price, ${N}, 3);
@end
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}) s += <<<a[i].qty*a[i].price:::qty[i]*price[i]>>>;
  return s;
}

== hot-fields-far-apart
N: 200000..400000
also: scalar-loop
--
struct c{int hits;<<<char a[124]; int bytes; char b[124]; int last;:::int bytes, last; char a[124], b[124];>>>};
static struct c *t;
static void setup(void) {
  t = HUGE(struct c, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) {
    t[i].hits++;
    t[i].bytes += i;
    t[i].last = i;
  }
  return used(t);
}

== clear-visited-marks
N: 200000..400000
also: scalar-loop
--
struct v{<<<bool seen;:::>>>double pos[3]; long edges[9]; };
static struct v *g;
static bool *seen;
static void setup(void) {
  g = HUGE(struct v, ${N});
  MAKE(seen, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N})<<<g[i].seen:::seen[i]>>> = i&1;
  return used(g);
}

== earliest-deadline
N: 8000..40000
B: 56 | 120 | 184
also: scalar-loop
--
struct t{u32 due;<<<char context[${B}*2 + 12];:::>>>};
static struct t *q;
static void setup(void) {
  MAKE(q, ${N}, ((struct t){rnd()}));
}
static u64 step(void) {
  u32 m = -1;
  FOR(i, ${N}) m = MIN(m, q[i].due);
  return m;
}

== padded-counters-summed
N: 200000..400000
also: scalar-loop
--
struct c{<<<_Alignas(64) :::>>>int n; };
static struct c *a;
static void setup(void) {
  MAKE(a, ${N}*2, ((struct c){i}));
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}*2) {
    s += a[i].n;
    ${WORK(s)}
  }
  return s;
}

== one-band-of-many
N: 200000..400000
also: scalar-loop
K: 16 | 32 | 48
--
static float *img;
static void setup(void) {
  MAKE(img, ${N}*${K}, 1);
}
static u64 step(void) {
  FOR(i, ${N}) img[<<<i*${K} + 3:::3*${N} + i>>>] *= -1;
  return used(img);
}

== whole-record-used
N: 2000..20000
F: float | double
also: scalar-loop
--
struct r{${F} v[16]; };
static struct r *a;
static void setup(void) {
  a = NEW(struct r, ${N});
}
static u64 step(void) {
  FOR(i, ${N}) FOR(k, 16) a[i].v[k] = a[i].v[k]*.5f + k;
  return used(a);
}

== few-fat-records
N: 50..200
B: 56 | 120 | 184
also: scalar-loop
--
struct r{int hp; char name[${B} + 4]; };
static struct r a[${N}];
static void setup(void) {
}
static u64 step(void) {
  FOR(r, 200) {
    FOR(i, ${N}) a[i].hp += r;
    used(a);
  }
  return 0;
}
