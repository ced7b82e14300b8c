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
