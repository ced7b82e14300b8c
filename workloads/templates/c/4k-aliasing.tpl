== output-just-past-input
T: float | int | double
also: scalar-loop
K: 1..6
--
static ${T} *a, *b;
static void setup(void) {
  a = NEW(${T}, 8192);
  b = a + 4096+<<<${K}:::300>>>;
}
static u64 step(void) {
  FOR(r, 20) {
    FOR(i, 1024) {
      b[i] = a[i] + 1;
      used(b);
    }
  }
  return 0;
}

== three-page-aligned-arrays
T: float | int | double
also: scalar-loop
--
static ${T} *a, *b, *c;
static void setup(void) {
  a = NEW(${T}, 2048);
  b = NEW(${T}, 2048)<<<:::+136>>>;
  c = NEW(${T}, 2048)<<<:::+600>>>;
}
static u64 step(void) {
  FOR(r, 20) {
    for (int i = 4; i < 800; i++) c[i] = a[i-1] + b[i-2] + a[i-4];
    used(c);
  }
  return 0;
}

== rows-one-page-apart
also: scalar-loop
--
static float g[6][1024<<<:::+200>>>];
static void setup(void) {
}
static u64 step(void) {
  FOR(r, 5) {
    FOR(y, 5) for (int x = 8; x < 1000; x++) g[y + 1][x] = g[y][x-8]*.5f + g[y][x-1] + 1;
    used(g);
  }
  return 0;
}

== two-counters-a-page-apart
also: dependency-chain
--
static struct{long in; char buffer[<<<4088:::4200>>>]; long limit; }s;
static void setup(void) {
  s.limit = 3;
}
static u64 step(void) {
  u64 t = 1;
  FOR(i, 9000) {
    s.in = t*t;
    used(&s);
    t += s.limit;
  }
  return t;
}

== same-offset-load-first
T: float | int | double
also: scalar-loop
--
static ${T} *a, *b;
static void setup(void) {
  MAKE(a, 2048, i);
  MAKE(b, 2048, 0);
}
static u64 step(void) {
  FOR(r, 20) {
    FOR(i, 2048) b[i] = a[i]*3 + r;
    used(b);
  }
  return 0;
}

== vector-copy-trailing
also: scalar-loop
flavour: *-v3
--
typedef float wide __attribute__((vector_size(32)));
static wide *a, *b;
static void setup(void) {
  a = NEW(wide, 1024);
  b = a + 512+<<<1:::40>>>;
}
static u64 step(void) {
  FOR(r, 50) {
    FOR(i, 256) {
      b[i] = a[i] + 1;
      used(b);
    }
  }
  return 0;
}

== delay-line-of-1024
also: scalar-loop
--
static float *d;
static void setup(void) {
  MAKE(d, 4096, 1);
}
static u64 step(void) {
  FOR(r, 10) {
    FOR(i, 2000) {
      d[i+<<<1025:::1200>>>] = d[i]*.5f + 1;
      used(d);
    }
  }
  return 0;
}

== heap-blocks-with-same-offset
T: float | int | double
also: scalar-loop
--
static ${T} *a, *b;
static void setup(void) {
  a = calloc(40000, 8);
  b = calloc(40000, 8);
  FILL(a, 2000, i);
}
static u64 step(void) {
  FOR(r, 10) {
    FOR(i, 2000) b[i] += a[i];
    used(b);
  }
  return 0;
}

== aliased-but-compute-bound
also: scalar-loop
--
static u64 *a, *b;
static void setup(void) {
  a = NEW(u64, 2048);
  b = a + 1025;
}
static u64 step(void) {
  FOR(r, 4) FOR(i, 1000) {
    b[i] = scramble(scramble(scramble(a[i] + r)));
    used(b);
  }
  return 0;
}

== separate-buffers-half-a-page-apart
also: scalar-loop
--
static int *a, *b;
static void setup(void) {
  a = NEW(int, 4096);
  b = NEW(int, 4096) + 512;
}
static u64 step(void) {
  FOR(r, 10) {
    FOR(i, 2048) b[i] = a[i] ^ r;
    used(b);
  }
  return 0;
}
