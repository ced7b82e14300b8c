/* The system calls of the simulated PMU, and counting in the calling thread. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/sysfs_files.h"
#include "tests/simulator/internal.h"

enum {
	/* No real descriptor has such a number. */
	FIRST_FAKE_FD = 1 << 30,
};

struct counter_list counters;

static struct counter *counter_of(int fd)
{
	size_t index = (size_t)fd - FIRST_FAKE_FD;

	return index < counters.n && counters.at[index].fd == fd ? &counters.at[index] : NULL;
}

static int fail(int error)
{
	errno = error;
	return -1;
}

size_t group_size(size_t leader)
{
	size_t n = 0;

	ARRAY_EACH(counter, counters)
		n += counter->fd >= 0 && counter->leader == leader;
	return n;
}

static bool is_offline(int cpu)
{
	if (cpu < 0 || !simulator.config.online)
		return false;

	g_autofree char *list = sysfs_read("devices/system/cpu/online");
	cpu_set_t online = { 0 };

	sysfs_add_cpus(&online, list);
	return !CPU_ISSET(cpu, &online);
}

int __wrap_perf_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
	if (is_offline(cpu))
		return -ENODEV;
	if (attr->type == PERF_TYPE_SOFTWARE || attr->type == PERF_TYPE_TRACEPOINT)
		return __real_perf_open(attr, pid, cpu, group_fd);

	const struct counter *leader = counter_of(group_fd);
	struct counter counter = {
		.fd = FIRST_FAKE_FD + (int)counters.n,
		.leader = leader ? (size_t)(leader - counters.at) : counters.n,
		.attr = *attr,
		.tid = pid,
		.cpu = cpu,
		.enabled = !attr->disabled,
		.clocked = pid > 0 && attr->sample_type & PERF_SAMPLE_IDENTIFIER,
		.period = attr->freq ? 1 : (double)attr->sample_period,
		.output = counters.n,
	};

	int err = group_fd >= 0 && !leader ? -EINVAL : rules_admit(&counter);

	if (!err && counter.clocked) {
		/* Nothing else is simulated. */
		g_assert(cpu < 0 && !attr->inherit);
		g_assert(attr->sample_type ==
			 (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_ADDR));
		err = rings_attach(pid);
	}
	if (err)
		return err;
	*ARRAY_ADD(counters) = counter;
	return counter.fd;
}

void driver_count(const struct activity *activity, const double *operations)
{
	ARRAY_EACH(counter, counters) {
		if (counter->fd < 0 || counter->tid || !counters.at[counter->leader].enabled ||
		    !rules_fit(&counter->leader, 1))
			continue;
		counter->count += rules_count(counter, activity, operations);
	}
}

static void switch_counter(struct counter *counter, bool enabled)
{
	counter->enabled = enabled;
	if (enabled && !counter->clocked) { /* only their ratio matters */
		counter->seconds_enabled += 1e-3;
		counter->seconds_running += rules_fit(&counter->leader, 1) ? 1e-3 : 0;
	}
}

static int set_output(struct counter *counter, const struct counter *holder)
{
	if (!holder || !holder->ring || counter->ring || holder->tid != counter->tid)
		return fail(EINVAL);
	counter->output = (size_t)(holder - counters.at);
	return 0;
}

/* What was counted towards the next sample is forgotten. */
static int set_period(struct counter *counter, uint64_t period)
{
	if (!period || !counter->period)
		return fail(EINVAL);
	counter->period = (double)period;
	counter->pending = 0;
	return 0;
}

WRAPPED(int, ioctl, int fd, unsigned long request, ...);
int __wrap_ioctl(int fd, unsigned long request, ...)
{
	struct counter *counter = counter_of(fd);
	va_list arguments;

	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);

	if (!counter)
		return __real_ioctl(fd, request, argument);
	if (counter->clocked)
		rings_catch_up(counter->tid, request == PERF_EVENT_IOC_ENABLE ||
						     request == PERF_EVENT_IOC_DISABLE);
	switch (request) {
	case PERF_EVENT_IOC_ENABLE:
	case PERF_EVENT_IOC_DISABLE:
		switch_counter(counter, request == PERF_EVENT_IOC_ENABLE);
		return 0;
	case PERF_EVENT_IOC_ID:
		*(uint64_t *)argument = (uint64_t)fd;
		return 0;
	case PERF_EVENT_IOC_SET_OUTPUT:
		return set_output(counter, counter_of((int)(intptr_t)argument));
	case PERF_EVENT_IOC_PERIOD:
		return set_period(counter, *(const uint64_t *)argument);
	default:
		return fail(ENOTTY);
	}
}

WRAPPED(ssize_t, read, int fd, void *buffer, size_t size);
ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	const struct counter *counter = counter_of(fd);

	if (!counter)
		return __real_read(fd, buffer, size);
	if (counter->clocked)
		rings_catch_up(counter->tid, false);

	uint64_t words[64] = { (uint64_t)llround(counter->count),
			       (uint64_t)(counter->seconds_enabled * 1e9),
			       (uint64_t)(counter->seconds_running * 1e9) };
	size_t n = 3;

	if (counter->attr.read_format & PERF_FORMAT_GROUP) {
		words[0] = group_size(counter->leader);
		ARRAY_EACH(member, counters)
			if (member->fd >= 0 && member->leader == counter->leader)
				words[n++] = (uint64_t)llround(member->count);
	}
	if (size < n * sizeof(*words))
		return fail(ENOSPC);
	memcpy(buffer, words, n * sizeof(*words));
	return (ssize_t)(n * sizeof(*words));
}

WRAPPED(int, close, int fd);
int __wrap_close(int fd)
{
	struct counter *counter = counter_of(fd);

	if (!counter)
		return __real_close(fd);
	counter->fd = -1;
	counter->ring = NULL;
	if (counter->clocked)
		rings_detach(counter->tid);
	while (counters.n && counters.at[counters.n - 1].fd < 0)
		counters.n--;
	return 0;
}

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	struct counter *counter = counter_of(fd);
	size_t data_size = size - (size_t)getpagesize();

	if (!counter)
		return __real_mmap(address, size, protection, flags, fd, offset);
	if (counter->attr.inherit || data_size & (data_size - 1)) {
		errno = EINVAL;
		return MAP_FAILED;
	}
	return counter->ring = ring_new(data_size);
}
