/* One event as the kernel takes it. */
#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

#include "profile/event.h"

enum {
	GROUP_MOST = 24,
	/* For a counter that must be a sampling one, and whose samples nobody reads. */
	LONG_PERIOD = 1 << 30,
	GROUP_READ_FORMAT =
		PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
};

/* What read() gives for a group's leader. Times are in nanoseconds. */
struct group_reading {
	uint64_t n, enabled, running;
	uint64_t counts[GROUP_MOST + 1]; /* a helper may come before the members */
};

/* The event's encoding on this boot. Core events count user mode only, so that they mean the same
 * to root and to everyone else. precise_ip is the least with which it counts at all; the kernel
 * takes that only with a period. Returns 0, or -ENOENT if its PMU is not here. */
int counter_attr(const struct event *event, struct perf_event_attr *attr);

/* Returns what `trial` returns. On a hybrid CPU it runs on a core of the event's type. */
int counter_on_own_cores(const struct event *event, int (*trial)(void *), void *context);

/* Tries to sample a core event. Sets EVENT_UNSAMPLED if that takes privilege or another event as
 * leader, or fails. Keeps EVENT_PRECISE only if the driver agrees. Older Intel drivers agree to any
 * event and then give no samples, so a table's word counts unless `any_may_be_precise`. */
void counter_try_sampling(struct event *event, bool any_may_be_precise);

/* Opens one event on the caller, stopped. Returns a descriptor or perf_open()'s error. */
int counter_open(const struct event *event);

/* The same on a thread, and on those that it starts later, for reading as a group. With a `leader`
 * other than -1, it starts and stops with that one. */
int counter_open_member(const struct event *event, pid_t tid, int leader);

/* The event that must lead this one's group; its config is 0 if there is none. Intel's top-down
 * metrics count only under `slots`, and on some cores load latency only under `mem-loads-aux`. */
struct event counter_helper(const struct event *event);

/* Why group_try() failed for one event, in a few words. */
const char *counter_refusal(int error);
