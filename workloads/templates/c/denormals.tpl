== filter-tail-in-silence
N: 1000..4000
also: scalar-loop, dependency-chain
--
static float *y;
static void setup(void) {
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  float z = opaque(1)*1e-39f;
  FOR(i, ${N}) {
    z = z*.9999f<<<:::+1e-20f>>>;
    y[i] = z;
  }
  return used(y);
}

== scale-tiny-weights
N: 1000..4000
also: scalar-loop, dependency-chain
--
static double *w, *o;
static void setup(void) {
  MAKE(w, ${N}, (1 + unit())*<<<1e-310:::1e-10>>>);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = w[i]*.7*w[${N}-1-i] + w[i]*.3;
  return used(o);
}

== flush-by-link-flag
N: 1000..4000
also: scalar-loop, dependency-chain
flags: <<<:::-ffast-math>>>
--
static float *u, *v;
static void setup(void) {
  MAKE(u, ${N}, 1e-39f*unit());
  MAKE(v, ${N}, 0);
}
static u64 step(void) {
  for (int i = 1; i < ${N}-1; i++) v[i] = .25f*u[i-1]+.5f*u[i]+.25f*u[i + 1];
  return used(v);
}

== product-of-probabilities
N: 1000..4000
also: scalar-loop, dependency-chain
--
static double *p;
static void setup(void) {
  MAKE(p, ${N}, 1-unit()*1e-3);
}
static u64 step(void) {
  double l = opaque(1)*<<<1e-309:::1.>>>;
  FOR(i, ${N}) l *= p[i];
  return bits(l);
}

== divide-underflowed-sums
N: 1000..4000
also: division, scalar-loop
--
static float *a, *o;
static void setup(void) {
  MAKE(a, ${N}, (1 + unit())*<<<1e-40f:::1e-4f>>>);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = a[i]/(1.5f + i);
  return used(o);
}

== small-but-normal
N: 1000..4000
also: scalar-loop
--
static float *a, *o;
static void setup(void) {
  MAKE(a, ${N}, (1 + unit())*1e-25f);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = a[i]*.5f + o[i]*.25f;
  return used(o);
}
