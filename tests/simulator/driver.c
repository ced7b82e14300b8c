/* The system calls of the simulated PMU, and counting in the calling thread. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/simulator/internal.h"

enum {
	/* A counter that needs no real event gets a number that no real descriptor has. */
	FIRST_FAKE_FD = 1 << 30,
};

struct counter_list counters;

static struct counter *counter_of(int fd)
{
	ARRAY_EACH(counter, counters)
		if (fd >= 0 && counter->fd == fd)
			return counter;
	return NULL;
}

size_t group_size(size_t leader)
{
	size_t n = 0;

	ARRAY_EACH(counter, counters)
		n += counter->fd >= 0 && counter->leader == leader;
	return n;
}

int __wrap_perf_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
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
	};

	int err = group_fd >= 0 && !leader ? -EINVAL : rules_admit(&counter);

	if (err)
		return err;
	if (cpu >= 0)
		counter.fd = rings_open(&counter);
	if (counter.fd >= 0)
		*ARRAY_ADD(counters) = counter;
	return counter.fd;
}

void driver_count(const struct activity *activity, const double *operations)
{
	ARRAY_EACH(counter, counters) {
		if (counter->fd < FIRST_FAKE_FD || counter->tid ||
		    !counters.at[counter->leader].enabled || !rules_fit(&counter->leader, 1))
			continue;

		double count = rules_count(counter, activity, operations);

		counter->count += count;
	}
}

WRAPPED(int, ioctl, int fd, unsigned long request, ...);
int __wrap_ioctl(int fd, unsigned long request, ...)
{
	struct counter *counter = counter_of(fd);
	va_list arguments;

	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);

	if (!counter || fd < FIRST_FAKE_FD)
		return __real_ioctl(fd, request, argument);
	counter->enabled = request == PERF_EVENT_IOC_ENABLE;
	if (counter->enabled) { /* only their ratio matters */
		counter->seconds_enabled += 1e-3;
		counter->seconds_running += rules_fit(&counter->leader, 1) ? 1e-3 : 0;
	}
	return 0;
}

static double seconds_enabled(const struct counter *counter)
{
	double seconds = counter->cpu < 0 ? counter->seconds_enabled : 0;

	ARRAY_EACH(other, counters)
		if (other->fd >= 0 && other->ticks && other->tid == counter->tid)
			seconds += other->seconds_enabled;
	return seconds;
}

WRAPPED(ssize_t, read, int fd, void *buffer, size_t size);
ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	const struct counter *counter = counter_of(fd);

	if (!counter)
		return __real_read(fd, buffer, size);

	uint64_t words[64] = { (uint64_t)llround(counter->count),
			       (uint64_t)(seconds_enabled(counter) * 1e9),
			       (uint64_t)(counter->seconds_running * 1e9) };
	size_t n = 3;

	if (counter->attr.read_format & PERF_FORMAT_GROUP) {
		words[0] = group_size(counter->leader);
		ARRAY_EACH(member, counters)
			if (member->fd >= 0 && member->leader == counter->leader)
				words[n++] = (uint64_t)llround(member->count);
	}
	if (size < n * sizeof(*words)) {
		errno = ENOSPC;
		return -1;
	}
	memcpy(buffer, words, n * sizeof(*words));
	return (ssize_t)(n * sizeof(*words));
}

WRAPPED(int, close, int fd);
int __wrap_close(int fd)
{
	struct counter *counter = counter_of(fd);

	if (counter)
		counter->fd = -1;
	while (counters.n && counters.at[counters.n - 1].fd < 0)
		counters.n--;
	rings_release(fd);
	return fd >= FIRST_FAKE_FD ? 0 : __real_close(fd);
}

static bool is_perf_descriptor(int fd)
{
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
	g_autofree char *target = g_file_read_link(path, NULL);

	return !g_strcmp0(target, "anon_inode:[perf_event]");
}

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	struct counter *counter = counter_of(fd);

	if (counter)
		return counter->ring = ring_new(size - (size_t)getpagesize());

	void *real = __real_mmap(address, size, protection, flags, fd, offset);

	return real != MAP_FAILED && fd >= 0 && is_perf_descriptor(fd)
		       ? rings_shadow(fd, real, size)
		       : real;
}
