== long-double-sum
N: 1000..5000
also: dependency-chain, scalar-loop
--
typedef <<<long double:::double>>> real;
static real *a, *b;
static void setup(void) {
  MAKE(a, ${N}, unit());
  MAKE(b, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) b[i] = a[i]*a[i]*3 + b[i]/2;
  return used(b);
}

== deadline-checked-each-item
N: 1000..5000
also: scalar-loop
--
#include <time.h>
static bool late(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec < 0;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    if (<<<:::i%1024 == 0 && >>>late()) break;
    s += scramble(i);
    ${WORK(s)}
  }
  return s;
}

== rounding-mode-per-item
N: 1000..5000
also: scalar-loop
--
#include <fenv.h>
static double *x;
static long *o;
static void setup(void) {
  MAKE(x, ${N}, unit()*99);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  <<<:::fesetround(FE_DOWNWARD);>>>
  FOR(i, ${N}) {
    <<<fesetround(FE_DOWNWARD);:::>>>
    o[i] = x[i]*1.1;
    <<<fesetround(FE_TONEAREST);:::>>>
  }
  fesetround(FE_TONEAREST);
  return used(o);
}

== overflow-flag-per-item
N: 1000..5000
also: scalar-loop
--
#include <fenv.h>
static float *x;
static void setup(void) {
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  int bad = 0;
  FOR(i, ${N}) {
    <<<feclearexcept(FE_OVERFLOW);:::>>>
    x[i] = x[i]*.5f + 1;
    <<<bad |= fetestexcept(FE_OVERFLOW);:::>>>
  }
  return bad | fetestexcept(FE_OVERFLOW);
}

== cycle-counter-per-call
N: 1000..5000
also: scalar-loop
flavour: *-v3
--
static u64 spent;
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    <<<u64 t = __builtin_ia32_rdtsc();:::>>>
    s += scramble(i) >> 5;
    KEEP(s);
    <<<spent += __builtin_ia32_rdtsc()-t;:::>>>
  }
  return s + spent;
}

== extended-mandelbrot
N: 1000..5000
also: dependency-chain, branch-mispredict
--
typedef <<<long double:::double>>> real;
static real c[8];
static void setup(void) {
  FILL(c, 8, -.1*i);
}
static u64 step(void) {
  real x[8] = {0}, y[8] = {0};
  FOR(t, ${N}/4) FOR(k, 8) {
    real u = x[k]*x[k]-y[k]*y[k] + c[k];
    y[k] = 2*x[k]*y[k]+.1;
    x[k] = u;
  }
  return used(x);
}

== hardware-random-per-draw
also: scalar-loop
flavour: *-v3
flags: -mrdrnd
--
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) {
    unsigned long long r;
    <<<__builtin_ia32_rdrand64_step(&r);:::r = rnd();>>>
    s += r;
  }
  return s;
}

== clock-once-per-batch
N: 1000..5000
--
#include <sys/time.h>
static void setup(void) {
}
static u64 step(void) {
  struct timeval t;
  u64 s = 0;
  FOR(b, 5) {
    gettimeofday(&t, 0);
    FOR(i, ${N}) {
      s += scramble(i + t.tv_usec);
      KEEP(s);
    }
  }
  return s;
}

== long-double-to-integer
N: 1000..5000
also: scalar-loop
--
static <<<long double:::double>>> *x;
static long *o;
static void setup(void) {
  MAKE(x, ${N}, unit()*1e6);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    o[i] = x[i]*100;
    ${WORK(i)}
  }
  return used(o);
}

== stray-long-constant
N: 1000..5000
also: scalar-loop
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) y[i] = (x[i]*3.14159<<<L:::>>>+1)*x[i]/180;
  return used(y);
}

== timestamp-per-record
N: 1000..5000
also: scalar-loop
--
#include <sys/time.h>
static long *log_;
static void setup(void) {
  MAKE(log_, ${N}, 0);
}
static u64 step(void) {
  struct timeval t;
  FOR(i, ${N}) {
    <<<:::if (i%512 == 0)>>>gettimeofday(&t, 0);
    log_[i] = t.tv_usec + i;
    ${WORK(i)}
  }
  return used(log_);
}

== x87-build
N: 1000..5000
also: scalar-loop
flavour: gcc*-v3
flags: <<<-mfpmath=387 -fno-tree-vectorize:::>>>
--
static float *x;
static int *o;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = x[i]*x[i]*255+.5f;
  return used(o);
}

== fence-per-element
N: 1000..5000
also: scalar-loop
flavour: *-v3
--
static u32 *o;
static void setup(void) {
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    o[i] = i*7;
    <<<__builtin_ia32_mfence();:::>>>
    ${WORK(i)}
  }
  __builtin_ia32_mfence();
  return used(o);
}

== environment-saved-per-call
N: 1000..5000
also: scalar-loop
--
#include <fenv.h>
static double *x;
static void setup(void) {
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  fenv_t e;
  <<<:::feholdexcept(&e);>>>
  FOR(i, ${N}/4) {
    <<<feholdexcept(&e);:::>>>
    x[i] = x[i]*.5 + 1;
    <<<fesetenv(&e);:::>>>
  }
  fesetenv(&e);
  return used(x);
}

== extended-exponential
N: 1000..5000
also: math-library
--
static double *x;
static void setup(void) {
  MAKE(x, 2*${N}, unit());
}
static u64 step(void) {
  FOR(i, ${N}/2) x[${N} + i] = <<<expl:::exp>>>(x[i]);
  return used(x);
}

== extended-total-per-block
also: scalar-loop
--
static float *x;
static void setup(void) {
  MAKE(x, 8192, unit());
}
static u64 step(void) {
  long double t = 0;
  FOR(b, 8) {
    float s[16] = {0};
    FOR(i, 64) FOR(k, 16) s[k] += x[b*1024 + i*16 + k];
    FOR(k, 15) s[15] += s[k];
    t += s[15];
  }
  return t;
}

== extended-statistics
also: dependency-chain, scalar-loop
N: 1000..4000
--
static double *x;
static void setup(void) {
  MAKE(x, ${N}, unit());
}
static u64 step(void) {
  <<<long double:::double>>> s = 0, q = 0, c = 0;
  FOR(i, ${N}) {
    s += x[i];
    q += x[i]*x[i];
    c += s*x[i]-q;
  }
  return s + q + c;
}

== monotonic-clock-per-sample
also: scalar-loop
N: 1000..3000
--
#include <time.h>
static u32 lat[64];
static long tick(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC_RAW, &t);
  return t.tv_nsec;
}
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    bool timed = <<<true:::i%256 == 0>>>;
    long t = timed ? tick():0;
    FOR(k, 16) {
      s += scramble(i + k);
      KEEP(s);
    }
    if (timed) lat[(tick()-t)&63]++;
  }
  return s + used(lat);
}
