== remainder-goes-to-last
threads: 2
N: 3000..8000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; long n = <<<id ? 900 : 100:::500>>>; FOR(i, n) s += job(${KIND}, i, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== primes-in-blocks
also: division, branch-mispredict
threads: 2
--
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(k, 1500) { int n = 3 + 2 * (<<<id * 1500 + k:::k / 10 * 20 + id * 10 + k % 10>>>), d = 2; while (d < n && n % d) d++; s += d == n; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-triangle
also: spin-wait
threads: 2
flags: -fopenmp
N: 60..160
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s) schedule(<<<static:::static, 1>>>)
  FOR(i, 300) for (long j = i; j < 300; j++) s += job(${KIND}, j, ${N});
  return s;
}

== omp-passive-skew
also: context-switches
threads: 2
flags: -fopenmp
env: OMP_WAIT_POLICY=passive
N: 5000..40000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s) schedule(<<<static:::dynamic>>>)
  FOR(i, 64) s += job(${KIND}, i, i < 32 ? ${N} : 150000);
  return s;
}

== omp-single-does-the-rest
also: spin-wait
threads: 2
flags: -fopenmp
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel num_threads(2) reduction(+ : s)
  { s += job(${KIND}, 1, 500000);
@slow
#pragma omp single
@fast
#pragma omp for
@end
  FOR(i, 40) s += job(${KIND}, i, 100000);
  }
  return s;
}

== barrier-phases-skewed
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_barrier_t b;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 10) { s += job(${KIND}, t, <<<id ? 700000 : 100000:::400000>>>); pthread_barrier_wait(&b); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&b, NULL, 2);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== leader-prepares-each-round
also: context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_barrier_t b;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 6) { <<<if (!id) s += job(${KIND}, t, 800000):::s += job(${KIND}, t, 400000)>>>; pthread_barrier_wait(&b); s += job(${KIND}, t, 150000); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&b, NULL, 2);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== sparse-rows-split-by-count
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int length[1000];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; int cut = <<<500:::50>>>; for (int r = id ? cut : 0; r < (id ? 1000 : cut); r++) s += job(${KIND}, r, length[r]); return (void *)s; }
static void setup(void) {
  FILL(length, 1000, i < 100 ? 60000 : 200);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== recursion-split-at-root
also: call-overhead
threads: 2
--
#include "system.h"
NOINLINE static long count(int n) { return n < 2 ? opaque(1) : count(n - 1) + count(n - 2); }
static void *work(void *arg) { long id = (long)arg; u64 s = 0; s = <<<id ? count(29) : count(24):::count(27) + count(26) / 2>>>; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-one-large-task
also: spin-wait
threads: 2
flags: -fopenmp
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  enum { PARTS = <<<1:::16>>> };
#pragma omp parallel num_threads(2)
#pragma omp single
  FOR(t, PARTS + 4) {
#pragma omp task
  KEEP(job(${KIND}, t, t < PARTS ? 5000000 / PARTS : 100000));
  }
  return s;
}

== equal-phases
threads: 2
N: 900000..1600000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_barrier_t b;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 5) { s += job(${KIND}, t, ${N}); pthread_barrier_wait(&b); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&b, NULL, 2);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-equal-steps
threads: 2
flags: -fopenmp
N: 5000..15000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(t, 8) {
#pragma omp parallel for num_threads(2) reduction(+ : s)
  FOR(i, 100) s += job(${KIND}, i, ${N});
  }
  return s;
}

== omp-guided-triangle
threads: 2
flags: -fopenmp
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s) schedule(guided)
  FOR(i, 400) s += job(${KIND}, i, i * 100);
  return s;
}
