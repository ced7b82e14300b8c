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

== bounding-box-of-vertices
N: 100000..300000
also: scalar-loop
--
static struct v{float x;<<<float normal[3], uv[2], tangent[4], weights[8], colour[4];:::>>>}*m;
static void setup(void) {
  MAKE(m, 2*${N}, ((struct v){i&1023}));
}
static u64 step(void) {
  int n = 0;
  FOR(i, 2*${N}) n += m[i].x > 500;
  return n;
}

== keys-beside-big-values
N: 100000..300000
B: 56 | 120 | 184
also: scalar-loop
--
static struct e{u32 key; char value[${B} + 4]; }*t;
static u32 *keys;
static void setup(void) {
  <<<MAKE(t, ${N}, ((struct e){i}));:::MAKE(keys, ${N}, i);>>>
}
static u64 step(void) {
  u32 x = 0;
  FOR(i, ${N}) {
    x += <<<t[i].key:::keys[i]>>>&7;
    ${WORK(x)}
  }
  return x;
}

== timers-count-down
N: 100000..300000
B: 56 | 120 | 184
also: scalar-loop
--
static struct c{int fd;<<<int ttl;:::>>>char buffer[${B}*2]; }*c;
static int *ttl;
static void setup(void) {
  c = HUGE(struct c, ${N});
  MAKE(ttl, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    <<<c[i].ttl:::ttl[i]>>>--;
    ${WORK(i)}
  }
  return used(c);
}

== padded-by-field-order
N: 100000..300000
also: scalar-loop
--
static struct r{<<<char a; double x; char b; double y; char c; long z; short d; long w;:::char a, b, c; short d;>>>}*t;
static void setup(void) {
  t = HUGE(struct r, 3*${N});
  memset(t, 1, sizeof*t*3*${N});
}
static u64 step(void) {
  long s = 0;
  FOR(i, 3*${N}) s += t[i].a + t[i].d;
  return s;
}

== first-letter-of-fixed-names
N: 100000..300000
B: 56 | 120 | 184
also: scalar-loop
--
static char(*name)[${B} + 8], *initial;
static void setup(void) {
  name = (void*)HUGE(char, ${N}*(${B} + 8));
  memset(name, 65, ${N}*(${B} + 8));
  MAKE(initial, ${N}, 65);
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) n += <<<name[i][0]:::initial[i]>>> == 'A';
  return n;
}

== mass-of-cells
N: 100000..300000
F: float | double
also: dependency-chain, scalar-loop
--
static struct c{${F} rho, f[19], u[3]; }*g;
static ${F} *rho;
static void setup(void) {
  <<<MAKE(g, ${N}, ((struct c){1}));:::MAKE(rho, ${N}, 1);>>>
}
static u64 step(void) {
  FOR(i, ${N})<<<g[i].rho:::rho[i]>>> *= -1;
  return used(<<<g:::rho>>>);
}

== marks-in-object-headers
N: 5000..30000
also: scalar-loop
--
static struct o{u8 mark; long slots[15]; }*heap;
static u8 *marks;
static void setup(void) {
  heap = NEW(struct o, ${N});
  MAKE(marks, ${N}, 0);
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += <<<heap[i].mark:::marks[i]>>>;
    <<<heap[i].mark:::marks[i]>>> = i&1;
  }
  return n;
}

== union-sized-for-rare-case
N: 100000..300000
B: 56 | 120 | 184
also: scalar-loop
--
static struct t{int kind, small;<<<char text[${B}];:::>>>}*v;
static void setup(void) {
  MAKE(v, ${N}*2, ((struct t){0, i}));
}
static u64 step(void) {
  long s = 0;
  FOR(i, ${N}*2) {
    if (!v[i].kind) s += v[i].small;
    ${WORK(s)}
  }
  return s;
}

== closing-prices-of-ticks
N: 100000..300000
also: scalar-loop
--
static struct t{long time; double open, high, low, close, volume, bid, ask; char symbol[32]; }*t;
static double *cl, *out;
static void setup(void) {
  <<<MAKE(t, ${N}, ((struct t){.close = i}));:::MAKE(cl, ${N}, i);>>>
  MAKE(out, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}-1) out[i] = <<<t[i + 1].close-t[i].close:::cl[i + 1]-cl[i]>>>;
  return used(out);
}

== half-of-small-records
N: 2000..9000
also: scalar-loop
--
static struct p{int x, y; }*a;
static void setup(void) {
  MAKE(a, ${N}, ((struct p){i, i}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += a[i].x;
    ${WORK(s)}
  }
  return s;
}

== one-field-with-much-work
N: 5000..20000
B: 56 | 120 | 184
also: scalar-loop
--
static struct p{u64 seed; char rest[${B}]; }*a;
static void setup(void) {
  MAKE(a, ${N}, ((struct p){i}));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) FOR(k, 16) {
    s += scramble(a[i].seed + k);
    KEEP(s);
  }
  return s;
}
