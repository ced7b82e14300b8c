#include "collector/pmu/group.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	/* A group counts as full once so many events in a row did not fit. */
	PACKING_PATIENCE = 6,
};

/* One thread's copy of a group. The first descriptor leads it. */
struct opened {
	size_t n;
	int fds[GROUP_MOST + 1]; /* as in a reading */
};

struct opened_list {
	ARRAY_FIELDS(struct opened);
};

static int open_next(const struct event *event, pid_t tid, struct opened *opened)
{
	int fd = counter_open_member(event, tid, opened->n ? opened->fds[0] : -1);

	if (fd < 0)
		return fd;
	opened->fds[opened->n++] = fd;
	return 0;
}

static int open_on_thread(const struct event_table *events, const struct group *group, pid_t tid,
			  struct opened *opened)
{
	struct event helper = { 0 };

	for (size_t i = 0; i < group->n; i++) {
		struct event needed = counter_helper(&events->at[group->events[i]]);

		if (needed.config && helper.config && needed.config != helper.config)
			return -EINVAL;
		if (needed.config)
			helper = needed;
	}

	int err = helper.config ? open_next(&helper, tid, opened) : 0;

	for (size_t i = 0; i < group->n && !err; i++)
		err = open_next(&events->at[group->events[i]], tid, opened);
	return err;
}

static void close_opened(struct opened *opened)
{
	while (opened->n)
		close(opened->fds[--opened->n]);
}

/* The folder has two links, and one for each thread. Listing it costs as much as a short run. */
static bool is_only_thread(void)
{
	struct stat tasks;

	return !stat("/proc/self/task", &tasks) && tasks.st_nlink == 3;
}

/* Inheritance covers only the threads that start later, so each present one gets its own copy. */
static int open_on_others(const struct event_table *events, const struct group *group,
			  struct opened_list *threads)
{
	GDir *tasks = g_dir_open("/proc/self/task", 0, NULL);
	pid_t self = gettid();
	int err = 0;

	for (const char *name; tasks && !err && (name = g_dir_read_name(tasks));) {
		pid_t tid = (pid_t)strtol(name, NULL, 10);

		if (tid == self)
			continue;
		err = open_on_thread(events, group, tid, ARRAY_ADD(*threads));
		if (err == -ESRCH) {
			close_opened(&threads->at[--threads->n]);
			err = 0;
		}
	}
	if (tasks)
		g_dir_close(tasks);
	return err;
}

static int read_sums(const struct opened_list *threads, const struct group *group, double *counts)
{
	uint64_t sums[GROUP_MOST] = { 0 }, enabled = 0, running = 0;

	ARRAY_EACH(thread, *threads) {
		struct group_reading reading;
		ssize_t size = read(thread->fds[0], &reading, sizeof(reading));

		if (size < 0)
			return -errno;
		if ((size_t)size < (3 + thread->n) * sizeof(uint64_t))
			return -EBUSY;
		enabled += reading.enabled;
		running += reading.running;
		for (size_t i = 0; i < group->n; i++)
			sums[i] += reading.counts[thread->n - group->n + i];
	}
	if (!running || running < enabled - enabled / 100)
		return -EBUSY;
	for (size_t i = 0; counts && i < group->n; i++)
		counts[group->events[i]] = (double)sums[i];
	return 0;
}

int group_count(const struct event_table *events, const struct group *group, void (*work)(void *),
		void *context, double *counts)
{
	struct opened_list threads = { 0 };
	int err = open_on_thread(events, group, 0, ARRAY_ADD(threads));

	if (!err && work && !(events->at[group->events[0]].flags & EVENT_UNCORE) &&
	    !is_only_thread())
		err = open_on_others(events, group, &threads);
	if (err)
		goto out;
	/* The caller's copy starts last and stops first, and so counts little but the work. */
	for (size_t i = threads.n; i--;)
		ioctl(threads.at[i].fds[0], PERF_EVENT_IOC_ENABLE, 0);
	if (work)
		work(context);
	ARRAY_EACH(thread, threads)
		ioctl(thread->fds[0], PERF_EVENT_IOC_DISABLE, 0);
	err = read_sums(&threads, group, counts);
out:
	ARRAY_EACH(thread, threads)
		close_opened(thread);
	ARRAY_FREE(threads);
	return err;
}

void group_count_or_split(const struct event_table *events, const struct group *group,
			  void (*work)(void *), void *context, double *counts)
{
	if (!group_count(events, group, work, context, counts))
		return;
	if (group->n == 1) {
		counts[group->events[0]] = NAN;
		return;
	}

	struct group halves[2] = { 0 };

	for (size_t i = 0; i < group->n; i++)
		halves[i % 2].events[halves[i % 2].n++] = group->events[i];
	group_count_or_split(events, &halves[0], work, context, counts);
	group_count_or_split(events, &halves[1], work, context, counts);
}

struct trial {
	const struct event_table *events;
	const struct group *group;
};

static int count_nothing(void *context)
{
	const struct trial *trial = context;

	return group_count(trial->events, trial->group, NULL, NULL, NULL);
}

int group_try(const struct event_table *events, const struct group *group)
{
	return counter_on_own_cores(&events->at[group->events[0]], count_nothing,
				    &(struct trial){ events, group });
}

size_t group_capacity(const struct event_table *events, size_t event)
{
	struct group group = { 0 };

	do
		group.events[group.n++] = event;
	while (!group_try(events, &group) && group.n < GROUP_MOST);
	return group.n - 1;
}

/* The kernel would accept a software event in a hardware group, but then not count it alike. */
static bool same_pmu(const struct event *a, const struct event *b)
{
	return a->source == b->source && !g_strcmp0(a->pmu, b->pmu);
}

bool group_try_add(const struct event_table *events, struct group *group, size_t event)
{
	for (size_t i = 0; i < group->n; i++)
		if (group->events[i] == event)
			return true;
	if (group->n == GROUP_MOST ||
	    (group->n && !same_pmu(&events->at[group->events[0]], &events->at[event])))
		return false;
	group->events[group->n++] = event;
	if (!group_try(events, group))
		return true;
	group->n--;
	return false;
}

void groups_pack(const struct event_table *events, struct group_list *groups)
{
	bool *placed = g_new0(bool, events->n + 1);

	for (size_t first = 0; first < events->n; first++) {
		struct group group = { 0 };
		unsigned misses = 0;

		if (placed[first] || !(events->at[first].flags & EVENT_COUNTER) ||
		    !group_try_add(events, &group, first))
			continue;
		for (size_t i = first + 1; i < events->n && misses < PACKING_PATIENCE; i++) {
			if (placed[i] || !(events->at[i].flags & EVENT_COUNTER))
				continue;
			placed[i] = group_try_add(events, &group, i);
			misses = placed[i] ? 0 : misses + 1;
		}
		*ARRAY_ADD(*groups) = group;
	}
	g_free(placed);
}
