#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "collector/diagnosis.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "collector/pmu/sysfs.h"

static int try_software(unsigned flags)
{
	return MIN(counter_open(&(struct event){ .source = SOURCE_OS,
						 .flags = flags,
						 .type = PERF_TYPE_SOFTWARE,
						 .config = PERF_COUNT_SW_CPU_CLOCK }),
		   0);
}

static int try_user_sampling(void)
{
	return try_software(0);
}

static int try_kernel_sampling(void)
{
	return try_software(EVENT_NEEDS_KERNEL);
}

static int try_hardware(void)
{
	struct event_table events = { 0 };
	int first = 0;

	pmu_enumerate(&events, false);
	for (size_t i = 0; i < events.n; i++) {
		int err = group_try(&events, &(struct group){ 1, { i } });

		first = err && first ? first : err;
		if (!err)
			break;
	}
	event_table_clear(&events);
	return first;
}

static int try_tracing(void)
{
	return ptrace(PTRACE_TRACEME, 0, NULL, NULL) ? -errno : 0;
}

static int in_child(int (*trial)(void))
{
	pid_t child = fork();
	int status;

	if (!child) {
		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
		_exit(-trial());
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		return -errno;
	return WIFEXITED(status) ? -WEXITSTATUS(status) : -EPERM;
}

static int kernel_setting(const char *name)
{
	g_autofree char *path = g_strconcat("/proc/sys/kernel/", name, NULL);
	g_autofree char *text = NULL;

	return g_file_get_contents(path, &text, NULL, NULL) ? (int)strtol(text, NULL, 10)
							    : SETTING_ABSENT;
}

static bool is_virtual(void)
{
	g_autofree char *info = NULL;
	g_autofree char *board = sysfs_read("firmware/devicetree/base/compatible");
	g_autofree char *product = sysfs_read("class/dmi/id/product_name");

	return (g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL) &&
		strstr(info, " hypervisor")) ||
	       (board && strstr(board, "virt")) || (product && strstr(product, "Virtual"));
}

void host_facts_gather(struct host_facts *facts)
{
	g_autofree char *tracepoint = sysfs_read("kernel/tracing/events/sched/sched_switch/id");
	const struct pmu_device *core = pmu_core();
	struct rlimit descriptors = { 0 };

	getrlimit(RLIMIT_NOFILE, &descriptors);
	*facts = (struct host_facts){
		.user_sampling_error = in_child(try_user_sampling),
		.kernel_sampling_error = in_child(try_kernel_sampling),
		.hardware_error = in_child(try_hardware),
		.tracing_error = in_child(try_tracing),
		.paranoid = kernel_setting("perf_event_paranoid"),
		.nmi_watchdog = kernel_setting("nmi_watchdog"),
		.ptrace_scope = kernel_setting("yama/ptrace_scope"),
		.seccomp = prctl(PR_GET_SECCOMP) > 0,
		.root = geteuid() == 0,
		.virtual_machine = is_virtual(),
		.tracepoints = tracepoint,
		.pmu = core ? core->name : NULL,
		.descriptor_limit = descriptors.rlim_max,
		.cpus = (unsigned)sysconf(_SC_NPROCESSORS_ONLN),
	};
}
