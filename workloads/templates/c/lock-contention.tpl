== counter-under-mutex
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 3..100
N2: 2 | 2 | 4
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static u64 total;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 30000) { s += job(${KIND}, i, ${N}); <<<pthread_mutex_lock(&m); total += s; pthread_mutex_unlock(&m);:::>>> } pthread_mutex_lock(&m); total += s; pthread_mutex_unlock(&m); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(${N2}, work);
  return s;
}

== long-critical-section
also: context-switches
threads: 2
N: 4000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static u64 total;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 200) { <<<pthread_mutex_lock(&m);:::>>> s = job(${KIND}, i, ${N}); <<<:::pthread_mutex_lock(&m);>>> total += s; pthread_mutex_unlock(&m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== one-lock-for-all-buckets
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 80..400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static struct { _Alignas(128) pthread_mutex_t m; u64 v; } bucket[256];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 8000) { int b = (i * 2 + id) & 255; pthread_mutex_lock(&bucket[<<<0:::b>>>].m); bucket[b].v += job(${KIND}, i, ${N}); pthread_mutex_unlock(&bucket[<<<0:::b>>>].m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== random-takes-a-lock
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 3..50
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; unsigned seed = id; FOR(i, 50000) s += job(${KIND}, <<<random():::rand_r(&seed)>>>, ${N}); return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-rand-in-loop
also: true-sharing, atomic-churn, context-switches
threads: 2
flags: -fopenmp
--
#include <omp.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel num_threads(2) reduction(+ : s)
  { unsigned seed = omp_get_thread_num(); FOR(i, 30000) { double x = <<<rand():::rand_r(&seed)>>> * 0x1p-31, y = <<<rand():::rand_r(&seed)>>> * 0x1p-31; s += x * x + y * y < 1; } }
  return s;
}

== one-stream-for-all
also: stream-overhead, text-conversion, context-switches
threads: 2
--
#include "system.h"
static FILE *out[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 8000) fprintf(out[<<<0:::id>>>], "worker %ld item %ld\n", id, i); return (void *)s; }
static void setup(void) {
  FILL(out, 2, scratch_stream(""));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2) rewind(out[i]); s = run_threads(2, work);
  return s;
}

== write-lock-for-reading
also: context-switches
threads: 2
N: 2000..8000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_rwlock_t l = PTHREAD_RWLOCK_INITIALIZER;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 500) { <<<pthread_rwlock_wrlock:::pthread_rwlock_rdlock>>>(&l); s += job(${KIND}, i, ${N}); pthread_rwlock_unlock(&l); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== semaphore-admits-one
also: context-switches
threads: 2
N: 3000..12000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t gate;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 300) { sem_wait(&gate); s += job(${KIND}, i, ${N}); sem_post(&gate); } return (void *)s; }
static void setup(void) {
  sem_init(&gate, 0, <<<1:::2>>>);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== omp-critical-around-work
also: spin-wait
threads: 2
flags: -fopenmp
N: 500..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2) <<<:::reduction(+ : s)>>>
  FOR(i, 2000) {
@slow
#pragma omp critical
@end
  s += job(${KIND}, i, ${N}); }
  return s;
}

== queue-popped-one-by-one
also: true-sharing, atomic-churn, context-switches
threads: 2
N: 20..120
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static long next;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; for (;;) { enum { TAKE = <<<1:::200>>> }; pthread_mutex_lock(&m); long a = next; next += TAKE; pthread_mutex_unlock(&m); if (a >= 50000) break; FOR(k, TAKE) s += job(${KIND}, a + k, ${N}); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  next = 0; s = run_threads(2, work);
  return s;
}

== one-malloc-arena
also: malloc-churn, true-sharing, context-switches
threads: 2
env: MALLOC_ARENA_MAX=<<<1:::8>>>
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 15000) { char *p = malloc(2000 + i % 7 * 100); s += used(p) + job(${KIND}, i, 40); free(p); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== file-written-under-lock
also: small-syscalls, context-switches
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static int fd[2]; static char page[16384];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 600) { <<<pthread_mutex_lock(&m);:::>>> s += pwrite(fd[id], page, sizeof page, 0) + job(${KIND}, i, 2000); <<<pthread_mutex_unlock(&m);:::>>> } return (void *)s; }
static void setup(void) {
  FILL(fd, 2, scratch_fd(""));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== lock-rarely-taken
threads: 2
N: 20000..50000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static u64 total;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 100) { s = job(${KIND}, i, ${N}); pthread_mutex_lock(&m); total += s; pthread_mutex_unlock(&m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== readers-hold-long
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_rwlock_t l = PTHREAD_RWLOCK_INITIALIZER;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 100) { pthread_rwlock_rdlock(&l); s += job(${KIND}, i, 40000); pthread_rwlock_unlock(&l); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
