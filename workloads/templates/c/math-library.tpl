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

== power-of-ten-by-pow
N: 1000..5000
also: scalar-loop
--
static u8 *e;
static double ten[10];
static void setup(void) {
  MAKE(e, ${N}, below(10));
  FILL(ten, 10, pow(10, i));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) {
    s += (long)<<<pow(10, e[i]):::ten[e[i]]>>>;
    ${WORK(s)}
  }
  return s;
}

== discount-factors
N: 1000..5000
also: dependency-chain
--
static double *c;
static void setup(void) {
  MAKE(c, ${N}, unit());
}
static u64 step(void) {
  double s = 0, d = 1, k = exp(-1e-4);
  FOR(t, ${N}) {
    <<<s += c[t]*exp(-1e-4*t);:::s += c[t]*d; d *= k;>>>
  }
  return bits(s);
}

== sigmoid-layer
N: 1000..5000
also: division, scalar-loop
--
static float *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit()*6-3);
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) y[i] = <<<1/(1 + expf(-x[i])):::.5f+.5f*x[i]/(1 + fabsf(x[i]))>>>;
  return used(y);
}

== great-circle-pairs
also: scalar-loop
M: 30..70
--
static double la[${M}], lo[${M}], x[${M}], y[${M}], z[${M}];
static void setup(void) {
  FILL(la, ${M}, unit());
  FILL(lo, ${M}, unit());
  FILL(x, ${M}, cos(la[i])*cos(lo[i]));
  FILL(y, ${M}, cos(la[i])*sin(lo[i]));
  FILL(z, ${M}, sin(la[i]));
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${M}) FOR(j, ${M}) n += <<<acos(.999*(sin(la[i])*sin(la[j]) + cos(la[i])*cos(la[j])*cos(lo[i]-lo[j])))<.3:::x[i]*x[j] + y[i]*y[j] + z[i]*z[j]>.956>>>;
  return n;
}

== entropy-of-counts
N: 1000..5000
also: dependency-chain
--
static u8 *c;
static double t[256];
static void setup(void) {
  MAKE(c, ${N}, 1 + below(200));
  FILL(t, 256, i*log2(i+!i));
}
static u64 step(void) {
  double h = 0;
  FOR(i, ${N}) {
    h -= <<<c[i]*log2(c[i]):::t[c[i]]>>>;
    ${WORK(i)}
  }
  return bits(h);
}

== decibel-gate
N: 1000..5000
also: scalar-loop
--
static float *x;
static void setup(void) {
  MAKE(x, ${N}, .001 + unit());
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += <<<20*log10f(x[i])>-6:::x[i]>.501f>>>;
    ${WORK(n)}
  }
  return n;
}

== fmin-and-fmax-clamp
N: 1000..5000
also: scalar-loop
flavour: gcc*
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit()*1.01);
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    double v = x[i];
    <<<y[i] = fmin(fmax(v, 0), 2);:::v = v > 0 ? v:0; y[i] = v < 2 ? v:2;>>>
  }
  return used(y);
}

== complex-exponential-mixer
N: 1000..5000
also: dependency-chain
--
#include <complex.h>
static double complex *z;
static void setup(void) {
  MAKE(z, ${N}, 1);
}
static u64 step(void) {
  double complex p = 1, w = cexp(.01*I);
  FOR(i, ${N}) {
    <<<z[i] = cexp(.01*I*i);:::z[i] = p *= w;>>>
  }
  return used(z);
}

== scale-by-ldexp
N: 1000..5000
also: scalar-loop
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  int e = opaque(5);
  double k = 1 << e;
  FOR(i, ${N}) y[i] = <<<ldexp(x[i], e):::x[i]*k>>>;
  return used(y);
}

== binomials-by-lgamma
N: 1000..5000
also: dependency-chain
--
static double lf[300];
static u8 *k;
static void setup(void) {
  FILL(lf, 300, lgamma(i + 1));
  MAKE(k, ${N}, below(200));
}
static u64 step(void) {
  double s = 0;
  FOR(i, ${N}) s += <<<lgamma(251)-lgamma(k[i] + 1)-lgamma(251-k[i]):::lf[250]-lf[k[i]]-lf[250-k[i]]>>>;
  return bits(s);
}

== specular-highlight
N: 1000..5000
also: scalar-loop
--
static float *c, *o;
static void setup(void) {
  MAKE(c, ${N}, .5 + unit()/2);
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
    float v = c[i];
    <<<v = powf(v, 32);:::FOR(k, 5) v *= v;>>>
    o[i] = v;
    ${WORK(i)}
  }
  return used(o);
}

== cube-root-compared
N: 1000..5000
also: scalar-loop
--
static double *v;
static void setup(void) {
  MAKE(v, ${N}, unit()*99);
}
static u64 step(void) {
  long n = 0;
  FOR(i, ${N}) {
    n += <<<cbrt(v[i]) > 3:::v[i] > 27>>>;
    ${WORK(n)}
  }
  return n;
}

== window-per-frame
also: scalar-loop
--
static float x[512], w[512], y[512];
static void setup(void) {
  FILL(x, 512, unit());
  FILL(w, 512, .5-.5*cos(i*.01227));
}
static u64 step(void) {
  FOR(f, 8) {
    FOR(i, 512) y[i] = x[i]*<<<(.5-.5*cos(i*.01227)):::w[i]>>>;
    used(y);
  }
  return 0;
}

== normal-draws
N: 1000..5000
also: dependency-chain
--
static double *o;
static void setup(void) {
  MAKE(o, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) {
@slow
    o[i] = sqrt(-2*log(1-unit()))*cos(6.283*unit());
@fast
    u64 r = rnd();
    o[i] = (int)((r&65535) + (r >> 16&65535) + (r >> 32&65535) + (r >> 48)-131070)*2.64e-5;
@end
  }
  return used(o);
}

== square-by-pow-folded
N: 1000..5000
also: scalar-loop
--
static double *x, *y;
static void setup(void) {
  MAKE(x, ${N}, unit());
  MAKE(y, ${N}, 0);
}
static u64 step(void) {
  FOR(i, ${N}) y[i] = pow(x[i], 2) + fabs(x[i]-.5);
  return used(y);
}
