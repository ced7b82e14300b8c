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

== reverb-feedback
N: 1000..4000
also: scalar-loop
--
static float *d, *o;
static void setup(void) {
  MAKE(d, ${N}, (1 + unit())*1e-39f<<<:::+1e-18f>>>);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = (d[i]*.7f + o[i]*.2f)*.9f*.8f;
  return used(o);
}

== forward-probabilities
also: scalar-loop, dependency-chain
--
static double a[16], t[16][16], b[16];
static void setup(void) {
  FILL(a, 16,<<<1e-312:::1e-2>>>);
  FOR(k, 16) FILL(t[k], 16, 1./16);
}
static u64 step(void) {
  FOR(r, 50) {
    FOR(j, 16) {
      double s = 0;
      FOR(k, 16) s += a[k]*t[k][j];
      b[j] = s;
    }
    memcpy(a, b, sizeof a);
  }
  return used(a);
}

== gaussian-tails-squared
N: 1000..4000
also: scalar-loop
--
static float *g, *o;
static void setup(void) {
  MAKE(g, ${N}, (1 + unit())*<<<1e-20f:::1e-5f>>>);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = g[i]*g[i]*.5f*.9f;
  return used(o);
}

== velocity-damped-to-nothing
N: 1000..4000
also: scalar-loop, dependency-chain
--
static float v[4];
static void setup(void) {
}
static u64 step(void) {
  FILL(v, 4, opaque(1)*1e-36f);
  FOR(t, ${N}) FOR(k, 4) {
    v[k] *= .98f;
    <<<:::if (v[k] < 1e-30f) v[k] = 0;>>>
  }
  return used(v);
}

== integers-read-as-floats
N: 1000..4000
also: scalar-loop
--
static union{int i; float f; }*v;
static float *o;
static void setup(void) {
  v = allocate(4*${N}, 0);
  FOR(i, ${N}) v[i].<<<i:::f>>> = i + 1;
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = v[i].f*1.5f/(i + 3);
  return used(o);
}

== exact-zeros
N: 1000..4000
also: scalar-loop
--
static double *a, *o;
static void setup(void) {
  MAKE(a, ${N}, i%8 ? 0:unit());
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = a[i]*a[${N}-1-i]*.5;
  return used(o);
}

== envelope-release
also: dependency-chain, scalar-loop
--
static float *o;
static void setup(void) {
  MAKE(o, 3000, 0);
}
static u64 step(void) {
  float g = opaque(1)*<<<1e-39f:::1e-3f>>>;
  FOR(i, 3000) {
    g *= .99999f;
    o[i] = g*.5f;
  }
  return used(o);
}

== ensemble-of-tiny-likelihoods
also: dependency-chain, scalar-loop
--
static double l[2];
static void setup(void) {
}
static u64 step(void) {
  FILL(l, 2, opaque(1 + i)*<<<1e-310:::1e-100>>>);
  FOR(t, 3000) FOR(k, 2) l[k] = l[k]*1.0001*.9999;
  return used(l);
}
