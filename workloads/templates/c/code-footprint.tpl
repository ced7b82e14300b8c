== rules-item-by-item
also: call-overhead, indirect-branch
flavour: *-v3
--
#include "repeat.h"
#define RULE(n) NOINLINE static u32 r##n(u32 x){u32 y=x+n,z=n;ARITHMETIC(100,x,y,z);return x^y^z;}
#define ALL(F) TEN(F,1) TEN(F,2) TEN(F,3) TEN(F,4) TEN(F,5) TEN(F,6) TEN(F,7) TEN(F,8)
#define NAME(n) r##n,
ALL(RULE)
static u32(*rule[])(u32) = {ALL(NAME)}, item[32];
static void setup(void) {
}
static u64 step(void) {
  <<<FOR(i, 32) FOR(r, 80):::FOR(r, 80) FOR(i, 32)>>>item[i] = rule[r](i);
  return used(item);
}

== stages-per-packet
also: call-overhead
flavour: *-v3
K: 60..250
--
#include "repeat.h"
#define STAGE(n) NOINLINE static void s##n(u32 *p){u32 a=p[0],b=p[1]+n,c=n;ARITHMETIC(${K},a,b,c);p[2]=a^b^c;}
#define CALL(n) FOR(j,BATCH)s##n(pk[i+j]);
enum{BATCH = <<<1:::32>>>};
HUNDRED(STAGE, 1)
static u32 pk[32][4];
static void setup(void) {
}
static u64 step(void) {
  for (int i = 0; i < 32; i += BATCH) {
    HUNDRED(CALL, 1)
  }
  return used(pk);
}

== fully-unrolled-kernel
flavour: *-v3
L: 4000..20000
--
#include "repeat.h"
static void setup(void) {
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3;
  FOR(r, 10) {
@slow
    ARITHMETIC(${L}, a, b, c);
@fast
    FOR(k, ${L}/20) ARITHMETIC(20, a, b, c);
@end
  }
  return a + b + c;
}

== inlined-everywhere
also: call-overhead
flavour: *-v3
K: 60..250
--
#include "repeat.h"
static <<<inline __attribute__((always_inline)):::NOINLINE>>> u32 encode(u32 a, u32 b) {
  u32 c = 7;
  ARITHMETIC(${K}, a, b, c);
  return a ^ c;
}
#define FIELD(n) out[n-100]=encode(n,r);
static u32 out[200];
static void setup(void) {
}
static u64 step(void) {
  FOR(r, 10) {
    HUNDRED(FIELD, 1) HUNDRED(FIELD, 2)
  }
  return used(out);
}

== cold-paths-in-line
flavour: *-v3
--
#include "repeat.h"
#define CHECK(n) if(__builtin_expect(v[n&63]==n,<<<1:::0>>>)){ARITHMETIC(20,a,b,c);}a+=v[n&31];
static u32 v[64];
static void setup(void) {
  used(v);
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3;
  FOR(r, 20) {
    HUNDRED(CHECK, 1) HUNDRED(CHECK, 2) HUNDRED(CHECK, 3) used(v);
  }
  return a + b + c;
}

== handlers-in-rotation
also: call-overhead, indirect-branch
flavour: *-v3
K: 60..250
--
#include "repeat.h"
#define HANDLER(n) NOINLINE static u32 h##n(u32 a){u32 b=a*n,c=a>>3;ARITHMETIC(${K},a,b,c);return a+c;}
#define NAME(n) h##n,
HUNDRED(HANDLER, 1)
static u32(*handler[])(u32) = {HUNDRED(NAME, 1)};
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3200) s += handler[<<<i%100:::i/32>>>](i);
  return s;
}

== functions-each-on-a-page
also: call-overhead, cache-set-conflict
flavour: *-v3
--
#include "repeat.h"
#define GETTER(n) NOINLINE __attribute__((aligned(<<<4096:::16>>>))) static u32 g##n(u32 a){return a*n+(a>>n%7);}
#define CALL(n) s+=g##n(r);
HUNDRED(GETTER, 1)
static void setup(void) {
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 100) {
    HUNDRED(CALL, 1)
  }
  return s;
}

== huge-switch-of-long-cases
also: indirect-branch
flavour: *-v3
K: 60..250
--
#include "repeat.h"
#define CASE(n) case n:ARITHMETIC(${K},a,b,c);a+=n;break;
static void setup(void) {
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3;
  FOR(i, 2000) switch (opaque(100+<<<i%100:::i/20>>>)) {
    HUNDRED(CASE, 1)
  }
  return a + b + c;
}

== long-body-that-fits
flavour: *-v3
L: 50..300
--
#include "repeat.h"
static void setup(void) {
}
static u64 step(void) {
  u32 a = 1, b = 2, c = 3;
  FOR(r, 200) ARITHMETIC(${L}, a, b, c);
  return a + b + c;
}
