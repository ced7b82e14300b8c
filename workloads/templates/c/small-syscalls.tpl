== read-byte-by-byte
--
#include "system.h"
static int fd; static char block[65536];
static void setup(void) {
  fd = scratch_fd(prose(3000));
}
static u64 step(void) {
  u64 s = 0;
  lseek(fd, 0, SEEK_SET);
  for (long n; (n = read(fd, block, <<<1:::sizeof block>>>)) > 0;) FOR(i, n) { s += block[i] == '\n'; ${WORK(s)}; }
  return s;
}

== write-each-record
N: 1..16
N2: 20..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static u64 rows[400][${N}];
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  lseek(fd, 0, SEEK_SET);
  FOR(i, 400) { rows[i][0] = job(${KIND}, i, ${N2}); <<<s += write(fd, rows[i], sizeof rows[i]);:::>>> } <<<:::s += write(fd, rows, sizeof rows);>>>
  return s;
}

== stat-for-changes
N: 100..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static const char *path;
static void setup(void) {
  path = scratch_path("x");
}
static u64 step(void) {
  u64 s = 0;
  struct stat st;
  FOR(i, 300) { <<<:::if (i % 256 == 0)>>> stat(path, &st); s += job(${KIND}, st.st_size, ${N}); }
  return s;
}

== fstat-for-size
N: 20..600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd(letters(800));
}
static u64 step(void) {
  u64 s = 0;
  struct stat st;
  fstat(fd, &st);
  for (long i = 0; i < st.st_size; i++) { s += job(${KIND}, i, ${N}); <<<fstat(fd, &st);:::>>> }
  return s;
}

== lseek-for-position
N: 10..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd("abc");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 1000) s += job(${KIND}, <<<lseek(fd, 0, SEEK_CUR):::i>>>, ${N});
  return s;
}

== open-read-close-per-lookup
N: 100..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static const char *path; static char table[4096];
static void setup(void) {
  path = scratch_path(letters(4096));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 150) { <<<:::if (!i)>>> { int fd = open(path, O_RDONLY); s += read(fd, table, sizeof table); close(fd); } s += job(${KIND}, table[i], ${N}); }
  return s;
}

== localtime-per-line
also: text-conversion
env: <<<LANG=C:::TZ=UTC0>>>
N: 50..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {
  <<<unsetenv("TZ");:::>>>
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { time_t t = 1600000000 + i * 61; s += job(${KIND}, localtime(&t)->tm_min, ${N}); }
  return s;
}

== mktime-per-row
also: division
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {
  unsetenv("TZ");
}
static u64 step(void) {
  u64 s = 0;
  time_t midnight = 0;
  FOR(i, 200) { struct tm t = { .tm_year = 120, .tm_mday = 1, .tm_min = i }; <<<s += mktime(&t):::if (!i) midnight = mktime(&t); s += midnight + t.tm_min * 60>>>; s += job(${KIND}, i, 300); }
  return s;
}

== getpid-in-each-message
N: 5..400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  pid_t me = getpid();
  FOR(i, 2000) s += job(${KIND}, <<<getpid():::me>>>, ${N});
  return s;
}

== send-small-messages
N: 8..100
N2: 50..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2]; static char out[100][${N}], in[sizeof out];
static void setup(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 100) { out[i][0] = job(${KIND}, i, ${N2}); <<<send(ends[0], out[i], sizeof out[i], 0);:::>>> } <<<:::send(ends[0], out, sizeof out, 0);>>> s = recv(ends[1], in, sizeof in, MSG_WAITALL);
  return s;
}

== recv-header-then-body
N: 50..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2]; static char data[200 * 32];
static void setup(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}
static u64 step(void) {
  u64 s = 0;
  send(ends[0], data, sizeof data, 0);
  <<<:::recv(ends[1], data, sizeof data, MSG_WAITALL);>>> FOR(i, 200) { <<<recv(ends[1], data, 4, 0); recv(ends[1], data + 4, 28, 0);:::>>> s += job(${KIND}, data[i], ${N}); }
  return s;
}

== poll-between-items
N: 30..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2];
static void setup(void) {
  KEEP(pipe(ends));
}
static u64 step(void) {
  u64 s = 0;
  struct pollfd p = { ends[0], POLLIN, 0 };
  FOR(i, 1024) { <<<:::if (i % 256 == 0)>>> s += poll(&p, 1, 0); s += job(${KIND}, i, ${N}); }
  return s;
}

== select-between-items
N: 100..2500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <sys/select.h>
static int ends[2];
static void setup(void) {
  KEEP(pipe(ends));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 512) { fd_set set; FD_ZERO(&set); FD_SET(ends[0], &set); <<<:::if (!i)>>> s += select(ends[0] + 1, &set, NULL, NULL, &(struct timeval){ 0 }); s += job(${KIND}, i, ${N}); }
  return s;
}

== epoll-rearmed-per-event
N: 100..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <sys/epoll.h>
static int ends[2], ep; static struct epoll_event want = { .events = EPOLLOUT }, got;
static void setup(void) {
  KEEP(pipe(ends));
  ep = epoll_create1(0);
  epoll_ctl(ep, EPOLL_CTL_ADD, ends[1], &want);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 256) { <<<epoll_ctl(ep, EPOLL_CTL_MOD, ends[1], &want);:::if (i % 64 == 0)>>> s += epoll_wait(ep, &got, 1, 0); s += job(${KIND}, i, ${N}); }
  return s;
}

== fflush-after-each-line
also: stream-overhead
N: 30..4000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static FILE *out;
static void setup(void) {
  out = scratch_stream("");
}
static u64 step(void) {
  u64 s = 0;
  rewind(out);
  FOR(i, 300) { fputs("request served without error\n", out); <<<fflush(out);:::>>> s += job(${KIND}, i, ${N}); }
  return s;
}

== unbuffered-stream
also: stream-overhead, text-conversion
T: _IONBF | _IOLBF
--
#include "system.h"
static FILE *out;
static void setup(void) {
  out = scratch_stream(""); <<<setvbuf(out, NULL, ${T}, 0);:::>>>
}
static u64 step(void) {
  u64 s = 0;
  rewind(out);
  FOR(i, 300) { fprintf(out, "row %ld\n", i); ${WORK(s)}; }
  return s;
}

== fopen-per-message
also: malloc-churn, stream-overhead
N: 200..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static const char *path; static FILE *kept;
static void setup(void) {
  path = scratch_path(""); kept = fopen(path, "r+");
}
static u64 step(void) {
  u64 s = 0;
  rewind(kept);
  FOR(i, 80) { FILE *f = <<<fopen(path, "r+"):::kept>>>; fputs("checkpoint\n", f); <<<fclose(f);:::>>> s += job(${KIND}, i, ${N}); }
  return s;
}

== pread-per-index-entry
N: 20..1000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static u32 *at; static char *map;
static void setup(void) {
  fd = scratch_fd(letters(65536));
  MAKE(at, 500, below(65000));
  map = mmap(NULL, 65536, PROT_READ, MAP_SHARED, fd, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) { u64 x; <<<s += pread(fd, &x, 8, at[i]):::memcpy(&x, map + at[i], 8)>>>; s += job(${KIND}, x, ${N}); }
  return s;
}

== signals-masked-per-update
N: 30..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <signal.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  sigset_t all, old;
  sigfillset(&all);
  FOR(i, 500) { <<<sigprocmask(SIG_BLOCK, &all, &old);:::>>> s += job(${KIND}, i, ${N}); <<<sigprocmask(SIG_SETMASK, &old, NULL);:::>>> }
  return s;
}

== cpu-clock-per-item
also: slow-instruction
N: 50..2500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 512) { <<<:::if (!i)>>> s += clock(); s += job(${KIND}, i, ${N}); }
  return s;
}

== getrusage-per-item
N: 100..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <sys/resource.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  struct rusage use;
  FOR(i, 400) { <<<:::if (!i)>>> getrusage(RUSAGE_SELF, &use); s += job(${KIND}, use.ru_maxrss, ${N}); }
  return s;
}

== getrandom-per-number
N: 30..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <sys/random.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  u32 pool[512];
  <<<:::s += getrandom(pool, sizeof pool, 0);>>> FOR(i, 512) { <<<s += getrandom(&pool[i], 4, 0);:::>>> s += job(${KIND}, pool[i], ${N}); }
  return s;
}

== access-before-each-use
N: 300..8000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static const char *path;
static void setup(void) {
  path = scratch_path("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 200) { <<<s += access(path, R_OK);:::>>> s += job(${KIND}, i, ${N}); }
  return s;
}

== file-lock-per-record
N: 200..5000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 200) { <<<s += lockf(fd, F_LOCK, 0);:::>>> s += job(${KIND}, i, ${N}); <<<s += lockf(fd, F_ULOCK, 0);:::>>> }
  return s;
}

== eventfd-per-item
N: 30..1200
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <sys/eventfd.h>
static int fd;
static void setup(void) {
  fd = eventfd(0, 0);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 500) { s += job(${KIND}, i, ${N}); <<<eventfd_write(fd, 1);:::>>> } eventfd_write(fd, 1);
  eventfd_t n;
  eventfd_read(fd, &n);
  return s;
}

== copy-through-small-buffer
N: 16..256
--
#include "system.h"
static int from, to; static char buffer[<<<${N}:::65536>>>];
static void setup(void) {
  from = scratch_fd(letters(65536)); to = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  lseek(from, 0, SEEK_SET);
  lseek(to, 0, SEEK_SET);
  for (long n; (n = read(from, buffer, sizeof buffer)) > 0;) s += write(to, buffer, n);
  return s;
}

== isatty-for-colour
N: 20..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  int colour = isatty(fd);
  FOR(i, 800) s += job(${KIND}, <<<isatty(fd):::colour>>>, ${N});
  return s;
}

== fseek-per-field
also: stream-overhead
--
#include "system.h"
static FILE *f;
static void setup(void) {
  f = scratch_stream(letters(20000));
}
static u64 step(void) {
  u64 s = 0;
  rewind(f);
  char field[32];
  FOR(i, 500) { <<<s += fread(field, 1, 8, f); fseek(f, 24, SEEK_CUR):::s += fread(field, 1, 32, f)>>>; ${WORK(s)}; }
  return s;
}

== mprotect-around-each-write
N: 300..6000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static char *page;
static void setup(void) {
  page = NEW(char, 8192);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 100) { <<<mprotect(page, 4096, PROT_READ | PROT_WRITE);:::>>> page[i] = job(${KIND}, i, ${N}); <<<mprotect(page, 4096, PROT_READ);:::>>> }
  return s;
}

== large-reads
N: 150000..500000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static char block[65536];
static void setup(void) {
  fd = scratch_fd(letters(131072));
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, 2) s += job(${KIND}, pread(fd, block, sizeof block, k * 65536), ${N});
  return s;
}

== one-stat-per-batch
N: 15000..60000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, 10) { struct stat st; fstat(fd, &st); s += job(${KIND}, k, ${N}); }
  return s;
}

== dprintf-per-field
also: text-conversion, stream-overhead
N: 30..2000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd; static char line[8192];
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  lseek(fd, 0, SEEK_SET);
  int n = 0;
  FOR(i, 200) { <<<dprintf(fd, "%ld,", i):::n += sprintf(line + n, "%ld,", i)>>>; s += job(${KIND}, i, ${N}); } s += write(fd, line, n);
  return s;
}

== line-read-a-byte-at-a-time-from-pipe
also: stream-overhead
N: 2..100
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2]; static char *text, line[2000];
static void setup(void) {
  KEEP(pipe(ends)); text = prose(2000);
}
static u64 step(void) {
  u64 s = 0;
  s += write(ends[1], text, 2000);
  for (long n = 0; n < 2000;) n += read(ends[0], line + n, <<<1:::2000 - n>>>);
  FOR(i, 2000) s += job(${KIND}, line[i], ${N});
  return s;
}

== fcntl-toggled-per-call
N: 100..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2];
static void setup(void) {
  KEEP(pipe(ends));
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { <<<:::if (!i)>>> fcntl(ends[0], F_SETFL, fcntl(ends[0], F_GETFL) | O_NONBLOCK); s += job(${KIND}, i, ${N}); }
  return s;
}

== ioctl-for-pending-bytes
N: 50..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
#include <sys/ioctl.h>
static int ends[2];
static void setup(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}
static u64 step(void) {
  u64 s = 0;
  int pending;
  FOR(i, 512) { <<<:::if (i % 128 == 0)>>> ioctl(ends[0], FIONREAD, &pending); s += job(${KIND}, pending, ${N}); }
  return s;
}

== uname-in-each-record
N: 50..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <sys/utsname.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  struct utsname host;
  FOR(i, 500) { <<<:::if (!i)>>> uname(&host); s += job(${KIND}, host.sysname[0], ${N}); }
  return s;
}

== getcwd-per-path
N: 80..2500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  char here[PATH_MAX] = "";
  FOR(i, 400) { <<<:::if (!i)>>> KEEP(getcwd(here, sizeof here)); s += job(${KIND}, here[0], ${N}); }
  return s;
}

== datagram-per-metric
N: 100..4000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int ends[2]; static char packet[1024];
static void setup(void) {
  socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
}
static u64 step(void) {
  u64 s = 0;
  enum { PER_PACKET = <<<1:::64>>> };
  FOR(i, 128 / PER_PACKET) { s += job(${KIND}, i, PER_PACKET * ${N}); send(ends[0], packet, 16 * PER_PACKET, 0); recv(ends[1], packet, sizeof packet, 0); }
  return s;
}

== file-extended-per-record
N: 500..9000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd;
static void setup(void) {
  fd = scratch_fd("");
}
static u64 step(void) {
  u64 s = 0;
  s += ftruncate(fd, 0);
  FOR(i, 100) { <<<:::if (i == 99)>>> s += ftruncate(fd, (i + 1) * 64); s += job(${KIND}, i, ${N}); }
  return s;
}

== handler-installed-per-call
N: 50..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include <signal.h>
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 400) { <<<:::if (!i)>>> signal(SIGPIPE, SIG_IGN); s += job(${KIND}, i, ${N}); }
  return s;
}

== workers-write-each-result
threads: 2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static int fd[2];
static void *work(void *arg) { long id = (long)arg; u64 s = 0; u64 r[512]; FOR(i, 4096) { r[i & 511] = job(${KIND}, i, 300); <<<s += pwrite(fd[id], &r[i & 511], 8, i * 8):::if (i % 512 == 511) s += pwrite(fd[id], r, 4096, (i - 511) * 8)>>>; } return (void *)s; }
static void setup(void) {
  FILL(fd, 2, scratch_fd(""));
}
static u64 step(void) {
  u64 s = 0;
  s = run_threads(2, work);
  return s;
}
