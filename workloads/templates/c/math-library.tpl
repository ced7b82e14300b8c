== cube-by-pow
N: 1000..5000
also: scalar-loop
E: 3 | 4
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, 1 + unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    double v = x[i];
    y[i] = <<<pow(v, ${E}):::v*v*v*(${E} == 4 ? v:1)>>>;
    ${WORK(i)}
  }
  return used(y);
}

== oscillator-by-sin
N: 1000..5000
also: dependency-chain
--
static float *o;
static void setup(void) {
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  double w = .03, c = 2*cos(w), a = 0, b = sin(w);
  FOR(i, ${N}) {
    <<<o[i] = sin(w*i);:::o[i] = a; double t = c*b-a; a = b; b = t;>>>
  }
  return used(o);
}

== gamma-per-pixel
N: 1000..5000
also: scalar-loop
--
static u8 *p, *o, lut[256];
static void setup(void) {
  MAKE(p, ${N}, rnd());
  MAKE(o, ${N}, 0);
  FILL(lut, 256, 255*pow(i/255., .45));
}
static u64 step(void) {
  FOR(i, ${N}) {
    o[i] = <<<255*powf(p[i]/255.f, .45f):::lut[p[i]]>>>;
    ${WORK(i)}
  }
  return used(o);
}

== hypot-only-compared
N: 1000..5000
also: scalar-loop
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, unit());
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += <<<hypot(x[i], y[i])<.7:::x[i]*x[i] + y[i]*y[i]<.49>>>;
    ${WORK(n)}
  }
  return n;
}

== log-likelihood
N: 1000..5000
also: dependency-chain
--
static double *p;
static void setup(void) {
  MAKE(p, 16*${N}, .1 + unit());
}
static u64 step(void) {
  double s = 0;
  FOR(i, ${N}) {
@slow
    FOR(k, 16) s += log(p[16*i + k]);
@fast
    double m = 1;
    FOR(k, 16) m *= p[16*i + k];
    s += log(m);
@end
  }
  return bits(s);
}

== wrap-angle-by-fmod
N: 1000..5000
also: scalar-loop
--
static double *a, *o;
static void setup(void) {
  MAKE(a, ${N}, unit()*900);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) o[i] = <<<fmod(a[i], 6.283):::a[i]-6.283*(int)(a[i]*(1/6.283))>>>;
  return used(o);
}

== dft-twiddles
also: dependency-chain
M: 64 | 128
--
static double x[${M}], re[${M}], im[${M}], c[${M}], s[${M}];
static void setup(void) {
  FILL(x, ${M}, unit());
  FILL(c, ${M}, cos(2*M_PI*i/${M}));
  FILL(s, ${M}, sin(2*M_PI*i/${M}));
}
static u64 step(void) {
  FOR(k, ${M}) {
    double a = 0, b = 0;
    FOR(n, ${M}) {
      a += x[n]*<<<cos(2*M_PI*k*n/${M}):::c[k*n%${M}]>>>;
      b -= x[n]*<<<sin(2*M_PI*k*n/${M}):::s[k*n%${M}]>>>;
    }
    re[k] = a;
    im[k] = b;
  }
  return used(re) + used(im);
}

== tanh-activation
N: 1000..5000
also: division
--
static float *x, *y;
static float act(float v) {
  return <<<tanh(v):::v*(27 + v*v)/(27 + 9*v*v)>>>;
}
static void setup(void) {
  MAKE(x, ${N}, 4*unit()-2);
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) y[i] = act(x[i]);
  return used(y);
}

== bit-length-by-log2
N: 1000..5000
--
static u32 *v;
static void setup(void) {
  MAKE(v, ${N}, 1 + below(1e9));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += <<<(int)log2(v[i]):::31-__builtin_clz(v[i])>>>;
    ${WORK(s)}
  }
  return s;
}

== gaussian-weights
also: scalar-loop
M: 40..90
--
static double w[${M}][${M}], g[${M}];
static void setup(void) {
}
static u64 step(void) {
  double k = -1./opaque(900);
@slow
  FOR(y, ${M}) FOR(x, ${M}) w[y][x] = exp(k*(x*x + y*y));
@fast
  FILL(g, ${M}, exp(k*i*i));
  FOR(y, ${M}) FOR(x, ${M}) w[y][x] = g[x]*g[y];
@end
  return used(w);
}

== lennard-jones-powers
N: 1000..5000
also: division, dependency-chain
--
static double *r;
static void setup(void) {
  MAKE(r, ${N}, 1 + unit());
}
static u64 step(void) {
  double e = 0;
  FOR(i, ${N}) {
@slow
    e += 4*(pow(1/r[i], 12)-pow(1/r[i], 6));
@fast
    double q = 1/(r[i]*r[i]), s = q*q*q;
    e += 4*(s*s-s);
@end
  }
  return bits(e);
}

== round-to-cents
N: 1000..5000
also: scalar-loop
--
static double *p;
static long *c;
static void setup(void) {
  MAKE(p, ${N}, unit()*99);
  MAKE(c, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    c[i] = <<<lround(p[i]*100):::(long)(p[i]*100+.5)>>>;
    ${WORK(i)}
  }
  return used(c);
}

== sector-by-atan2
N: 1000..5000
also: scalar-loop
--
static float *x, *y;
static int h[4];
static void setup(void) {
  MAKE(x, ${N}, unit()-.5);
  MAKE(y, ${N}, unit()-.5);
}
static u64 step(void) {
  FOR(i, ${N}) h[<<<(int)((atan2f(y[i], x[i]) + 3.1416f)*.6366f)&3:::2*(y[i] > 0) + ((x[i] > 0) ^ (y[i] > 0))>>>]++;
  return used(h);
}

== rotation-hoisted
N: 1000..5000
also: scalar-loop
--
static float *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, unit());
}
static u64 step(void) {
  float t = opaque(1)*.1f, c = cosf(t), s = sinf(t);
  FOR(i, ${N}) {
    float a = x[i], b = y[i];
    x[i] = a*c-b*s;
    y[i] = a*s + b*c;
  }
  return used(x);
}

== one-log-per-block
--
static short *s;
static void setup(void) {
  MAKE(s, 20480, rnd()%999);
}
static u64 step(void) {
  double db = 0;
  FOR(b, 10) {
    int e = 1;
    FOR(i, 2048) e += s[b*2048 + i]*s[b*2048 + i] >> 4;
    db += log10(e);
  }
  return bits(db);
}
