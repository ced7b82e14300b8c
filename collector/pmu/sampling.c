#include "collector/pmu/sampling.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "collector/perf_open.h"

enum {
	/* Level 3 only removes a bias between instructions, and few counters have it. */
	NO_SKID = 2,
};

struct trial {
	const struct event_table *events;
	const struct sampled_group *group;
};

bool is_denominator(const struct event_table *events, const struct event *event)
{
	ARRAY_EACH(other, *events)
		if (!g_strcmp0(other->denominator, event->name))
			return true;
	return false;
}

void sampling_complete(struct perf_event_attr *attr, uint64_t period)
{
	attr->sample_period = period;
	attr->sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_ADDR;
	attr->read_format = GROUP_READ_FORMAT;
}

static void close_all(const int *fds, size_t n)
{
	while (n)
		close(fds[--n]);
}

int sampling_open(const struct event_table *events, const struct sampled_group *group,
		  const uint64_t *periods, pid_t tid, int *fds)
{
	for (size_t i = 0; i < group->members.n; i++) {
		struct perf_event_attr attr;
		int err = counter_attr(&events->at[group->members.events[i]], &attr);

		sampling_complete(&attr, periods[i]);
		attr.precise_ip = MAX((unsigned)attr.precise_ip, group->precisions[i]);
		attr.disabled = !i;
		fds[i] = err ? err : perf_open(&attr, tid, -1, i ? fds[0] : -1);
		if (fds[i] < 0) {
			close_all(fds, i);
			return fds[i];
		}
	}
	return 0;
}

/* The driver accepts a group that needs the NMI watchdog's counter, and never runs it. */
static int open_and_run(void *context)
{
	const struct trial *trial = context;
	struct group_reading reading = { 0 };
	uint64_t periods[GROUP_MOST];
	int fds[GROUP_MOST] = { 0 };

	for (size_t i = 0; i < GROUP_MOST; i++)
		periods[i] = LONG_PERIOD;

	int err = sampling_open(trial->events, trial->group, periods, 0, fds);

	if (err)
		return err;
	if (ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0) || read(fds[0], &reading, sizeof(reading)) < 0)
		err = -errno;
	close_all(fds, trial->group->members.n);
	return err ? err : reading.running ? 0 : -EBUSY;
}

static int try_group(const struct event_table *events, const struct sampled_group *group)
{
	return counter_on_own_cores(&events->at[group->members.events[0]], open_and_run,
				    &(struct trial){ events, group });
}

/* A denominator points at no line, and would only take one of the few precise counters. */
static unsigned wanted_precision(const struct event_table *events, size_t event)
{
	return events->at[event].flags & EVENT_PRECISE &&
			       !is_denominator(events, &events->at[event])
		       ? NO_SKID
		       : 0;
}

int sampling_fit(const struct event_table *events, const struct group *members,
		 struct sampled_group *group)
{
	*group = (struct sampled_group){ .members = *members };
	for (size_t i = 0; i < members->n; i++)
		group->precisions[i] = wanted_precision(events, members->events[i]);

	int err = try_group(events, group);

	if (!err || !sampling_precision(group))
		return err;
	*group = (struct sampled_group){ .members = *members };
	err = try_group(events, group);
	/* One at a time, so that a refusal costs no other member its precision. */
	for (size_t i = 0; i < members->n && !err; i++) {
		group->precisions[i] = wanted_precision(events, members->events[i]);
		while (group->precisions[i] && try_group(events, group))
			group->precisions[i]--;
	}
	return err;
}

unsigned sampling_precision(const struct sampled_group *group)
{
	unsigned sum = 0;

	for (size_t i = 0; i < group->members.n; i++)
		sum += group->precisions[i];
	return sum;
}
