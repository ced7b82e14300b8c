== volatile-flag
also: thread-imbalance
threads: 2
N: 20000..50000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static volatile int done;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 100) if (<<<!id:::i % 2 == id>>>) s += job(${KIND}, i, ${N}); if (!id) done = 1; <<<while (!done) {}:::>>> return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  done = 0; s = run_threads(2, work);
  return s;
}

== supervisor-spins-beside-workers
also: oversubscription
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int left;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; if (id == 2) { <<<while (left) {}:::>>> } else { s = job(${KIND}, id, 3000000); left--; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  left = 2; s = run_threads(3, work);
  return s;
}

== spinlock-held-long
also: lock-contention
threads: 2
N: 8000..30000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_spinlock_t l;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 100) { <<<pthread_spin_lock(&l);:::>>> s += job(${KIND}, i, ${N}); <<<:::pthread_spin_lock(&l);>>> pthread_spin_unlock(&l); } return (void *)s; }
static void setup(void) {
  pthread_spin_init(&l, 0);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== sched-yield-loop
also: small-syscalls, thread-imbalance, context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int ready;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; if (id) { <<<while (!ready) sched_yield():::s = job(${KIND}, 1, 2000000)>>>; } else { s = job(${KIND}, 2, <<<4000000:::2000000>>>); ready = 1; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  ready = 0; s = run_threads(2, work);
  return s;
}

== delay-by-clock
also: slow-instruction
N: 100000..900000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static long now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec * 1000000000 + t.tv_nsec; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4) { s += job(${KIND}, i, 100000); <<<for (long end = now() + ${N}; now() < end;) {}:::>>> }
  return s;
}

== sem-trywait-loop
also: thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t items;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 20) if (id == 2) { FOR(k, 2) <<<while (sem_trywait(&items)) {}:::sem_wait(&items);>>> } else { s += job(${KIND}, i, 150000); sem_post(&items); } return (void *)s; }
static void setup(void) {
  sem_init(&items, 0, 0);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(3, work);
  return s;
}

== nonblocking-read-loop
also: small-syscalls, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; char c = 0; FOR(i, 10) if (id == 2) { FOR(k, 2) while (read(ends[0], &c, 1) < 1) {} } else s += job(${KIND}, i, 300000) + write(ends[1], &c, 1); return (void *)s; }
static void setup(void) {
  KEEP(pipe2(ends, <<<O_NONBLOCK:::0>>>));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(3, work);
  return s;
}

== mutex-polled-for-flag
also: atomic-churn, lock-contention, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static int finished;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; if (id) { <<<for (int seen = 0; !seen;) { pthread_mutex_lock(&m); seen = finished; pthread_mutex_unlock(&m); }:::s = job(${KIND}, 1, 2000000);>>> } else { s = job(${KIND}, 2, <<<4000000:::2000000>>>); pthread_mutex_lock(&m); finished = 1; pthread_mutex_unlock(&m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  finished = 0; s = run_threads(2, work);
  return s;
}

== ticket-lock-queue
also: lock-contention
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_uint next, serving;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 60) { <<<:::s += job(${KIND}, i, 30000);>>> unsigned mine = next++; while (serving != mine) {} <<<s += job(${KIND}, i, 30000);:::>>> serving++; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== backoff-with-idle-loop
also: thread-imbalance
threads: 2
N: 20..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int stage;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 10) if (id) { <<<while (stage <= r) for (volatile int k = 0; k < ${N}; k++) {}:::s += job(${KIND}, r, 200000);>>> } else { s += job(${KIND}, r, <<<400000:::200000>>>); stage++; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  stage = 0; s = run_threads(2, work);
  return s;
}

== exchange-lock-held-long
also: lock-contention, true-sharing
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int held;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 150) { <<<:::s += job(${KIND}, i, 15000);>>> while (atomic_exchange(&held, 1)) {} <<<s += job(${KIND}, i, 15000);:::>>> held = 0; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== workers-in-tight-loop
also: dependency-chain
threads: 2
N: 1000000..3000000
--
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; u64 x = id + 1; FOR(i, ${N}) { x ^= x << 13; x ^= x >> 7; x ^= x << 17; } s = x; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== workers-check-volatile-stop
threads: 2
N: 3..12
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static volatile int stop;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; for (long i = 0; !stop && i < 500000; i++) s += job(${KIND}, i, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== workers-search-for-nonce
threads: 2
--
#include "system.h"
#include <stdatomic.h>
static atomic_int found;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; for (u64 n = id; !atomic_load_explicit(&found, memory_order_relaxed); n += 2) if (scramble(n) == scramble(opaque(5000000))) found = 1; return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  found = 0; s = run_threads(2, work);
  return s;
}

== workers-iterate-to-convergence
also: dependency-chain
threads: 2
--
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(k, 3000) { double x = 1 + k + id; while (x > 1e-3) x *= .97; s += bits(x); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== workers-sum-shared-table
threads: 2
--
#include "system.h"
static u32 table[256];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 50000) { u32 t = 0; FOR(i, 256) t += table[i]; s += t + used(table); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== fair-spinning-barrier
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int arrived;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(t, 4) { s += job(${KIND}, t, 1500000); arrived++; while (arrived < 2 * (t + 1)) {} } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  arrived = 0; s = run_threads(2, work);
  return s;
}
