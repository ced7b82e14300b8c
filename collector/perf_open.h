#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

/* The project's one call of perf_event_open(2), alone in its file so that tests can replace it.
 * Returns a close-on-exec descriptor or a negative errno. */
int perf_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd);
