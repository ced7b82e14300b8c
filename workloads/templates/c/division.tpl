== scale-by-total
T: float | double
N: 1000..3000
--
static ${T} *x, *y, total;
static void setup(void) { MAKE(x, ${N}, unit()); MAKE(y, ${N}, 0); total = 3 + unit(); }
NOINLINE static void normalize(${T} *out, const ${T} *in, int n, ${T} by) { for (int i = 0; i < n; i++) out[i] = <<<in[i] / by:::in[i] * (1 / by)>>>; }
static u64 step(void) { FOR(r, 20) normalize(y, x, ${N}, total); return used(y); }
