== counters-in-one-array
threads: 2
N: 1..8
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static _Alignas(128) volatile long count[64];
static void *tally(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 400000) count[id * <<<1:::32>>>] += job(${KIND}, i, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, tally);
  return s;
}

== argument-structs-adjacent
threads: 2
--
#include "system.h"
struct <<<:::__attribute__((aligned(128)))>>> job_state { long done, sum; };
static _Alignas(128) struct job_state jobs[2];
NOINLINE static void account(struct job_state *j, long x) { j->done++; j->sum += x; }
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 400000) account(&jobs[id], i); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== two-globals
also: atomic-churn
threads: 2
N: 2..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static _Alignas(128) struct { atomic_long sent; <<<:::char gap[128];>>> atomic_long received; } net;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 80000) { atomic_fetch_add(id ? &net.sent : &net.received, 1); s += job(${KIND}, i, ${N}); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-sum-by-thread-number
also: dependency-chain
threads: 2
flags: -fopenmp
--
#include <omp.h>
static _Alignas(128) volatile double part[2][<<<1:::16>>>];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel num_threads(2)
  { int me = omp_get_thread_num(); FOR(i, 300000) part[me][0] += i * .5; }
  return s;
}

== omp-chunks-of-one
also: scalar-loop
threads: 2
flags: -fopenmp
--
static int v[2048];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel num_threads(2)
  FOR(r, 600) {
#pragma omp for schedule(static, <<<1:::1024>>>) nowait
  FOR(i, 2048) v[i] += r;
  used(v); }
  return s;
}

== seeds-in-one-array
also: dependency-chain, call-overhead
threads: 2
--
#include "system.h"
static _Alignas(128) unsigned seed[64];
static void *draw(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 200000) s += rand_r(&seed[id * <<<1:::32>>>]); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, draw);
  return s;
}

== small-blocks-from-one-malloc
threads: 2
--
#include "system.h"
static volatile long *slot[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 500000) *slot[id] += i; return (void *)s; }
static void setup(void) {
  char *block = aligned_alloc(128, 512);
  FILL(slot, 2, (long *)(block + i * <<<32:::256>>>));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== spinlocks-side-by-side
also: atomic-churn
threads: 2
N: 3..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static _Alignas(128) pthread_spinlock_t lock[64];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; pthread_spinlock_t *l = &lock[id * <<<1:::32>>>]; FOR(i, 80000) { pthread_spin_lock(l); s += job(${KIND}, i, ${N}); pthread_spin_unlock(l); } return (void *)s; }
static void setup(void) {
  FOR(i, 64) pthread_spin_init(&lock[i], 0);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== reader-next-to-writer
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static _Alignas(128) volatile struct { long scale; <<<:::char gap[128];>>> long progress; } g;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 300000) if (id) g.progress = job(${KIND}, i, 6); else s += job(${KIND}, g.scale, 6); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== bins-by-thread-column
threads: 2
--
#include "system.h"
static _Alignas(128) int bins[<<<16][2:::2][64>>>]; static u8 *v;
static void *count(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 80) FOR(i, 4096) bins[<<<v[i]][id:::id][v[i]>>>]++; used(bins); return (void *)s; }
static void setup(void) {
  MAKE(v, 4096, below(16));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, count);
  return s;
}

== padded-counters
threads: 2
N: 8..25
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static struct { _Alignas(128) volatile long n; } count[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 200000) count[id].n += job(${KIND}, i, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== halves-meet-at-one-line
threads: 2
--
#include "system.h"
static u32 v[8200];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; u32 *p = v + id * 4100; FOR(r, 2500) { FOR(i, 4096) p[i] += r; used(v); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
