#include "collector/pmu/counter.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "collector/perf_open.h"
#include "collector/pmu/sysfs.h"
#include "collector/pmu/x86.h"

static bool is_generic(const struct event *event)
{
	return event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE;
}

static bool is_special(const struct pmu_device *device, const struct event *event,
		       enum pmu_special which)
{
	return device->special[which] && !is_generic(event) &&
	       (event->config & X86_CODE_AND_MASK) == device->special[which];
}

int counter_attr(const struct event *event, struct perf_event_attr *attr)
{
	const struct pmu_device *device = pmu_device_find(event->pmu);
	bool core = event->source == SOURCE_PMU && !(event->flags & EVENT_UNCORE);

	*attr = (struct perf_event_attr){
		.type = event->type,
		.config = event->config,
		.config1 = event->config1,
		.config2 = event->config2,
		.exclude_kernel = !(event->flags & (EVENT_UNCORE | EVENT_NEEDS_KERNEL)),
		.exclude_hv = core,
		.exclude_guest = core,
	};
	if (!device)
		return event->pmu ? -ENOENT : 0;
	if (!is_generic(event))
		attr->type = device->type;
	else if (pmu_core_count() > 1)
		attr->config |= (uint64_t)device->type << PERF_PMU_TYPE_SHIFT;
	attr->precise_ip = is_special(device, event, PMU_MEM_LOADS) ||
			   is_special(device, event, PMU_MEM_STORES);
	return 0;
}

static uint64_t helper_config(const struct event *event)
{
	const struct pmu_device *device = pmu_device_find(event->pmu);

	if (!device || is_generic(event))
		return 0;
	if (x86_is_metric(event->config))
		return device->special[PMU_SLOTS];
	return is_special(device, event, PMU_MEM_LOADS) ? device->special[PMU_MEM_LOADS_AUX] : 0;
}

struct event counter_helper(const struct event *event)
{
	return (struct event){ .source = SOURCE_PMU,
			       .pmu = event->pmu,
			       .type = event->type,
			       .config = helper_config(event) };
}

int counter_open_member(const struct event *event, pid_t tid, int leader)
{
	struct perf_event_attr attr;
	int err = counter_attr(event, &attr);

	if (err)
		return err;
	attr.disabled = leader < 0;
	attr.sample_period = attr.precise_ip ? LONG_PERIOD : 0;
	attr.read_format = GROUP_READ_FORMAT;
	if (event->flags & EVENT_UNCORE) {
		const struct pmu_device *device = pmu_device_find(event->pmu);

		return perf_open(&attr, -1, device ? device->first_cpu : 0, leader);
	}
	attr.inherit = 1;
	return perf_open(&attr, tid, -1, leader);
}

int counter_open(const struct event *event)
{
	return counter_open_member(event, 0, -1);
}

static bool opens_for_sampling(const struct event *event, bool precisely)
{
	struct perf_event_attr attr;

	if (counter_attr(event, &attr))
		return false;
	attr.disabled = 1;
	attr.sample_period = LONG_PERIOD;
	attr.sample_type = PERF_SAMPLE_IP;
	attr.precise_ip |= precisely;

	int fd = perf_open(&attr, 0, -1, -1);

	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

void counter_try_sampling(struct event *event, bool any_may_be_precise)
{
	const struct pmu_device *device = pmu_device_find(event->pmu);

	if (!device || device->kind != PMU_CORE)
		return;

	/* Arm's driver accepts any precision and gives none; it has no such file. */
	g_autofree char *most =
		sysfs_read("bus/event_source/devices/%s/caps/max_precise", device->name);
	bool raw = !is_generic(event);
	bool hopeful = event->flags & EVENT_PRECISE || (any_may_be_precise && raw);

	event->flags &= ~(unsigned)(EVENT_PRECISE | EVENT_UNSAMPLED);
	if ((raw && event->config & X86_ANY_THREAD) || helper_config(event) ||
	    !opens_for_sampling(event, false))
		event->flags |= EVENT_UNSAMPLED;
	else if (hopeful && most && strcmp(most, "0") != 0 && opens_for_sampling(event, true))
		event->flags |= EVENT_PRECISE;
}

int counter_on_own_cores(const struct event *event, int (*trial)(void *), void *context)
{
	const struct pmu_device *device = pmu_device_find(event->pmu);
	cpu_set_t allowed, own;
	/* On a hybrid CPU, a group runs only while the caller is on a core of its type. */
	bool move = device && device->kind == PMU_CORE && pmu_core_count() > 1 &&
		    !sched_getaffinity(0, sizeof(allowed), &allowed);

	if (move) {
		CPU_AND(&own, &allowed, &device->cpus);
		sched_setaffinity(0, sizeof(own), &own);
	}

	int err = trial(context);

	if (move)
		sched_setaffinity(0, sizeof(allowed), &allowed);
	return err;
}

const char *counter_refusal(int error)
{
	switch (-error) {
	case ENOENT:
	case ENODEV:
		return pmu_core() ? "this CPU lacks it" : "this machine exposes no PMU";
	case EACCES:
		return "perf_event_paranoid forbids it";
	case EPERM:
		return "a seccomp filter or a missing capability forbids it";
	case ENOSYS:
		return "the kernel or a seccomp filter hides perf_event_open";
	case EINVAL:
	case EOPNOTSUPP:
		return "the driver does not count it on its own";
	case ENXIO:
		return "it needs a register that the hypervisor hides";
	case EBUSY:
		return "every counter that can count it is taken";
	case EMFILE:
		return "too few file descriptors";
	default:
		return g_strerror(-error);
	}
}
