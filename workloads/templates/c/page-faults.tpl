== mmap-per-frame
also: small-syscalls
N: 100..4000
N2: 1000..600000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
enum { SIZE = ${N} << 10 };
static char *kept;
static void setup(void) {
  kept = NEW(char, SIZE);
}
static u64 step(void) {
  u64 s = 0;
  char *p = <<<mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0):::kept>>>;
  memset(p, 1, SIZE);
  s = used(p) + job(${KIND}, 1, ${N2});
  <<<munmap(p, SIZE);:::>>>
  return s;
}

== huge-calloc-sparsely-used
also: malloc-churn
N: 200..2000
N2: 10..1000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static int *kept;
static void setup(void) {
  kept = NEW(int, 10 << 20);
}
static u64 step(void) {
  u64 s = 0;
  int *seen = <<<calloc(10 << 20, sizeof(int)):::kept>>>;
  FOR(i, ${N}) { seen[i * 5003] += 1; s += job(${KIND}, i, ${N2}); } used(seen);
  <<<free(seen);:::>>>
  return s;
}

== malloc-free-large-block
also: malloc-churn
env: MALLOC_MMAP_THRESHOLD_=131072
N: 30000..400000
--
enum { COUNT = ${N} };
static double *kept;
static void setup(void) {
  kept = NEW(double, COUNT);
}
static u64 step(void) {
  u64 s = 0;
  double *t = <<<malloc(COUNT * sizeof *t):::kept>>>;
  FOR(i, COUNT) t[i] = (int)i;
  used(t);
  <<<free(t);:::>>>
  return s;
}

== dontneed-after-each-use
also: small-syscalls
N: 50..500
N2: 30..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static u64 *arena;
static void setup(void) {
  arena = NEW(u64, 1 << 18);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) arena[i * 512] = job(${KIND}, i, ${N2});
  <<<madvise(arena, 8 << 18, MADV_DONTNEED);:::>>> used(arena);
  return s;
}

== file-mapped-per-query
also: small-syscalls
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static char *kept;
static void setup(void) {
  fd = scratch_fd(letters(1 << 20));
  kept = mmap(NULL, 1 << 20, PROT_READ, MAP_SHARED, fd, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 10) { char *p = <<<mmap(NULL, 1 << 20, PROT_READ, MAP_SHARED, fd, 0):::kept>>>; FOR(k, 16) s += job(${KIND}, p[k << 16], 500); <<<munmap(p, 1 << 20);:::>>> }
  return s;
}

== private-mapping-copied-on-write
also: small-syscalls, redundant-copy
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static char *kept;
static void setup(void) {
  fd = scratch_fd(letters(1 << 20)); kept = NEW(char, 1 << 20);
}
static u64 step(void) {
  u64 s = 0;
  char *p = <<<mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0):::kept>>>;
  FOR(k, 256) p[k << 12] = job(${KIND}, k, 200);
  used(p);
  <<<munmap(p, 1 << 20);:::>>>
  return s;
}

== heap-top-trimmed
also: malloc-churn, small-syscalls
env: MALLOC_TRIM_THRESHOLD_=<<<131072:::1000000000>>>
N: 20..100
--
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  char *part[100];
  int n = ${N};
  FOR(i, n) { part[i] = malloc(50000); memset(part[i], i, 50000); used(part[i]); } FOR(i, n) free(part[i]);
  return s;
}

== malloc-trim-per-request
also: malloc-churn, small-syscalls
N: 2000..60000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <malloc.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 10) { char *p = malloc(100000); memset(p, r, 100000); s += used(p) + job(${KIND}, r, ${N}); free(p); <<<malloc_trim(0);:::>>> }
  return s;
}

== realloc-grown-from-nothing
also: malloc-churn
env: MALLOC_MMAP_THRESHOLD_=131072
N: 100000..800000
--
static u32 *v; static size_t room;
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, ${N}) { if (i == room) v = realloc(v, (room = room * 2 + 1024) * sizeof *v); v[i] = i; } used(v);
  <<<free(v); v = NULL; room = 0;:::>>>
  return s;
}

== stacks-for-coroutines
also: small-syscalls
N: 500..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static char *pool;
static void setup(void) {
  pool = NEW(char, 65536);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 40) { char *stack = <<<mmap(NULL, 65536, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0):::pool>>>; memset(stack + 40000, i, 25536); s += used(stack) + job(${KIND}, i, ${N}); <<<munmap(stack, 65536);:::>>> }
  return s;
}

== workers-map-their-buffers
also: small-syscalls
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static char *kept[2];
static void *fill(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 4) { char *p = <<<mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0):::kept[id]>>>; memset(p, r, 1 << 20); s += used(p) + job(${KIND}, r, 100000); <<<munmap(p, 1 << 20);:::>>> } return (void *)s; }
static void setup(void) {
  FILL(kept, 2, NEW(char, 1 << 20));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, fill);
  return s;
}

== few-fresh-pages
N: 200000..900000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static char *p;
static void setup(void) {
  p = NEW(char, 8192);
}
static u64 step(void) {
  u64 s = 0;
  p[0] = job(${KIND}, 1, ${N}); madvise(p, 4096, MADV_DONTNEED);
  return s;
}
