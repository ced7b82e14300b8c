#pragma once

#include <time.h>

/* Seconds on that clock; 0 if it is gone, like the CPU clock of a process that has ended. */
static inline double clock_read(clockid_t clock)
{
	struct timespec now;

	return clock_gettime(clock, &now) ? 0 : (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds on CLOCK_MONOTONIC, the clock of every time stamp in the project. */
static inline double clock_seconds(void)
{
	return clock_read(CLOCK_MONOTONIC);
}

/* The CPU time of the calling thread. */
static inline double clock_thread_seconds(void)
{
	return clock_read(CLOCK_THREAD_CPUTIME_ID);
}
