#include "collector/capture/perf_sampler.h"

#include <errno.h>
#include <math.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/perf_records.h"
#include "collector/capture/thread_clocks.h"
#include "collector/perf_open.h"

#define USUAL_RING (512 << 10)
#define ALL_RINGS (4 << 20)
/* With so many threads for each CPU, the reader waits too long for one to end a glimpse in time. */
#define CROWD 8
/* A new thread copies each inherited event, which takes over a microsecond. */
#define MOST_INHERITED 64
#define MOST_DESCRIPTORS 4096

int perf_sampler_check(enum access access)
{
	struct perf_event_attr attr = clock_attr(1, access);
	int fd = perf_open(&attr, 0, -1, -1);

	if (fd < 0)
		return fd;
	close(fd);
	return 0;
}

static int open_clock(struct perf_sampler *perf, const struct perf_event_attr *attr, size_t step,
		      pid_t tid, const struct ring *ring)
{
	int fd = perf_open(attr, tid, ring->cpu, -1);
	uint64_t id = 0;

	if (fd < 0)
		return fd;
	*ARRAY_ADD(perf->descriptors) = (struct descriptor){ fd, step };
	if (ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, ring->fd) || ioctl(fd, PERF_EVENT_IOC_ID, &id) ||
	    (!step && !perf->target.held && ioctl(fd, PERF_EVENT_IOC_ENABLE, 0)))
		return -errno;
	map_put(&perf->by_id, id, perf->descriptors.n - 1);
	return 0;
}

/* Opens a clock on every listed thread and every CPU. Only that of the first step starts. */
static int open_everywhere(struct perf_sampler *perf, struct perf_event_attr *attr, size_t step)
{
	const GPtrArray *threads = perf->target.table->threads;
	size_t first = perf->descriptors.n;

	attr->inherit = 1;
	attr->enable_on_exec = !step && perf->target.held;
	for (size_t i = 0; i < threads->len; i++) {
		pid_t tid = ((const struct thread *)threads->pdata[i])->public.tid;

		ARRAY_EACH(ring, perf->rings) {
			int err = open_clock(perf, attr, step, tid, &ring->ring);

			if (err && err != -ESRCH) /* the thread may have ended */
				return err;
		}
	}
	return perf->descriptors.n > first ? 0 : -ESRCH;
}

static void switch_fine_clocks(const struct perf_sampler *perf, unsigned long request)
{
	ARRAY_EACH(descriptor, perf->descriptors)
		if (descriptor->step == FINE_CLOCK)
			ioctl(descriptor->fd, request, 0);
}

static bool is_crowded(const struct perf_sampler *perf)
{
	const GPtrArray *threads = perf->target.table->threads;
	size_t runnable = 0;

	for (size_t i = 0; i < threads->len; i++)
		runnable += !((const struct thread *)threads->pdata[i])->public.waiting;
	return perf->target.pace.n_steps > 1 && runnable > CROWD * perf->rings.n;
}

static void drain(struct sampler *sampler)
{
	struct perf_sampler *perf = (struct perf_sampler *)sampler;
	struct glimpses *glimpses = &perf->glimpses;
	double period = perf->target.pace.periods[perf->step];

	/* What a glimpse's samples stand for is known only once it is over. */
	if (glimpses->open) {
		sampler->due = glimpses->due;
		if (clock_seconds() < glimpses->due && !perf->stopped)
			return;
		switch_fine_clocks(perf, PERF_EVENT_IOC_DISABLE);
		glimpses_close(glimpses, period, clock_seconds());
	}
	ARRAY_EACH(ring, perf->rings)
		clock_reader_add(&perf->reader, ring);
	clock_reader_run(&perf->reader);
	if (glimpses->recent_starts > 0 && is_crowded(perf))
		glimpses->recent_starts = 0;
	if (!perf->stopped && glimpses_plan(glimpses, period, clock_seconds())) {
		switch_fine_clocks(perf, PERF_EVENT_IOC_ENABLE);
		glimpses_open(glimpses, clock_seconds());
	}
	sampler->due = glimpses->needed ? glimpses->due : INFINITY;
	if (period < PACE_FULL_PERIOD && !glimpses->open)
		sampler->due =
			fmin(sampler->due, polling_due(&perf->polling, period, clock_seconds()));
}

static bool lacks_a_cpu(const struct sampler *sampler)
{
	return online_has_grown(&((const struct perf_sampler *)sampler)->online);
}

static bool is_losing(struct sampler *sampler)
{
	ARRAY_EACH(ring, ((struct perf_sampler *)sampler)->rings)
		if (clock_ring_is_full(ring))
			return true;
	return lacks_a_cpu(sampler);
}

/* A new period would not reach the copies that threads have inherited, but starting and closing
 * do. So each step has its own clocks. */
static void slow_down(struct sampler *sampler, size_t step)
{
	struct perf_sampler *perf = (struct perf_sampler *)sampler;

	step = MIN(step, perf->target.pace.n_steps - 1);
	if (step <= perf->step)
		return;
	perf->step = step;
	ARRAY_EACH(descriptor, perf->descriptors)
		if (descriptor->step == step)
			ioctl(descriptor->fd, PERF_EVENT_IOC_ENABLE, 0);
	ARRAY_EACH(descriptor, perf->descriptors) {
		if (descriptor->step < step && descriptor->fd >= 0) {
			close(descriptor->fd);
			descriptor->fd = -1;
		}
	}
}

static void stop(struct sampler *sampler)
{
	struct perf_sampler *perf = (struct perf_sampler *)sampler;

	perf->stopped = true;
	ARRAY_EACH(descriptor, perf->descriptors)
		if (descriptor->fd >= 0)
			ioctl(descriptor->fd, PERF_EVENT_IOC_DISABLE, 0);
}

static void free_sampler(struct sampler *sampler)
{
	struct perf_sampler *perf = (struct perf_sampler *)sampler;

	ARRAY_EACH(descriptor, perf->descriptors)
		if (descriptor->fd >= 0)
			close(descriptor->fd);
	for (size_t i = 0; i < MIN(perf->n_anchors, ANCHORS); i++)
		close(perf->anchors[i]);
	ARRAY_EACH(ring, perf->rings)
		ring_close(&ring->ring);
	online_close(&perf->online);
	ARRAY_FREE(perf->reader.unread);
	ARRAY_FREE(perf->descriptors);
	ARRAY_FREE(perf->rings);
	ARRAY_FREE(perf->polling.next_full);
	ARRAY_FREE(sampler->ready);
	map_clear(&perf->by_id);
	g_free(perf);
}

/* Among many busy threads the reader seldom gets a CPU, and the rings must last until it does. An
 * ordinary user may lock 516 KiB for each CPU, and then what `ulimit -l` allows; some of that is
 * left for hardware counters. */
static size_t ring_size(size_t cpus)
{
	struct rlimit locked = { 0 };
	size_t size = ALL_RINGS / 2;

	getrlimit(RLIMIT_MEMLOCK, &locked);
	if (!geteuid())
		locked.rlim_cur = RLIM_INFINITY;
	while (size > USUAL_RING && size * cpus > MIN(ALL_RINGS, locked.rlim_cur / 2))
		size /= 2;
	return locked.rlim_cur / 2 < USUAL_RING ? USUAL_RING / 2 : size;
}

static int open_rings(struct perf_sampler *perf)
{
	size_t size = ring_size((size_t)CPU_COUNT(&perf->online.cpus));

	for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
		struct ring ring;

		if (!CPU_ISSET(cpu, &perf->online.cpus))
			continue;

		int err = ring_open(&ring, cpu, size);

		if (err)
			return err;
		ARRAY_ADD(perf->rings)->ring = ring;
		*ARRAY_ADD(perf->base.ready) = (struct pollfd){ .fd = ring.fd, .events = POLLIN };
	}
	return 0;
}

static int open_fine_clock(struct perf_sampler *perf)
{
	struct perf_event_attr attr = clock_attr(GLIMPSE_PERIOD, perf->access);

	attr.task = attr.mmap = attr.comm = attr.comm_exec = 0;
	return open_everywhere(perf, &attr, FINE_CLOCK);
}

/* Returns -E2BIG if there would be too many. */
static int open_clocks(struct perf_sampler *perf)
{
	struct pace *pace = &perf->target.pace;

	if (!online_open(&perf->online))
		return -E2BIG;

	size_t cpus = (size_t)CPU_COUNT(&perf->online.cpus), clocks = pace->n_steps + 1;
	size_t threads = perf->target.table->threads->len;
	/* A process with many threads gets the middle pace alone. */
	bool crowded = threads * cpus * clocks > MOST_DESCRIPTORS;

	if (cpus * clocks > MOST_INHERITED || threads * cpus > MOST_DESCRIPTORS)
		return -E2BIG;

	int err = open_rings(perf);

	perf->glimpses.least_starts = 2 * cpus + 4;
	if (crowded)
		*pace = (struct pace){
			1, { pace->n_steps > 1 ? PACE_FULL_PERIOD : pace->periods[0] }
		};
	for (size_t step = 0; step < pace->n_steps && !err; step++) {
		struct perf_event_attr attr = clock_attr(pace->periods[step], perf->access);

		attr.wakeup_events = pace->periods[step] >= PACE_FULL_PERIOD; /* see polling.h */
		err = open_everywhere(perf, &attr, step);
	}
	return err || crowded ? err : open_fine_clock(perf);
}

int perf_sampler_new(struct sampler **out, const struct sampler_target *target, enum access access)
{
	struct perf_sampler *perf = g_new0(struct perf_sampler, 1);

	perf->base = (struct sampler){ .sees_threads = true,
				       .is_inherited = true,
				       .drain = drain,
				       .is_losing = is_losing,
				       .lacks_a_cpu = lacks_a_cpu,
				       .slow_down = slow_down,
				       .stop = stop,
				       .free = free_sampler };
	perf->target = *target;
	perf->access = access;
	perf->reader.table = target->table;
	perf->reader.take = perf_take_record;
	perf->reader.owner = perf;

	int err = open_clocks(perf);

	if (err)
		free_sampler(&perf->base);
	else
		*out = &perf->base;
	/* Clocks for each thread need fewer descriptors, and can do with less locked memory. */
	if (err == -E2BIG || err == -EMFILE || err == -ENOMEM)
		return thread_clocks_new(out, target, access);
	return err;
}
