== sigsetjmp-per-item
also: small-syscalls
--
#include <setjmp.h>
static sigjmp_buf handler;
NOINLINE static int parse(long x) { if (x & 1) <<<siglongjmp(handler, 1):::return -1>>>; return x; }
NOINLINE static int attempt(long x) { <<<if (sigsetjmp(handler, 1)) return -1;:::>>> return parse(x); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 600) { s += attempt(i); ${WORK(s)}; }
  return s;
}

== longjmp-for-missing-key
also: call-overhead
--
#include <setjmp.h>
static jmp_buf handler;
NOINLINE static int get(long k) { if (k % 3) <<<longjmp(handler, 1):::return 0>>>; return k; }
NOINLINE static int get_or_zero(long k) { <<<if (setjmp(handler)) return 0;:::>>> return get(k); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) { s += get_or_zero(i); ${WORK(s)}; }
  return s;
}

== longjmp-out-of-recursion
also: call-overhead
N: 1..5
--
#include <setjmp.h>
static jmp_buf found;
NOINLINE static int descend(int d) { if (!d) <<<longjmp(found, 1):::return 1>>>; int r = descend(d - 1); KEEP(r); return r; }
NOINLINE static int search(void) { <<<if (setjmp(found)) return 1;:::>>> return descend(${N}); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) { s += search(); ${WORK(s)}; }
  return s;
}

== nested-handlers-rethrow
also: call-overhead
N: 2..6
--
#include <setjmp.h>
static jmp_buf *top;
NOINLINE static int call(int d) { if (!d) <<<longjmp(*top, 1):::return -1>>>;
@slow
jmp_buf mine, *outer = top; top = &mine; if (setjmp(mine)) { top = outer; if (outer) longjmp(*outer, 1); return -1; }
@end
int r = call(d - 1); KEEP(r); return r; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 800) { s += call(${N}); ${WORK(s)}; }
  return s;
}

== backtrace-in-each-error
N: 100..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <execinfo.h>
struct error { int depth; void *frames[16]; };
NOINLINE static int fail(struct error *e) { e->depth = <<<backtrace(e->frames, 16):::0>>>; return -1; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 100) { struct error e; s += fail(&e) + job(${KIND}, i, ${N}); }
  return s;
}

== setjmp-once-per-batch
N: 1000..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <setjmp.h>
static jmp_buf handler;
NOINLINE static u64 guarded(long i) { if (setjmp(handler)) return 0; return job(${KIND}, i, ${N}); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 100) s += guarded(i);
  return s;
}
