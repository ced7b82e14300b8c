== fsync-each-record
also: small-syscalls
N: 32..512
--
#include "system.h"
static int fd; static char row[${N}];
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 8) { s += pwrite(fd, row, sizeof row, i * sizeof row); <<<:::if (i == 7)>>> fsync(fd); }
  return s;
}

== fdatasync-after-work
also: small-syscalls
N: 50000..900000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd(letters(4096));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 6) { u64 x = job(${KIND}, i, ${N}); s += pwrite(fd, &x, 8, i * 8); <<<:::if (i == 5)>>> fdatasync(fd); }
  return s;
}

== opened-with-sync-flag
also: small-syscalls
T: O_SYNC | O_DSYNC
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = open(scratch_path(""), O_WRONLY <<<| ${T}:::>>>);
}
static u64 step(void) {
  u64 s = 0;
  lseek(fd, 0, SEEK_SET);
  FOR(i, 8) s += write(fd, "one more entry\n", 15) + job(${KIND}, i, 5000);
  <<<:::fsync(fd);>>>
  return s;
}

== msync-each-update
also: page-faults, small-syscalls
N: 2000..90000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static u64 *map;
static void setup(void) {
  map = mmap(NULL, 32768, PROT_READ | PROT_WRITE, MAP_SHARED, scratch_fd(letters(32768)), 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 8) { map[i * 16] = job(${KIND}, i, ${N}); <<<:::if (i == 7)>>> msync(map, 4096, MS_SYNC); }
  return s;
}

== stdio-log-synced
also: text-conversion, small-syscalls
--
#include "system.h"
static FILE *f;
static void setup(void) {
  f = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  FOR(i, 8) { fprintf(f, "%ld ok\n", i); <<<:::if (i == 7)>>> { fflush(f); fsync(fileno(f)); } }
  return s;
}

== journal-then-data
also: small-syscalls
--
#include "system.h"
static int journal, data; static char page[4096];
static void setup(void) {
  journal = scratch_fd(""); data = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4) { s += pwrite(journal, page, 64, i * 64) + pwrite(data, page, 4096, i * 4096); <<<:::if (i == 3)>>> { fdatasync(journal); fdatasync(data); } }
  return s;
}

== appends-and-truncates
also: small-syscalls
--
#include "system.h"
static int fd;
static void setup(void) {
  fd = open(scratch_path(""), O_WRONLY | O_APPEND);
}
static u64 step(void) {
  u64 s = 0;
  s += ftruncate(fd, 0);
  FOR(i, 5) { s += write(fd, "appended\n", 9); <<<fsync(fd);:::>>> } <<<:::fsync(fd);>>>
  return s;
}

== each-worker-syncs
also: small-syscalls
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd[2];
static void *save(void *arg) { long id = (long)arg; u64 s = 0; FOR(i, 6) { s = job(${KIND}, i, 30000); s += pwrite(fd[id], &s, 8, i * 8); <<<:::if (i == 5)>>> fdatasync(fd[id]); } return (void *)s; }
static void setup(void) {
  FILL(fd, 2, scratch_fd(""));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, save);
  return s;
}

== writes-left-to-the-cache
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static char block[16384];
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4) s += pwrite(fd, block, sizeof block, i * sizeof block) + job(${KIND}, i, 200000);
  return s;
}
