== global-hit-counter
also: atomic-churn
threads: 2
N: 2..70
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_long hits;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 70000) <<<hits:::s>>> += job(${KIND}, i, ${N}) & 1; hits += s; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== racy-volatile-total
threads: 2
N: 2..12
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static volatile long total;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 300000) <<<total:::s>>> += job(${KIND}, i, ${N}); total += s; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== ticket-per-item
also: atomic-churn
threads: 2
N: 4..50
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static long next;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; enum { TAKE = <<<1:::512>>> }; for (long a; (a = __sync_fetch_and_add(&next, TAKE)) < 131072;) FOR(k, TAKE) s += job(${KIND}, a + k, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  next = 0; s = run_threads(2, work);
  return s;
}

== omp-atomic-histogram
also: atomic-churn
threads: 2
flags: -fopenmp
--
static long bins[16]; static u8 *v;
static void setup(void) {
  MAKE(v, 200000, below(16));
}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) <<<:::reduction(+ : bins)>>>
  FOR(i, 200000) {
@slow
#pragma omp atomic
@end
  bins[v[i]]++; }
  return s;
}

== omp-dynamic-one
also: atomic-churn, call-overhead
threads: 2
flags: -fopenmp
N: 4..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s) schedule(dynamic, <<<1:::1000>>>)
  FOR(i, 120000) s += job(${KIND}, i, ${N});
  return s;
}

== omp-atomic-float-sum
also: atomic-churn, dependency-chain
threads: 2
flags: -fopenmp
N: 5..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  double sum = 0;
#pragma omp parallel for num_threads(2) <<<:::reduction(+ : sum)>>>
  FOR(i, 100000) { double x = job(${KIND}, i, ${N}) & 255;
@slow
#pragma omp atomic
@end
  sum += x; }
  s = bits(sum);
  return s;
}

== shared-reference-count
also: atomic-churn
threads: 2
N: 10..90
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int refs;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; <<<:::refs++;>>> FOR(i, 40000) { <<<refs++;:::>>> s += job(${KIND}, i, ${N}); <<<refs--;:::>>> } <<<:::refs--;>>> return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== shared-bump-allocator
also: atomic-churn
threads: 2
N: 5..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_size_t top;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; size_t at = 0; FOR(i, 80000) { <<<at = atomic_fetch_add(&top, 32):::at = i % 256 ? at + 32 : atomic_fetch_add(&top, 8192)>>>; s += job(${KIND}, at, ${N}); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== one-random-state
also: atomic-churn
threads: 2
N: 4..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static _Atomic u64 state;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; u64 mine = id; FOR(i, 70000) s += job(${KIND}, scramble(<<<atomic_fetch_add(&state, 1):::mine++>>>), ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== flag-rewritten-though-set
threads: 2
N: 4..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int changed;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 120000) { s += job(${KIND}, i, ${N}); <<<:::if (!changed)>>> changed = 1; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  changed = 0; s = run_threads(2, work);
  return s;
}

== best-so-far-mostly-read
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_long best;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 100000) { long x = job(${KIND}, i, 30) & 0xffff; if (x > best) best = x; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  best = 0; s = run_threads(2, work);
  return s;
}
