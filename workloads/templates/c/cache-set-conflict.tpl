== column-of-power-pitch
T: int | long
P: 1024 | 2048 | 4096
also: scalar-loop
H: 32..128
--
static ${T} a[${H}][${P}<<<:::+16>>>];
static void setup(void) {
  memset(a, 1, sizeof a);
}
static u64 step(void) {
  u64 s = 0;
  FOR(x, 512) FOR(y, ${H}) {
    s += a[y][x]&255;
    KEEP(s);
  }
  return s;
}

== transpose-square-512
T: float | int | double
P: 256 | 512
also: scalar-loop
--
static ${T} a[${P}][${P}<<<:::+16>>>], b[${P}][${P}<<<:::+16>>>];
static void setup(void) {
  memset(a, 0, sizeof a);
  used(a);
}
static u64 step(void) {
  FOR(i, ${P}) FOR(j, ${P}) b[j][i] = a[i][j];
  return used(b);
}

== many-aligned-channels
also: scalar-loop
H: 16..40
--
static float *ch[${H}], *mix;
static void setup(void) {
  FILL(ch, ${H}, NEW(float, 4096)<<<:::+16*i>>>);
  FOR(c, ${H}) FILL(ch[c], 2048, 1);
  MAKE(mix, 2048, 0);
}
static u64 step(void) {
  FOR(i, 2048) {
    FOR(c, ${H}) ch[c][i] = i + c;
  }
  return used(mix);
}

== scatter-to-equal-buckets
also: scalar-loop
H: 64 | 128 | 256
--
static u32 *o, *k;
static void setup(void) {
  MAKE(k, ${H}*1024, i%${H});
  MAKE(o, ${H}*1100, 0);
}
static u64 step(void) {
  u32 *at[${H}];
  FILL(at, ${H}, o + i*<<<1024:::1040>>>);
  FOR(i, ${H}*1024) *at[k[i]]++ = i;
  return used(o);
}

== headers-of-page-buffers
also: scalar-loop
H: 40..400
--
struct b{int state, len; char data[4088<<<:::+64>>>]; };
static struct b *p;
static void setup(void) {
  p = NEW(struct b, ${H});
}
static u64 step(void) {
  FOR(r, 100) FOR(i, ${H}) {
    p[i].state += r;
    ${WORK(i)}
  }
  return used(p);
}

== tall-filter-window
also: scalar-loop
H: 12..24
--
static u8 *p, *o;
static void setup(void) {
  MAKE(p, 4200*64, i);
  MAKE(o, 4096, 0);
}
static u64 step(void) {
  int w = opaque(<<<4096:::4160>>>);
  FOR(y, 4) FOR(x, 4096) {
    int s = 0;
    FOR(k, ${H}) s += p[(y + k)*w + x];
    o[x] = s >> 4;
  }
  return used(o);
}

== matmul-power-of-two
P: 128 | 256 | 512
also: dependency-chain, scalar-loop
--
static double a[${P}][${P}<<<:::+8>>>], b[${P}][${P}<<<:::+8>>>], c[8][${P}];
static void setup(void) {
  memset(a, 0, sizeof a);
  memset(b, 0, sizeof b);
  used(a);
  used(b);
}
static u64 step(void) {
  FOR(i, 4) FOR(j, ${P}) for (int k = 0; k < ${P}; k += 128) {
    double s = 0, t = 0;
    FOR(q, 64) {
      s += a[i][k + q]*b[k + q][j];
      t += a[i][k + q + 64]*b[k + q + 64][j];
    }
    c[i][j] = s + t;
  }
  return used(c);
}

== four-rows-of-power-pitch
T: float | int | double
P: 1024 | 2048 | 4096
also: scalar-loop
--
static ${T} a[4][${P}];
static void setup(void) {
  FOR(y, 4) FILL(a[y], ${P}, i);
}
static u64 step(void) {
  FOR(r, 20) {
    FOR(x, ${P}) a[3][x] = a[0][x] + a[1][x]-a[2][x];
    used(a);
  }
  return 0;
}

== fields-of-equal-size
also: scalar-loop
flavour: gcc-O2*
--
static struct{float f[12][4096<<<:::+48>>>]; }s;
static void setup(void) {
  used(&s);
}
static u64 step(void) {
  FOR(i, 4096) {
    s.f[0][i] = s.f[1][i] + s.f[2][i]*s.f[3][i];
    s.f[4][i] = s.f[5][i]-s.f[6][i]*s.f[7][i];
    s.f[8][i] = s.f[9][i] + s.f[10][i] + s.f[11][i];
    KEEP(i);
  }
  return used(&s);
}

== stacks-of-coroutines
also: scalar-loop
H: 32..200
--
static char *stacks;
static void setup(void) {
  stacks = NEW(char, ${H}*17000);
}
static u64 step(void) {
  FOR(r, 200) FOR(c, ${H}) {
    long *top = (long*)(stacks + c*<<<16384:::16448>>>);
    top[0] += r;
    top[1] ^= c;
    ${WORK(r)}
  }
  return used(stacks);
}

== hash-of-aligned-addresses
also: scalar-loop
H: 64..256
--
static long *t;
static u32 *k;
static void setup(void) {
  t = NEW(long, ${H}*520);
  MAKE(k, 4000, below(${H})*<<<512:::520>>>);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 5) FOR(i, 4000) {
    s += t[k[i]]++;
    ${WORK(s)}
  }
  return s;
}

== vertical-lines-on-texture
also: scalar-loop
--
static u32 *px;
static void setup(void) {
  px = NEW(u32, 1100*256);
}
static u64 step(void) {
  FOR(x, 256) FOR(y, 256) px[y*<<<1024:::1040>>>+x] += x;
  return used(px);
}

== column-butterflies
P: 256 | 512
also: scalar-loop
--
static double g[64][${P}<<<:::+8>>>];
static void setup(void) {
  used(g);
}
static u64 step(void) {
  FOR(x, ${P}) for (int h = 32; h; h /= 2) FOR(y, 32) {
    int a = y/h*2*h + (y&(h-1));
    double u = g[a][x], v = g[a + h][x];
    g[a][x] = u + v;
    g[a + h][x] = u-v;
  }
  return used(g);
}

== merge-of-equal-runs
also: scalar-loop
H: 16 | 32 | 64
--
static int *runs, *o;
static void setup(void) {
  MAKE(runs, ${H}*2100, i);
  MAKE(o, ${H}*2048, 0);
}
static u64 step(void) {
  int *p = o;
  FOR(i, 2048) FOR(k, ${H}) *p++ = runs[k*<<<2048:::2064>>>+i];
  return used(o);
}

== power-pitch-along-rows
T: float | int | double
P: 1024 | 2048 | 4096
also: scalar-loop
--
static ${T} a[32][${P}];
static void setup(void) {
  used(a);
}
static u64 step(void) {
  FOR(y, 32) FOR(x, ${P}) a[y][x] += 1;
  return used(a);
}

== per-class-tables
also: scalar-loop
H: 12..32
--
static u32 t[${H}][1024<<<:::+16>>>];
static u8 *k;
static void setup(void) {
  MAKE(k, 4000, below(16));
}
static u64 step(void) {
  FOR(i, 4000) FOR(c, ${H}) t[c][k[i]] += i;
  return used(t);
}

== planes-of-a-cube
also: scalar-loop
--
static float u[64][32][32<<<:::+1>>>], s[32][32];
static void setup(void) {
  used(u);
}
static u64 step(void) {
  FOR(y, 32) FOR(x, 32) for (int z = 0; z < 64; z++) {
    u[z][y][x] += z;
    KEEP(z);
  }
  return used(u);
}
