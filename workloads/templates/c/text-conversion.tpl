== sprintf-integers
--
static char out[20000];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  char *p = out;
  FOR(i, 1000) { u32 x = i * 7919 + 1; <<<p += sprintf(p, "%u", x):::for (; x; x /= 10) *p++ = '0' + x % 10>>>; ${WORK(s)}; } used(out);
  return s;
}

== fprintf-doubles
also: stream-overhead
T: %f | %g | %.17g | %e
--
#include "system.h"
static FILE *f; static double *v;
static void setup(void) {
  f = scratch_stream(""); MAKE(v, 600, unit() * 1000);
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<FOR(i, 600) fprintf(f, "${T}\n", v[i]):::fwrite(v, 8, 600, f)>>>;
  return s;
}

== fscanf-integers
also: stream-overhead
--
#include "system.h"
static FILE *f; static char t[30000];
static void setup(void) {
  f = scratch_stream(number_text(3000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f); int x = 0;
@slow
  while (fscanf(f, "%d", &x) == 1) s += x;
@fast
  long n = fread(t, 1, sizeof t, f);
  FOR(i, n) if (t[i] >= '0') x = x * 10 + t[i] - '0'; else { s += x; x = 0; }
@end
  return s;
}

== sscanf-each-line
N: 20..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static char line[300][48]; static int parsed[300];
static void setup(void) {
  FOR(i, 300) sprintf(line[i], "%u,%u,%f", parsed[i] = below(9999), below(99), unit());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { int a, b; float c; <<<sscanf(line[i], "%d,%d,%f", &a, &b, &c):::a = parsed[i]>>>; s += job(${KIND}, a, ${N}); }
  return s;
}

== atof-on-each-use
N: 2..12
--
static char price[200][24]; static double value[200];
static void setup(void) {
  FOR(i, 200) sprintf(price[i], "%.${N}f", value[i] = unit() * 900);
}
static u64 step(void) {
  u64 s = 0;
  FOR(r, 5) FOR(i, 200) { s += <<<atof(price[i]):::value[i]>>> > r * 100; ${WORK(s)}; }
  return s;
}

== key-formatted-for-hash
also: dependency-chain
--
static int count[1024];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(x, 30) FOR(y, 30) { u32 h = 0; <<<char key[32]; snprintf(key, 32, "%ld:%ld", x, y); for (char *p = key; *p; p++) h = h * 33 + *p:::h = x * 33 + y>>>; s += count[h & 1023]++; ${WORK(s)}; }
  return s;
}

== hex-dump-by-sprintf
--
static u8 *in; static char out[4100];
static void setup(void) {
  MAKE(in, 2048, rnd());
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 2048) { <<<sprintf(out + 2 * i, "%02x", in[i]):::out[2 * i] = "0123456789abcdef"[in[i] >> 4]; out[2 * i + 1] = "0123456789abcdef"[in[i] & 15]>>>; } used(out);
  return s;
}

== hex-parsed-by-sscanf
--
static char t[1000][3];
static void setup(void) {
  FOR(i, 1000) sprintf(t[i], "%02x", below(256));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) { u32 x; <<<sscanf(t[i], "%2x", &x):::x = (t[i][0] % 16 + t[i][0] / 64 * 9) * 16 + t[i][1] % 16 + t[i][1] / 64 * 9>>>; s += x; ${WORK(s)}; }
  return s;
}

== rounded-through-snprintf
--
static double *v;
static void setup(void) {
  MAKE(v, 400, unit() * 99);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 400) { <<<char t[32]; snprintf(t, 32, "%.2f", v[i]); s += bits(strtod(t, NULL)):::s += bits((long)(v[i] * 100 + .5) * .01)>>>; ${WORK(s)}; }
  return s;
}

== strftime-per-record
N: 20..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  char stamp[40];
  struct tm t = { .tm_year = 121, .tm_mday = 3 };
  FOR(i, 400) { t.tm_sec = i / 100; <<<:::if (i % 100 == 0)>>> strftime(stamp, 40, "%Y-%m-%d %H:%M:%S", &t); s += job(${KIND}, stamp[18], ${N}); }
  return s;
}

== addresses-compared-as-text
--
#include <arpa/inet.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) { u32 a = i * 2654435761u; <<<char t[20]; inet_ntop(AF_INET, &a, t, 20); s += !strncmp(t, "10.", 3):::s += opaque(a & 255) == 10>>>; ${WORK(s)}; }
  return s;
}

== trace-formatted-then-dropped
N: 50..2500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <stdarg.h>
static volatile int level;
NOINLINE static void trace(const char *format, ...) { <<<:::if (!level) return;>>> char t[200]; va_list a; va_start(a, format); vsnprintf(t, 200, format, a); va_end(a); if (level) used(t); }
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 400) { trace("item %ld of %d: %.3f", i, 400, i * .1); s += job(${KIND}, i, ${N}); }
  return s;
}

== strtol-in-comparator
also: branch-mispredict, call-overhead
--
static char text[400][12]; static char *v[400];
static int order(const void *a, const void *b) { char *x = *(char **)a, *y = *(char **)b; return <<<atoi(x) - atoi(y):::memcmp(x, y, 8)>>>; }
static void setup(void) {
  FOR(i, 400) sprintf(text[i], "%08u", below(99999999));
}
static u64 step(void) {
  u64 s = 0;
  FILL(v, 400, text[i]); qsort(v, 400, sizeof *v, order);
  return s;
}

== status-line-now-and-then
N: 8000..40000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 20) { char t[64]; s += job(${KIND}, i, ${N}); s += snprintf(t, 64, "%ld%% done", i * 5); used(t); }
  return s;
}

== strtod-over-column
N: 3..15
--
static char t[30000]; static double v[1500];
static void setup(void) {
  char *p = t; FOR(i, 1500) p += sprintf(p, "%.${N}g ", v[i] = unit());
}
static u64 step(void) {
  u64 s = 0;
  char *p = t;
  FOR(i, 1500) { s += <<<strtod(p, &p):::v[i]>>> > .5; ${WORK(s)}; } KEEP(p);
  return s;
}

== digits-counted-by-snprintf
--
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) { u32 x = i * 40009 + 1; s += <<<snprintf(NULL, 0, "%u", (u32)opaque(x)):::(32 - __builtin_clz(x)) * 1233 >> 12>>>; ${WORK(s)}; }
  return s;
}

== pixels-as-ascii
also: stream-overhead
--
#include "system.h"
static FILE *f; static u8 *px;
static void setup(void) {
  f = scratch_stream(""); MAKE(px, 3000, rnd());
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<FOR(i, 1000) fprintf(f, "%d %d %d\n", px[3 * i], px[3 * i + 1], px[3 * i + 2]):::fwrite(px, 1, 3000, f)>>>;
  return s;
}

== strptime-for-ordering
--
#include "system.h"
static char t[300][24];
static void setup(void) {
  FOR(i, 300) sprintf(t[i], "2019-%02u-%02u 10:30:00", 1 + below(12), 1 + below(28));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { <<<struct tm d; strptime(t[i], "%Y-%m-%d %T", &d); s += d.tm_mon > 5:::s += memcmp(t[i], "2019-07", 7) >= 0>>>; ${WORK(s)}; }
  return s;
}
