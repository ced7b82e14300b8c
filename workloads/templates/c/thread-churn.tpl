== create-and-join-per-item
also: context-switches, page-faults
threads: 2
N: 500..50000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *serve(void *arg) { long id = (long)arg; u64 s = 0; s = job(${KIND}, id, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 30) s += <<<run_threads(1, serve):::(u64)serve(NULL)>>>;
  return s;
}

== team-per-iteration
also: context-switches, page-faults
threads: 2
N: 3000..40000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *sweep(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, <<<1:::25>>>) s += job(${KIND}, t, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(t, <<<25:::1>>>) s += run_threads(2, sweep);
  return s;
}

== detached-thread-per-job
also: context-switches, page-faults, oversubscription
threads: 2
N: 1000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t finished;
static void *serve(void *arg) { long id = (long)arg; u64 s = 0; s = job(${KIND}, id, ${N}); KEEP(s); sem_post(&finished); return (void *)s; }
static void setup(void) {
  sem_init(&finished, 0, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 30) { <<<pthread_t t; if (pthread_create(&t, NULL, serve, NULL)) abort(); pthread_detach(t):::serve(NULL)>>>; } FOR(i, 30) sem_wait(&finished);
  return s;
}

== thread-per-matrix-cell
also: context-switches, page-faults, oversubscription
threads: 2
--
#include "system.h"
static int a[8][256], c[64];
static void *cell(void *arg) { long id = (long)arg; u64 s = 0; int t = 0; FOR(k, 256) t += a[id / 8][k] * a[id % 8][k]; c[id] = t; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  <<<run_threads(64, cell):::FOR(i, 64) cell((void *)i)>>>; used(c);
  return s;
}

== thread-per-half-in-recursion
also: context-switches, page-faults, oversubscription
threads: 2
N: 2000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *split(void *arg) { long id = (long)arg; u64 s = 0; if (!id) return (void *)job(${KIND}, 1, ${N}); pthread_t t; void *other; if (<<<true:::id == 5>>>) { if (pthread_create(&t, NULL, split, (void *)(id - 1))) abort(); s = (u64)split((void *)(id - 1)); pthread_join(t, &other); } else { s = (u64)split((void *)(id - 1)); other = split((void *)(id - 1)); } s += (u64)other; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = (u64)split((void *)5);
  return s;
}

== c11-thread-per-message
also: context-switches, page-faults
threads: 2
N: 1000..30000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <threads.h>
static int deliver(void *m) { return job(${KIND}, (u64)m, ${N}); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 30) { int r; <<<thrd_t t; thrd_create(&t, deliver, NULL); thrd_join(t, &r):::r = deliver(NULL)>>>; s += r + job(${KIND}, i, 5000); }
  return s;
}

== threads-with-deep-stacks
also: context-switches, page-faults
threads: 2
N: 20000..200000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *serve(void *arg) { long id = (long)arg; u64 s = 0; char frame[${N}]; memset(frame, id, sizeof frame); s = used(frame) + job(${KIND}, id, 5000); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 15) s += <<<run_threads(1, serve):::(u64)serve(NULL)>>>;
  return s;
}

== omp-nested-teams
also: context-switches, page-faults, oversubscription, spin-wait
threads: 2
flags: -fopenmp
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <omp.h>
static void setup(void) {
  omp_set_max_active_levels(<<<2:::1>>>);
}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) reduction(+ : s)
  FOR(i, 20) {
#pragma omp parallel for num_threads(2) reduction(+ : s)
  FOR(j, 10) s += job(${KIND}, j, 2000);
  }
  return s;
}

== threads-live-long
threads: 2
N: 5000000..8000000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; s = job(${KIND}, id, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
