#include "collector/pmu/watch.h"

#include <errno.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "collector/perf_open.h"
#include "collector/pmu/periods.h"

#define RING_BYTES (32 << 10) /* a thousand samples */
#define LEAST_RUNNING 0.8     /* of a stint, for which some group must have run */
/* A new period discards what has been counted towards the next sample, so a near one is kept. */
#define PERIOD_TOLERANCE 1.6
#define MOST_CAUTION 64
#define FADING 0.8 /* in each stint that a counter has run in */

static const struct event *event_of(const struct watch *watch, size_t counter)
{
	return &watch->layout->events->at[watch->layout->counters.at[counter].event];
}

/* The first descriptor holds the ring. */
static int connect_ring(struct watch *watch, int fd, size_t counter)
{
	uint64_t id = 0;
	int err = 0;

	if (!watch->ring.control)
		err = ring_map(&watch->ring, fd, RING_BYTES);
	else if (ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, watch->ring.fd))
		err = -errno;
	if (!err && ioctl(fd, PERF_EVENT_IOC_ID, &id))
		err = -errno;
	if (!err)
		map_put(&watch->by_id, id, counter);
	return err;
}

static int open_group(struct watch *watch, const struct sampled_group *group, pid_t tid,
		      double budget)
{
	size_t first = watch->counters.n, n = group->members.n;
	uint64_t periods[GROUP_MOST] = { 0 };
	int fds[GROUP_MOST] = { 0 };

	for (size_t i = 0; i < n; i++)
		periods[i] =
			period_for(event_of(watch, first + i), NAN, budget / watch->concurrent);

	int err = sampling_open(watch->layout->events, group, periods, tid, fds);

	if (err)
		return err;
	for (size_t i = 0; i < n; i++) {
		*ARRAY_ADD(watch->counters) =
			(struct watch_counter){ fds[i], .period = periods[i] };
		err = err ? err : connect_ring(watch, fds[i], first + i);
	}
	return err;
}

/* Only a bonus, so its failure is none of the watch. */
static void open_tagged_ops(struct watch *watch, pid_t tid)
{
	if (watch->layout->tagged_ops.sample_period)
		watch->tagged_fd = perf_open(&watch->layout->tagged_ops, tid, -1, -1);
	if (watch->tagged_fd >= 0 && !connect_ring(watch, watch->tagged_fd, watch->counters.n))
		ioctl(watch->tagged_fd, PERF_EVENT_IOC_ENABLE, 0);
}

int watch_open(struct watch *watch, const struct layout *layout, pid_t tid, double budget)
{
	int err = 0;

	*watch = (struct watch){ layout, .tagged_fd = -1, .caution = 1,
				 .concurrent = (double)layout->largest_group };
	ARRAY_EACH(group, layout->groups)
		err = err ? err : open_group(watch, &group->sampled, tid, budget);
	ARRAY_EACH(group, layout->groups)
		if (!err && ioctl(watch->counters.at[group->leader].fd, PERF_EVENT_IOC_ENABLE, 0))
			err = -errno;
	if (err)
		watch_close(watch);
	else
		open_tagged_ops(watch, tid);
	return err;
}

void watch_close(struct watch *watch)
{
	size_t held_by_ring = watch->ring.control != NULL;

	if (watch->tagged_fd >= 0)
		close(watch->tagged_fd);
	/* Members before their leaders, or each would become a group of its own and run. */
	while (watch->counters.n > held_by_ring)
		close(watch->counters.at[--watch->counters.n].fd);
	if (held_by_ring)
		ring_close(&watch->ring);
	ARRAY_FREE(watch->counters);
	map_clear(&watch->by_id);
}

void watch_refresh(struct watch *watch)
{
	const struct perf_event_mmap_page *control = watch->ring.control;

	ring_refresh(&watch->ring);
	/* The kernel tells of a loss only once there is room again. */
	watch->lossy |= watch->ring.head - control->data_tail + 2 * sizeof(struct overflow_record) >
			control->data_size;
}

bool watch_next(struct watch *watch, struct overflow *overflow)
{
	static _Thread_local union {
		struct overflow_record record;
		char room[RING_RECORD_SIZE];
	} taken;
	const struct overflow_record *record = &taken.record;

	while (watch->ring.control->data_tail != watch->ring.head) {
		ring_take(&watch->ring, &taken);
		watch->lossy |= record->header.type == PERF_RECORD_LOST ||
				record->header.type == PERF_RECORD_LOST_SAMPLES ||
				record->header.type == PERF_RECORD_THROTTLE;
		/* Skid can carry a sample into the kernel. */
		if (record->header.type != PERF_RECORD_SAMPLE ||
		    (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER)
			continue;

		size_t counter = map_get(&watch->by_id, record->id);

		*overflow = (struct overflow){ counter < watch->counters.n ? counter : NONE,
					       record->ip, record->address,
					       record->header.misc & PERF_RECORD_MISC_EXACT_IP };
		return true;
	}
	return false;
}

static void read_group(struct watch *watch, struct watch_counter *members, size_t n)
{
	struct group_reading now = { 0 };

	if (read(members->fd, &now, sizeof(now)) <= 0 || now.n != n) {
		watch->lossy = true;
		return;
	}
	watch->seconds = fmax(watch->seconds, (double)(now.enabled - members->read.enabled) * 1e-9);
	for (size_t i = 0; i < n; i++) {
		members[i].count = (double)(now.counts[i] - members[i].read.count);
		members[i].running = (double)(now.running - members[i].read.running) * 1e-9;
		members[i].read = (struct group_counts){ now.counts[i], now.enabled, now.running };
	}
}

void watch_read(struct watch *watch)
{
	watch->seconds = 0;
	ARRAY_EACH(group, watch->layout->groups)
		read_group(watch, &watch->counters.at[group->leader], group->sampled.members.n);
}

enum stint watch_outcome(const struct watch *watch)
{
	double running = 0;

	ARRAY_EACH(group, watch->layout->groups)
		running += watch->counters.at[group->leader].running;
	if (watch->lossy)
		return STINT_LOSSY;
	return running < LEAST_RUNNING * watch->seconds ? STINT_STALLED : STINT_WHOLE;
}

/* Its recent rate, which follows a rise at once; NAN if it has not run yet. */
static double update_rate(struct watch_counter *counter)
{
	if (counter->running > 0) {
		counter->recent_count = FADING * counter->recent_count + counter->count;
		counter->recent_running = FADING * counter->recent_running + counter->running;
	}
	if (counter->recent_running <= 0)
		return NAN;
	return fmax(counter->recent_count / counter->recent_running,
		    counter->running > 0 ? counter->count / counter->running / 2 : 0);
}

static double share_run(const struct watch *watch, const struct watch_counter *counter)
{
	return watch->seconds > 0 ? counter->running / watch->seconds : 0;
}

static double concurrent_denominators(const struct watch *watch)
{
	double sum = 0;

	for (size_t i = 0; i < watch->counters.n; i++)
		if (watch->layout->counters.at[i].divides)
			sum += share_run(watch, &watch->counters.at[i]);
	return sum;
}

/* Of the denominators or of the others, for so many samples a second each. Returns how many of
 * those they will leave unused. */
static double set_periods(struct watch *watch, bool denominators, double samples)
{
	double unused = 0;

	for (size_t i = 0; i < watch->counters.n; i++) {
		struct watch_counter *counter = &watch->counters.at[i];

		if (watch->layout->counters.at[i].divides != denominators)
			continue;

		double rate = update_rate(counter);
		uint64_t period = period_for(event_of(watch, i), rate, samples);

		if (fabs(log((double)period / (double)counter->period)) > log(PERIOD_TOLERANCE) &&
		    !ioctl(counter->fd, PERF_EVENT_IOC_PERIOD, &period))
			counter->period = period;
		if (!isnan(rate))
			unused += share_run(watch, counter) *
				  (samples - rate / (double)counter->period);
	}
	return fmax(unused, 0);
}

void watch_begin_stint(struct watch *watch, double budget)
{
	double running = 0;

	ARRAY_EACH(counter, watch->counters)
		running += counter->running;
	if (running > watch->seconds && watch->seconds > 0)
		watch->concurrent = running / watch->seconds;
	watch->caution = CLAMP(watch->caution * (watch->lossy ? 2 : 0.9), 1, MOST_CAUTION);
	watch->lossy = false;

	double fair = budget / watch->concurrent / watch->caution;
	double spare = set_periods(watch, false, fair);

	/* Most events are quiet, and a function's counts are as exact as its share of the
	 * denominator. */
	set_periods(watch, true, fair + spare / fmax(concurrent_denominators(watch), 1));
}
