== mutex-per-increment
--
#include "system.h"
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static long total;
static void setup(void) {
  become_threaded();
}
static u64 step(void) {
  u64 s = 0;
  <<<:::pthread_mutex_lock(&m);>>> FOR(i, 5000) { <<<pthread_mutex_lock(&m);:::>>> total += i; <<<pthread_mutex_unlock(&m);:::>>> s += i; ${WORK(s)}; } <<<:::pthread_mutex_unlock(&m);>>>
  return s;
}

== atomic-local-count
--
#include <stdatomic.h>
static <<<atomic_long:::long>>> matches; static u8 *v;
static void setup(void) {
  MAKE(v, 6000, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 6000) { matches += v[i] & 1; s += v[i]; ${WORK(s)}; }
  return s;
}

== retain-release-per-use
--
#include <stdatomic.h>
struct object { atomic_int refs; long v; };
static struct object all[500];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 8) FOR(i, 500) { <<<atomic_fetch_add(&all[i].refs, 1);:::>>> s += all[i].v + i; <<<if (atomic_fetch_sub(&all[i].refs, 1) < 0) abort();:::>>> ${WORK(s)}; }
  return s;
}

== rwlock-per-read
--
#include "system.h"
static pthread_rwlock_t l = PTHREAD_RWLOCK_INITIALIZER; static int t[256];
static void setup(void) {
  become_threaded();
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) { <<<pthread_rwlock_rdlock(&l);:::>>> s += t[i & 255] + i; <<<pthread_rwlock_unlock(&l);:::>>> ${WORK(s)}; }
  return s;
}

== spinlock-nobody-wants
N: 1..30
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static pthread_spinlock_t l; static long queue[256];
static void setup(void) {
  pthread_spin_init(&l, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4000) { <<<pthread_spin_lock(&l);:::>>> queue[i & 255] = i; <<<pthread_spin_unlock(&l);:::>>> s += job(${KIND}, i, ${N}); } used(queue);
  return s;
}

== semaphore-as-counter
N: 2..40
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static sem_t slots;
static void setup(void) {
  sem_init(&slots, 0, 4);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) { <<<sem_wait(&slots);:::>>> s += job(${KIND}, i, ${N}); <<<sem_post(&slots);:::>>> }
  return s;
}

== full-fence-per-store
--
#include <stdatomic.h>
static long ring[256];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4000) { ring[i & 255] = i; atomic_thread_fence(<<<memory_order_seq_cst:::memory_order_release>>>); s += i; ${WORK(s)}; } used(ring);
  return s;
}

== bitmap-set-atomically
--
static u64 marks[512]; static u16 *at;
static void setup(void) {
  MAKE(at, 6000, below(32768));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 6000) { <<<__sync_fetch_and_or(&marks[at[i] / 64], 1ul << at[i] % 64):::marks[at[i] / 64] |= 1ul << at[i] % 64>>>; ${WORK(s)}; } used(marks);
  return s;
}

== omp-atomic-on-own-rows
threads: 2
flags: -fopenmp
--
static long rows[2][512];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
#pragma omp parallel for num_threads(2)
  FOR(t, 2) FOR(i, 300000) {
@slow
#pragma omp atomic
@end
  rows[t][i & 255] += i; } used(rows);
  return s;
}

== lock-free-stack-used-alone
--
#include <stdatomic.h>
struct node { struct node *next; };
static struct node all[256]; static struct node *_Atomic top;
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 16) { atomic_store_explicit(&top, NULL, memory_order_relaxed); FOR(i, 256) { all[i].next = top; <<<while (!atomic_compare_exchange_weak(&top, &all[i].next, &all[i])) {}:::atomic_store_explicit(&top, &all[i], memory_order_relaxed);>>> ${WORK(s)}; } }
  return s;
}

== one-atomic-per-block
N: 400..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <stdatomic.h>
static atomic_long blocks;
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { s += job(${KIND}, i, ${N}); blocks++; }
  return s;
}
