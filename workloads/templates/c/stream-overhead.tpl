== fgetc-counts-lines
N: 30000..200000
T: fgetc | getc
--
#include "system.h"
static FILE *f; static char block[16384];
static void setup(void) {
  f = scratch_stream(prose(${N}));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<for (int c; (c = ${T}(f)) != EOF;) s += c == '\n':::for (long n; (n = fread(block, 1, sizeof block, f));) FOR(i, n) s += block[i] == '\n'>>>;
  return s;
}

== locked-getc-in-threaded-program
also: atomic-churn
--
#include "system.h"
static FILE *f;
static void setup(void) {
  become_threaded(); f = scratch_stream(prose(40000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  for (int c; (c = <<<getc:::getc_unlocked>>>(f)) != EOF;) { s += c; ${WORK(s)}; }
  return s;
}

== fputc-per-pixel
N: 20..100
--
#include "system.h"
static FILE *f; static u8 row[768];
static void setup(void) {
  f = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  FOR(y, ${N}) { FOR(x, 768) <<<fputc(x ^ y, f):::row[x] = x ^ y>>>; <<<:::fwrite(row, 1, 768, f);>>> }
  return s;
}

== fread-one-sample
T: i16 | i32 | i64
--
#include "system.h"
static FILE *f; static ${T} v[8000];
static void setup(void) {
  f = scratch_stream(letters(64000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<:::s += fread(v, sizeof *v, 8000, f);>>> FOR(i, 8000) { <<<s += fread(&v[i], sizeof *v, 1, f);:::>>> s += v[i]; ${WORK(s)}; }
  return s;
}

== fwrite-one-value
--
#include "system.h"
static FILE *f; static float v[6000];
static void setup(void) {
  f = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  FOR(i, 6000) { v[i] = i; <<<fwrite(&v[i], 4, 1, f);:::>>> ${WORK(s)}; } <<<:::fwrite(v, 4, 6000, f);>>>
  return s;
}

== copy-with-getc-and-putc
--
#include "system.h"
static FILE *in, *out; static char block[32768];
static void setup(void) {
  in = scratch_stream(prose(60000)); out = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(in);
  rewind(out);
  <<<for (int c; (c = getc(in)) != EOF;) putc(c, out):::for (long n; (n = fread(block, 1, sizeof block, in));) fwrite(block, 1, n, out)>>>;
  return s;
}

== feof-and-ungetc-lexer
also: branch-mispredict
--
#include "system.h"
static FILE *f; static char t[20001];
static void setup(void) {
  f = scratch_stream(prose(20000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<while (!feof(f)) { int c = getc(f), next = getc(f); ungetc(next, f); s += c == next; }:::long n = fread(t, 1, 20000, f); FOR(i, n) s += t[i] == t[i + 1];>>>
  return s;
}

== fputs-of-tiny-pieces
--
#include "system.h"
static FILE *f; static char out[40000];
static void setup(void) {
  f = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  char *p = out;
  FOR(i, 2000) { const char *v = i & 1 ? "yes" : "no"; <<<fputs("<b>", f); fputs(v, f); fputs("</b>", f):::p = stpcpy(stpcpy(stpcpy(p, "<b>"), v), "</b>")>>>; ${WORK(s)}; } fwrite(out, 1, p - out, f);
  return s;
}

== fscanf-per-character
also: text-conversion
--
#include "system.h"
static FILE *f;
static void setup(void) {
  f = scratch_stream(prose(8000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  char c;
  while (<<<fscanf(f, "%c", &c) == 1:::(c = getc_unlocked(f)) != (char)EOF>>>) { s += c; ${WORK(s)}; }
  return s;
}

== big-endian-words-by-getc
--
#include "system.h"
static FILE *f; static u32 raw[8000];
static u32 next_word(void) { u32 x = 0; FOR(k, 4) x = x << 8 | getc(f); return x; }
static void setup(void) {
  f = scratch_stream(letters(32000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<:::s += fread(raw, 4, 8000, f);>>> FOR(i, 8000) { s += <<<next_word():::__builtin_bswap32(raw[i])>>>; ${WORK(s)}; }
  return s;
}

== memory-stream-per-byte
--
static FILE *f; static char out[20001], *t;
static void setup(void) {
  f = fmemopen(out, sizeof out, "w"); t = prose(20000);
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  FOR(i, 20000) <<<fputc(t[i] ^ 1, f):::out[i] = t[i] ^ 1>>>;
  used(out);
  return s;
}

== fgets-then-work
N: 1000..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static FILE *f;
static void setup(void) {
  f = scratch_stream(number_text(1500));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  for (char line[128]; fgets(line, 128, f);) s += job(${KIND}, line[0], ${N});
  return s;
}

== bits-written-through-putc
also: dependency-chain
--
#include "system.h"
static FILE *f; static u8 *code, block[16000];
static void setup(void) {
  f = scratch_stream(""); MAKE(code, 16000, below(64));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  u32 held = 0, count = 0, n = 0;
  FOR(i, 16000) { held = held << 6 | code[i]; if ((count += 6) >= 8) <<<putc(held >> (count -= 8), f):::block[n++] = held >> (count -= 8)>>>; } fwrite(block, 1, n, f);
  return s;
}

== header-fields-by-fread
--
#include "system.h"
struct __attribute__((packed)) record { u16 kind; u32 size; u8 flags; };
static FILE *f; static struct record all[3000];
static void setup(void) {
  f = scratch_stream(letters(21000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  <<<FOR(i, 3000) { u16 kind; u32 size; u8 flags; s += fread(&kind, 2, 1, f) + fread(&size, 4, 1, f) + fread(&flags, 1, 1, f); all[i] = (struct record){ kind, size, flags }; }:::s = fread(all, sizeof *all, 3000, f);>>> used(all);
  return s;
}

== workers-read-own-streams
also: atomic-churn
threads: 2
--
#include "system.h"
static FILE *f[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; char block[8192]; rewind(f[id]); <<<for (int c; (c = fgetc(f[id])) != EOF;) s += c:::for (long n; (n = fread(block, 1, 8192, f[id]));) FOR(i, n) s += block[i]>>>; return (void *)s; }
static void setup(void) {
  FILL(f, 2, scratch_stream(prose(500000)));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
