== strlen-in-condition
N: 1500..15000
--
static char *t;
static void setup(void) {
  t = prose(${N});
}
static u64 step(void) {
  u64 s = 0;
  <<<:::size_t n = strlen(t);>>> for (size_t i = 0; i < <<<strlen(t):::n>>>; i++) { t[i] = t[i] == ' ' ? '_' : t[i]; ${WORK(s)}; }
  return s;
}

== strcat-onto-long-string
N: 800..5000
--
#include "system.h"
static char out[100000], *w[64];
static void setup(void) {
  FILL(w, 64, letters(4 + below(12)));
}
static u64 step(void) {
  u64 s = 0;
  char *end = out;
  *out = 0;
  FOR(i, ${N}) { <<<strcat(out, w[i & 63]):::end = stpcpy(end, w[i & 63])>>>; ${WORK(s)}; } used(out);
  return s;
}

== sprintf-at-strlen
also: text-conversion
N: 2000..5000
--
static char out[200000];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  int n = *out = 0;
  FOR(i, ${N}) n += sprintf(out + <<<strlen(out):::n>>>, "%s;", "some column title");
  s = n;
  return s;
}

== sscanf-walks-buffer
also: text-conversion
N: 8000..40000
--
#include "system.h"
static char *t;
static void setup(void) {
  t = number_text(${N});
}
static u64 step(void) {
  u64 s = 0;
  char *p = t;
  FOR(i, 500) { long x; <<<int n; sscanf(p, "%ld %n", &x, &n); p += n:::x = strtol(p, &p, 10)>>>; s += x; }
  return s;
}

== qsort-after-each-insert
also: branch-mispredict, call-overhead, redundant-copy
N: 100..400
--
enum { COUNT = ${N} };
static int *in, v[COUNT];
static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
static void setup(void) {
  MAKE(in, COUNT, below(99999));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, COUNT) { v[i] = in[i]; <<<:::if (i == COUNT - 1)>>> qsort(v, i + 1, sizeof *v, order); } s = v[0];
  return s;
}

== qsort-per-percentile
also: branch-mispredict, call-overhead, redundant-copy
N: 200..2000
--
enum { COUNT = ${N} };
static double *in, v[COUNT];
static int order(const void *a, const void *b) { double x = *(double *)a, y = *(double *)b; return (x > y) - (x < y); }
static void setup(void) {
  MAKE(in, COUNT, unit());
}
static u64 step(void) {
  u64 s = 0;
  FOR(p, 20) { <<<:::if (!p)>>> { memcpy(v, in, sizeof v); qsort(v, COUNT, sizeof *v, order); } s += bits(v[p * COUNT / 20]); }
  return s;
}

== append-walks-to-tail
also: pointer-chase
N: 300..2000
--
struct node { struct node *next; long v; };
static struct node all[2000];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  struct node *head = NULL, **tail = &head;
  FOR(i, ${N}) { <<<tail = &head;:::>>> while (*tail) tail = &(*tail)->next; all[i] = (struct node){ NULL, i }; *tail = &all[i]; ${WORK(s)}; } used(head);
  return s;
}

== list-length-in-condition
also: pointer-chase
N: 200..1200
--
struct node { struct node *next; long v; };
static struct node *head;
NOINLINE static int length(const struct node *n) { int k = 0; for (; n; n = n->next) k++; return k; }
static void setup(void) {
  FOR(i, ${N}) { struct node *n = malloc(sizeof *n); *n = (struct node){ head, i }; head = n; }
}
static u64 step(void) {
  u64 s = 0;
  struct node *n = head;
  int count = length(head);
  for (int i = 0; i < <<<length(head):::count>>>; i++, n = n->next) { s += n->v++; used(n); ${WORK(s)}; }
  return s;
}

== regcomp-per-line
also: malloc-churn, branch-mispredict, pointer-chase
--
#include "system.h"
#include <regex.h>
static regex_t re; static char *line[20];
static void setup(void) {
  FILL(line, 20, letters(20));
  <<<:::regcomp(&re, "^[a-m]+(x|yz)[0-9]*", REG_EXTENDED | REG_NOSUB);>>>
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 20) { <<<regcomp(&re, "^[a-m]+(x|yz)[0-9]*", REG_EXTENDED | REG_NOSUB);:::>>> s += regexec(&re, line[i], 0, NULL, 0); <<<regfree(&re);:::>>> }
  return s;
}

== nth-field-from-start
also: branch-mispredict
N: 100..700
--
#include "system.h"
static char *row;
NOINLINE static const char *field(const char *p, int n) { while (n--) p = strchr(p, ' ') + 1; return p; }
static void setup(void) {
  row = number_text(1000);
}
static u64 step(void) {
  u64 s = 0;
  const char *p = row;
  FOR(i, ${N}) { p = <<<field(row, i + 1):::field(p, 1)>>>; s += *p; ${WORK(s)}; }
  return s;
}

== utf8-index-from-start
also: dependency-chain
N: 300..1500
--
static char *t;
NOINLINE static const char *skip(const char *p, long n) { for (; n; n--) p += (u8)*p < 128 ? 1 : 2; return p; }
static void setup(void) {
  t = prose(2000);
}
static u64 step(void) {
  u64 s = 0;
  const char *p = t;
  FOR(i, ${N}) { p = <<<skip(t, i + 1):::skip(p, 1)>>>; s += *p; ${WORK(s)}; }
  return s;
}

== binomial-by-recursion
also: call-overhead
N: 14..21
--
static long memo[32][32];
NOINLINE static long choose(int n, int k) { if (!k || k == n) return 1; <<<:::if (memo[n][k]) return memo[n][k];>>> return memo[n][k] = choose(n - 1, k - 1) + choose(n - 1, k); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  memset(memo, 0, sizeof memo); s = choose(${N}, 7);
  return s;
}

== checksum-of-whole-buffer-per-append
also: dependency-chain, scalar-loop
N: 80..400
--
static u8 *data;
NOINLINE static u32 adler(u32 a, const u8 *p, long n) { FOR(i, n) a += p[i] + (a << 16); return a; }
static void setup(void) {
  MAKE(data, 16000, rnd());
}
static u64 step(void) {
  u64 s = 0;
  u32 sum = 0;
  FOR(i, ${N}) sum = <<<adler(0, data, (i + 1) * 32):::adler(sum, data + i * 32, 32)>>>;
  s = sum;
  return s;
}

== column-total-per-cell
also: scalar-loop, dependency-chain
N: 30..100
--
enum { SIDE = ${N} };
static int m[SIDE][SIDE], out[SIDE][SIDE];
NOINLINE static int total(const int *row) { int t = 0; FOR(k, SIDE) t += row[k]; return t; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, SIDE) { int t = total(m[i]); FOR(j, SIDE) { used(m); out[i][j] = <<<total(m[i]):::t>>> - m[i][j]; } } used(out);
  return s;
}

== key-schedule-per-block
also: dependency-chain
N: 40..256
N2: 20..200
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static u32 keys[256];
NOINLINE static void expand(u32 key) { FOR(i, ${N}) keys[i] = key = (key << 5 | key >> 27) + i; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  <<<:::expand(77);>>> FOR(b, 400) { <<<expand(77);:::>>> s += job(${KIND}, keys[b & 31], ${N2}); }
  return s;
}

== primality-retested
also: division, branch-mispredict
--
static u8 known[2048]; static u16 *v;
NOINLINE static int is_prime(int n) { for (int d = 2; d * d <= n; d++) if (n % d == 0) return 0; return 1; }
static void setup(void) {
  MAKE(v, 2000, below(16) * 2 + 1);
  FOR(i, 32) known[i] = is_prime(100000 + i);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2000) s += <<<is_prime(100000 + v[i]):::known[v[i]]>>>;
  return s;
}

== file-reread-per-query
also: stream-overhead, small-syscalls
--
#include "system.h"
static FILE *f; static char line[200][96];
static void setup(void) {
  f = scratch_stream(number_text(2000));
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 30) { <<<:::if (!q)>>> { rewind(f); FOR(i, 200) KEEP(fgets(line[i], 96, f)); } s += line[q * 6][0]; }
  return s;
}

== bounds-recomputed-per-point
also: dependency-chain, scalar-loop
N: 300..1500
--
enum { COUNT = ${N} };
static float *x, out[COUNT];
NOINLINE static float largest(void) { float m = 0; FOR(i, COUNT) m = MAX(m, x[i]); return m; }
static void setup(void) {
  MAKE(x, COUNT, unit());
}
static u64 step(void) {
  u64 s = 0;
  float m = largest();
  FOR(i, COUNT) { out[i] = <<<largest():::m>>> - x[i]; used(out); }
  return s;
}

== strlen-of-short-names
N: 150..600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static char *w[200];
static void setup(void) {
  FILL(w, 200, letters(8));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 200) s += job(${KIND}, strlen(w[i]), ${N});
  return s;
}

== one-pass-per-fresh-input
--
static u32 v[2048];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 10) { FOR(i, 2048) v[i] += r; used(v); u32 t = 0; FOR(i, 2048) t += v[i]; s += t; }
  return s;
}

== strlen-in-bounds-check
N: 2000..30000
--
static char *t;
NOINLINE static int char_at(const char *p, size_t n, size_t i) { return i < <<<strlen(p):::n>>> ? p[i] : -1; }
static void setup(void) {
  t = prose(${N});
}
static u64 step(void) {
  u64 s = 0;
  size_t n = strlen(t);
  FOR(i, 1000) { s += char_at(t, n, i); ${WORK(s)}; }
  return s;
}

== strstr-restarts-from-the-top
N: 6000..20000
--
static char *original, t[20001];
static void setup(void) {
  original = prose(${N});
}
static u64 step(void) {
  u64 s = 0;
  strcpy(t, original);
  for (char *p = t; (p = strstr(<<<t:::p>>>, ", "));) { *p = ';'; s++; } for (char *p = t; (p = strchr(<<<t:::p>>>, 'e'));) *p = 'E';
  return s;
}

== power-recomputed-per-term
also: dependency-chain
N: 100..400
--
static double *c;
static void setup(void) {
  MAKE(c, 400, unit());
}
static u64 step(void) {
  u64 s = 0;
  double sum = 0, p = 1, x = .99;
  FOR(i, ${N}) { <<<p = 1; FOR(k, i) p *= x;:::>>> sum += c[i] * p; p *= x; } s = bits(sum);
  return s;
}

== histogram-per-threshold
also: dependency-chain
N: 1000..8000
--
static u8 *px; static int h[256];
static void setup(void) {
  MAKE(px, 8000, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(t, 32) { <<<:::if (!t)>>> { memset(h, 0, sizeof h); FOR(i, ${N}) h[px[i]]++; } s += h[t] + used(h); }
  return s;
}

== matrix-factored-per-solve
also: division, scalar-loop, dependency-chain
N: 12..40
--
enum { SIDE = ${N} };
static double a[SIDE][SIDE];
NOINLINE static void factor(void) { FOR(i, SIDE) FOR(j, SIDE) a[i][j] = i == j ? 99 : 1; FOR(k, SIDE) for (int i = k + 1; i < SIDE; i++) { double f = a[i][k] /= a[k][k]; for (int j = k + 1; j < SIDE; j++) a[i][j] -= f * a[k][j]; } }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 20) { <<<:::if (!r)>>> factor(); double b[SIDE]; FOR(i, SIDE) { b[i] = r; FOR(j, i) b[i] -= a[i][j] * b[j]; } used(b); }
  return s;
}

== strtok-of-same-path-list
also: redundant-copy, branch-mispredict
N: 20..150
--
#include "system.h"
static char list[2000], copy[2000], *part[200];
static void setup(void) {
  FOR(i, ${N}) strcat(strcat(list, letters(10)), ":");
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 60) { <<<:::if (!q)>>> { strcpy(copy, list); int n = 0; for (char *p = strtok(copy, ":"); p; p = strtok(NULL, ":")) part[n++] = p; } s += *part[q % 20]; }
  return s;
}

== whole-canvas-redrawn
also: scalar-loop
--
static u32 canvas[128][128];
NOINLINE static void draw(int from, int to) { for (int y = from; y < to; y++) FOR(x, 128) canvas[y][x] = x * y ^ 0x808080; }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(edit, 20) draw(<<<0, 128:::edit, edit + 2>>>); used(canvas);
  return s;
}
