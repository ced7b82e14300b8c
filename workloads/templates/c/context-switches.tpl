== semaphore-ping-pong
also: thread-imbalance
threads: 2
N: 300..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t turn[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; enum { BATCH = <<<1:::100>>> }; FOR(i, 200 / BATCH) { sem_wait(&turn[id]); s += job(${KIND}, i, BATCH * ${N}); sem_post(&turn[!id]); } return (void *)s; }
static void setup(void) {
  sem_init(&turn[0], 0, 1); sem_init(&turn[1], 0, 0);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== pipe-round-trips
also: small-syscalls, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int to[2][2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; char m[200] = { 0 }; enum { BATCH = <<<1:::100>>> }; FOR(i, 200 / BATCH) { if (id) s += read(to[1][0], m, BATCH); s += job(${KIND}, i, BATCH * 1000) + write(to[!id][1], m, BATCH); if (!id) s += read(to[0][0], m, BATCH); } return (void *)s; }
static void setup(void) {
  FOR(i, 2) KEEP(pipe(to[i]));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== socket-call-per-key
also: small-syscalls, thread-imbalance
threads: 2
N: 500..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; u64 keys[50] = { 0 }; enum { BATCH = <<<1:::50>>> }; FOR(i, 150 / BATCH) { if (!id) send(ends[0], keys, BATCH * 8, 0); recv(ends[id], keys, BATCH * 8, MSG_WAITALL); if (id) { s += job(${KIND}, i, BATCH * ${N}); send(ends[1], keys, BATCH * 8, 0); } } return (void *)s; }
static void setup(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== bounded-buffer-of-one
also: lock-contention
threads: 2
N: 500..4000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static pthread_cond_t changed = PTHREAD_COND_INITIALIZER; static int filled;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 400) { s += job(${KIND}, i, ${N}); pthread_mutex_lock(&m); while (id ? !filled : filled == <<<1:::400>>>) pthread_cond_wait(&changed, &m); filled += id ? -1 : 1; pthread_cond_signal(&changed); pthread_mutex_unlock(&m); } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== barrier-per-row
threads: 2
N: 500..8000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_barrier_t b;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(row, 300) { s += job(${KIND}, row, ${N}); <<<:::if (row % 100 == 0)>>> pthread_barrier_wait(&b); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&b, NULL, 2);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== usleep-in-loop
N: 2000..80000
N2: 1..50
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 40) { s += job(${KIND}, i, ${N}); <<<usleep(${N2});:::>>> }
  return s;
}

== omp-passive-tiny-regions
threads: 2
flags: -fopenmp
env: OMP_WAIT_POLICY=passive
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  enum { REGIONS = <<<200:::2>>> }; FOR(r, REGIONS) {
#pragma omp parallel for num_threads(2) reduction(+ : s)
  FOR(i, 2000 / REGIONS) s += job(${KIND}, i, 500);
  }
  return s;
}

== token-ring
also: oversubscription, thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t turn[4];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; enum { BATCH = <<<1:::50>>> }; FOR(i, 100 / BATCH) { sem_wait(&turn[id]); s += job(${KIND}, i, BATCH * 2000); sem_post(&turn[(id + 1) % 4]); } return (void *)s; }
static void setup(void) {
  FOR(i, 4) sem_init(&turn[i], 0, !i);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(4, work);
  return s;
}

== result-polled-with-sleeps
also: thread-imbalance
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <stdatomic.h>
static atomic_int turn;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; enum { BATCH = <<<1:::20>>> }; FOR(i, 20 / BATCH) { while (turn % 2 != id) nanosleep(&(struct timespec){ 0, 1000 }, NULL); s += job(${KIND}, i, BATCH * 10000); turn++; } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}

== deep-buffer-between-equals
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t items;
static void *work(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 60) { if (id) sem_wait(&items); else sem_post(&items); s += job(${KIND}, i, 80000); } return (void *)s; }
static void setup(void) {
  sem_init(&items, 0, 0);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
