== crowd-at-pthread-barrier
also: context-switches
threads: 2
N: 8..48
N2: 60000..200000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
enum { TEAM = <<<${N}:::2>>> };
static pthread_barrier_t b;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 25) { s += job(${KIND}, t, ${N2} / TEAM); pthread_barrier_wait(&b); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&b, NULL, TEAM);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(TEAM, work);
  return s;
}

== omp-threads-from-environment
also: context-switches, spin-wait
threads: 2
flags: -fopenmp
env: OMP_NUM_THREADS=<<<16:::2>>>
N: 300..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(t, 20) {
#pragma omp parallel for reduction(+ : s)
  FOR(i, 128) s += job(${KIND}, i, ${N});
  }
  return s;
}

== omp-barriers-with-few-extra
also: context-switches, spin-wait
threads: 2
flags: -fopenmp
N: 3..6
N2: 300..1200
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel num_threads(<<<${N}:::2>>>) reduction(+ : s)
  FOR(t, 40) {
#pragma omp for
  FOR(i, 60) s += job(${KIND}, i, ${N2});
  }
  return s;
}

== spin-barrier-with-extra-threads
also: spin-wait
threads: 2
N: 3..4
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
enum { TEAM = <<<${N}:::2>>> };
static atomic_int arrived;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 2) { s += job(${KIND}, t, 1200000 / TEAM); arrived++; while (arrived < TEAM * (t + 1)) {} } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  arrived = 0; s = run_threads(TEAM, work);
  return s;
}

== wavefront-waits-for-neighbour
also: spin-wait, context-switches, small-syscalls
threads: 2
N: 6..16
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
enum { TEAM = <<<${N}:::2>>> };
static struct { _Alignas(128) atomic_int row; } at[TEAM];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 100) { while (at[(id + 1) % TEAM].row < r) sched_yield(); s += job(${KIND}, r, 24000 / TEAM); at[id].row++; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, TEAM) at[i].row = 0; s = run_threads(TEAM, work);
  return s;
}

== broadcast-starts-each-round
also: context-switches, lock-contention
threads: 2
N: 8..32
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
enum { TEAM = <<<${N}:::2>>> };
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static pthread_cond_t next = PTHREAD_COND_INITIALIZER; static long arrived;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 20) { s += job(${KIND}, t, 150000 / TEAM); pthread_mutex_lock(&m); if (++arrived % TEAM == 0) pthread_cond_broadcast(&next); while (arrived < TEAM * (t + 1)) pthread_cond_wait(&next, &m); pthread_mutex_unlock(&m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  arrived = 0; s = run_threads(TEAM, work);
  return s;
}

== two-omp-teams-at-once
also: context-switches, spin-wait, thread-churn
threads: 2
flags: -fopenmp
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *solve(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 4) {
#pragma omp parallel for num_threads(<<<2:::1>>>) reduction(+ : s)
FOR(i, 20) s += job(${KIND}, i, 10000);
} return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, solve);
  return s;
}

== omp-jacobi-crowded
also: context-switches, spin-wait, scalar-loop
threads: 2
flags: -fopenmp
N: 8..32
--
static double a[2][130][130];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(t, 20) {
#pragma omp parallel for num_threads(<<<${N}:::2>>>)
  FOR(y, 128) FOR(x, 128) a[!(t & 1)][y + 1][x + 1] = .25 * (a[t & 1][y][x + 1] + a[t & 1][y + 2][x + 1] + a[t & 1][y + 1][x] + a[t & 1][y + 1][x + 2]);
  } used(a);
  return s;
}

== extra-threads-never-meet
threads: 2
N: 4..8
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; s = job(${KIND}, id, 2000000); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(${N}, work);
  return s;
}

== omp-extra-threads-one-region
threads: 2
flags: -fopenmp
env: OMP_WAIT_POLICY=passive
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(4) reduction(+ : s) schedule(dynamic)
  FOR(i, 100) s += job(${KIND}, i, 150000);
  return s;
}
