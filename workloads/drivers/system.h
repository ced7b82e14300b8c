/* Threads and temporary files, for C and C++ templates. */
#pragma once

#include "prelude.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
	MOST_THREADS = 128
};

static inline void require(bool done, const char *what)
{
	if (!done) {
		perror(what);
		exit(1);
	}
}

/* Runs work((void *)id) in n new threads, and gives the sum of what they return. */
static inline u64 run_threads(long n, void *(*work)(void *))
{
	pthread_t threads[MOST_THREADS];
	u64 sum = 0;

	require(n <= MOST_THREADS, "too many threads");
	FOR(id, n) require(!pthread_create(&threads[id], NULL, work, (void *)id), "pthread_create");
	FOR(id, n)
	{
		void *result;

		pthread_join(threads[id], &result);
		sum += (uintptr_t)result;
	}
	return sum;
}

static inline void *do_nothing(void *argument)
{
	return argument;
}

/* The C and C++ libraries skip their atomic instructions until a thread has been started. */
static inline void become_threaded(void)
{
	run_threads(1, do_nothing);
}

/* A file that holds the text, open at its start. It has no name, so it ends with the process.
 * It lies in /var/tmp because /tmp is often in memory, where fsync does nothing. */
static inline int scratch_fd(const char *text)
{
	char name[] = "/var/tmp/workload-XXXXXX";
	int fd = mkstemp(name);

	require(fd >= 0 && !unlink(name), name);
	require(pwrite(fd, text, strlen(text), 0) == (ssize_t)strlen(text), name);
	return fd;
}

/* A path by which a new such file can be opened. */
static inline const char *scratch_path(const char *text)
{
	char *path;

	require(asprintf(&path, "/proc/self/fd/%d", scratch_fd(text)) > 0, "asprintf");
	return path;
}

static inline FILE *scratch_stream(const char *text)
{
	return fdopen(scratch_fd(text), "r+");
}

/* n numbers below a million, ten to a line. */
static inline char *number_text(long n)
{
	char *text = (char *)calloc((size_t)n + 1, sizeof("999999 ")), *end = text;

	FOR(i, n) end += sprintf(end, "%u%c", below(1000000), i % 10 == 9 ? '\n' : ' ');
	return text;
}

/* Random lower-case letters. */
static inline char *letters(long n)
{
	char *text = (char *)calloc((size_t)n + 1, 1);

	FILL(text, n, (char)('a' + below(26)));
	return text;
}
