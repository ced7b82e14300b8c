== rules-item-by-item
also: call-overhead, indirect-branch
flavour: *-v3
--
#define RULE(n) NOINLINE static u32 r##n(u32 x){u32 y=x+n;__asm__(".rept 150;add $77777,%0;xor $99999,%1;.endr":"+r"(x),"+r"(y));return x^y;}
#define TEN(F,n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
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
