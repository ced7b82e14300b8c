== strdup-per-token
N: 8..60
--
#include "system.h"
static char *w[500];
static void setup(void) {
  FILL(w, 500, letters(4 + below(${N})));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) { char *t = <<<strdup(w[i]):::w[i]>>>; used(t); s += t[2]; <<<free(t);:::>>> ${WORK(s)}; }
  return s;
}

== node-per-push
N: 10..512
--
struct node { struct node *next; long v; };
static struct node pool[512];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 8) { struct node *top = NULL; FOR(i, ${N}) { struct node *n = <<<malloc(sizeof *n):::&pool[i]>>>; *n = (struct node){ top, i }; top = n; ${WORK(s)}; } used(top); while (top) { struct node *n = top; top = n->next; s += n->v; <<<free(n);:::>>> } }
  return s;
}

== realloc-by-one
also: redundant-copy
N: 100..2000
--
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 10) { int *v = <<<NULL:::malloc(2000 * sizeof *v)>>>; FOR(i, ${N}) { <<<v = realloc(v, (i + 1) * sizeof *v);:::>>> v[i] = i; ${WORK(s)}; } used(v); free(v); }
  return s;
}

== calloc-scratch-per-call
--
NOINLINE static int distinct(long x) { <<<char *seen = calloc(64, 1):::char seen[64] = { 0 }>>>; FOR(k, 4) seen[x >> k * 3 & 63] = 1; used(seen); int n = seen[1]; <<<free(seen);:::>>> return n; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) { s += distinct(i); ${WORK(s)}; }
  return s;
}

== matrix-of-row-pointers
also: scalar-loop
N: 3..8
--
static double flat[16][16];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 200) { int n = ${N}; double *m[16]; FOR(i, n) m[i] = <<<malloc(n * sizeof(double)):::flat[i]>>>; FOR(i, n) FOR(j, n) m[i][j] = i + j; used(m); <<<FOR(i, n) free(m[i]);:::>>> ${WORK(s)}; }
  return s;
}

== result-struct-on-heap
also: call-overhead
--
typedef struct { double x, y; } point;
NOINLINE static point *middle(point *out, double a) { <<<out = malloc(sizeof *out);:::>>> *out = (point){ a / 2, a }; return out; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 3000) { point t, *p = middle(&t, i); s += (long)p->x; <<<free(p);:::>>> ${WORK(s)}; }
  return s;
}

== mixed-lifetimes
also: branch-mispredict
N: 100..2000
--
static void *live[1024]; static u16 *size, *slot; static char *slab;
static void setup(void) {
  MAKE(size, 4000, 16 + below(${N}));
  MAKE(slot, 4000, below(1024));
  slab = NEW(char, 1024 * 64);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4000) { <<<free(live[slot[i]]);:::>>> char *p = live[slot[i]] = <<<malloc(size[i]):::slab + slot[i] * 64>>>; *p = i; ${WORK(s)}; }
  return s;
}

== aligned-block-per-call
--
static _Alignas(64) float kept[256];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) { float *t = <<<aligned_alloc(64, 1024):::kept>>>; FOR(k, 16) t[k] = i; used(t); <<<free(t);:::>>> ${WORK(s)}; }
  return s;
}

== getline-buffer-dropped
also: stream-overhead
--
#include "system.h"
static FILE *f; static char *line; static size_t room;
static void setup(void) {
  f = scratch_stream(number_text(4000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  while (getline(&line, &room, f) > 0) { s += line[0]; <<<free(line); line = NULL; room = 0;:::>>> }
  return s;
}

== concat-helper
also: redundant-copy
N: 5..40
--
#include "system.h"
NOINLINE static char *join(char *to, const char *a, const char *b) { <<<to = malloc(strlen(a) + strlen(b) + 1);:::>>> strcpy(stpcpy(to, a), b); return to; }
static char *dir;
static void setup(void) {
  dir = letters(${N});
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1500) { char t[64], *p = join(t, dir, "/index"); s += p[3]; <<<free(p);:::>>> ${WORK(s)}; }
  return s;
}

== producer-allocates-consumer-frees
also: true-sharing, lock-contention
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *batch[2][2][4000]; static pthread_barrier_t turn; static char slab[2][4000][64];
static void *trade(void *arg) { long id = (long)arg; u64 s = 0; FOR(r, 10) { FOR(i, 4000) { char *p = batch[r & 1][id][i] = <<<malloc(64):::slab[id][i]>>>; *p = i; } pthread_barrier_wait(&turn); <<<FOR(i, 4000) free(batch[r & 1][!id][i]);:::>>> s += job(${KIND}, r, 50000); } return (void *)s; }
static void setup(void) {
  pthread_barrier_init(&turn, NULL, 2);
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, trade);
  return s;
}

== small-share-per-job
N: 100..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static char kept[256];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) { char *p = <<<malloc(200):::kept>>>; *p = i; s += used(p) + job(${KIND}, *p, ${N}); <<<free(p);:::>>> }
  return s;
}

== small-share-of-mixed-sizes
N: 400..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static char *ring[16], kept[4096];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 400) { <<<free(ring[i & 15]);:::>>> char *p = ring[i & 15] = <<<malloc(40 + i * 37 % 3000):::kept>>>; *p = job(${KIND}, i, ${N}); }
  return s;
}

== small-share-in-line-scan
also: branch-mispredict, scalar-loop
N: 100..300
--
static char *text, kept[512];
static void setup(void) {
  text = prose(60000);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 200) { int n = ${N}; char *line = <<<malloc(n):::kept>>>; memcpy(line, text + r * 290, n); used(line); FOR(i, n) s += isalpha(line[i]) != 0; <<<free(line);:::>>> }
  return s;
}

== small-share-with-two-blocks
N: 400..1600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
struct task { char *name; u64 result; };
static struct task kept; static char name[32];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { struct task *t = <<<calloc(1, sizeof *t):::&kept>>>; t->name = <<<strdup("nightly report"):::name>>>; used(t); s += t->result = job(${KIND}, i, ${N}); <<<free(t->name); free(t);:::>>> }
  return s;
}

== one-block-per-long-task
N: 2000..20000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 50) { char *p = malloc(500); s += used(p) + job(${KIND}, i, ${N}); free(p); }
  return s;
}

== arena-bump-allocation
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static char arena[65536];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  size_t top = 0;
  FOR(i, 1000) { u64 *p = (u64 *)(arena + top); top += 16 + (i & 3) * 8; *p = job(${KIND}, i, 20); } used(arena);
  return s;
}

== asprintf-per-name
also: text-conversion
--
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 800) { <<<char *t; s += asprintf(&t, "%s.%s", "section", "key"); free(t):::char t[32]; s += snprintf(t, 32, "%s.%s", (char *)opaque((u64)"section"), "key"); used(t)>>>; ${WORK(s)}; }
  return s;
}

== boxed-numbers-in-interpreter
also: call-overhead
--
typedef struct { int refs; long v; } value;
static value *spare;
NOINLINE static value *box(long v) { value *p = <<<malloc(sizeof *p):::spare ? spare : malloc(sizeof *p); spare = NULL>>>; *p = (value){ 1, v }; return p; }
NOINLINE static void release(value *p) { if (!--p->refs) <<<free(p):::spare = p>>>; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  value *sum = box(0);
  FOR(i, 3000) { value *next = box(sum->v + i); release(sum); sum = next; ${WORK(s)}; } s += sum->v;
  free(sum);
  return s;
}

== merge-buffers-per-level
also: branch-mispredict, redundant-copy
N: 200..2048
--
static int *in, v[2048], spare[2048];
static void merge_sort(int *a, int n) { if (n < 2) return; int h = n / 2, *t = <<<malloc(n * sizeof *t):::spare>>>; merge_sort(a, h); merge_sort(a + h, n - h); for (int i = 0, j = h, k = 0; k < n; k++) t[k] = j == n || (i < h && a[i] <= a[j]) ? a[i++] : a[j++]; FOR(k, n) a[k] = t[k]; <<<free(t);:::>>> }
static void setup(void) {
  MAKE(in, 2048, below(9999));
}
static u64 step(void) {
  u64 s = 0;
  memcpy(v, in, sizeof v); merge_sort(v, ${N}); used(v);
  return s;
}

== small-share-in-two-threads
threads: 2
N: 120..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void *work(void *arg) { long id = (long)arg; u64 s = 0; char kept[128]; FOR(i, 8000) { char *p = <<<malloc(128):::kept>>>; s += used(p) + job(${KIND}, i, ${N}); <<<free(p);:::>>> } return (void *)s; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
