#include "collector/diagnosis.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "collector/pmu/group.h"

enum {
	SPARE_DESCRIPTORS = 64,
	TIMER_DESCRIPTORS_PER_CPU = 4,
	COUNTED_THREADS = 16, /* at most, at once */
	COUNTER_DESCRIPTORS_PER_THREAD = 73,
};

#define ALLOW_IN_SECCOMP                                                                           \
	"allow the call in the filter; with Docker, run with `--cap-add PERFMON --cap-add SYS_PTRACE`"

static struct check fine(const char *name)
{
	return (struct check){ .name = name };
}

static struct check limited(const char *name, const char *cause, const char *fix)
{
	return (struct check){ name, CHECK_LIMITED, cause, NULL, fix };
}

static struct check blocked(const char *name, const char *cause, const char *fix)
{
	return (struct check){ name, CHECK_BLOCKED, cause, NULL, fix };
}

static void check_refused_sampling(const struct host_facts *facts, struct check_list *checks)
{
	int err = facts->user_sampling_error;

	/* Debian's level 3 gives EACCES; a filter is asked first, and usually gives another errno.
	 */
	if (err == -EACCES && facts->paranoid > 2 && !(facts->root && facts->seccomp))
		check_add(checks,
			  blocked("perf", "paranoid",
				  "`sudo sysctl kernel.perf_event_paranoid=2`, or 1 to see the "
				  "kernel too"),
			  "perf_event_paranoid is %d, and sampling needs 2 or less",
			  facts->paranoid);
	else if (err == -EMFILE)
		check_add(checks, blocked("perf", "descriptors", "raise `ulimit -n`"),
			  "no file descriptor is left for perf_event_open");
	else if (facts->paranoid == SETTING_ABSENT && err == -ENOSYS)
		check_add(checks,
			  blocked("perf", "no-perf", "use a kernel built with CONFIG_PERF_EVENTS"),
			  "this kernel has no perf_event_open");
	else if (facts->seccomp)
		check_add(checks, blocked("perf", "seccomp", ALLOW_IN_SECCOMP),
			  "a seccomp filter denies perf_event_open");
	else
		check_add(checks,
			  blocked("perf", "refused", "look for a SELinux or AppArmor denial"),
			  "perf_event_open fails: %s", g_strerror(-err));
}

static void check_sampling(const struct host_facts *facts, struct check_list *checks)
{
	if (facts->user_sampling_error)
		check_refused_sampling(facts, checks);
	else if (!facts->kernel_sampling_error)
		check_add(checks, fine("perf"), "user and kernel mode can be sampled");
	else if (facts->paranoid > 1)
		check_add(
			checks,
			limited("perf", "paranoid", "`sudo sysctl kernel.perf_event_paranoid=1`"),
			"only user mode can be sampled: perf_event_paranoid is %d, and the kernel "
			"needs 1 or less",
			facts->paranoid);
	else
		check_add(checks, limited("perf", "refused", NULL),
			  "only user mode can be sampled: %s",
			  g_strerror(-facts->kernel_sampling_error));
}

static void check_counters(const struct host_facts *facts, struct check_list *checks)
{
	if (!facts->hardware_error)
		check_add(checks, fine("pmu"), "hardware events can be counted");
	else if (!facts->pmu && facts->virtual_machine)
		check_add(
			checks,
			blocked("pmu", "no-pmu",
				"none is needed, as the os and probe sources work without; for "
				"hardware events, enable the hypervisor's virtual PMU or use bare "
				"metal"),
			"there is no PMU in this virtual machine");
	else if (!facts->pmu)
		check_add(checks,
			  blocked("pmu", "no-pmu",
				  "in a virtual machine, enable the virtual PMU; else try a newer "
				  "kernel"),
			  "the kernel has found no PMU");
	else if (facts->user_sampling_error)
		check_add(checks, blocked("pmu", "perf", "see the check named perf"),
			  "the PMU %s is there, but perf_event_open is denied", facts->pmu);
	else
		check_add(checks, blocked("pmu", "refused", "see `advise events --all`"),
			  "the PMU %s counts nothing: %s", facts->pmu,
			  counter_refusal(facts->hardware_error));
}

static void check_watchdog(const struct host_facts *facts, struct check_list *checks)
{
	if (facts->pmu && facts->nmi_watchdog > 0)
		check_add(
			checks,
			limited("watchdog", "nmi-watchdog", "`sudo sysctl kernel.nmi_watchdog=0`"),
			"the NMI watchdog holds one counter, so groups are smaller");
	else
		check_add(checks, fine("watchdog"), "the NMI watchdog holds no counter");
}

static void check_tracing(const struct host_facts *facts, struct check_list *checks)
{
	static const char relax[] = "`sudo sysctl kernel.yama.ptrace_scope=0`";

	if (facts->tracing_error && facts->ptrace_scope >= 2)
		check_add(checks,
			  blocked("ptrace", "yama",
				  facts->ptrace_scope > 2 ? "boot with a lower scope; 3 is final"
							  : relax),
			  "Yama's ptrace_scope is %d, and the probe needs 1 or less to read a "
			  "program's memory",
			  facts->ptrace_scope);
	else if (facts->tracing_error && facts->seccomp)
		check_add(checks, blocked("ptrace", "seccomp", ALLOW_IN_SECCOMP),
			  "a seccomp filter denies ptrace");
	else if (facts->tracing_error)
		check_add(checks, blocked("ptrace", "refused", "run advise outside any debugger"),
			  "ptrace fails: %s", g_strerror(-facts->tracing_error));
	else if (facts->ptrace_scope == 1 && !facts->root)
		check_add(checks, limited("ptrace", "yama", relax),
			  "Yama's ptrace_scope is 1: the probe reads programs that advise starts, "
			  "and needs 0 for -p");
	else
		check_add(checks, fine("ptrace"), "a program's memory can be read");
}

static void check_tracepoints(const struct host_facts *facts, struct check_list *checks)
{
	if (facts->tracepoints && !facts->kernel_sampling_error)
		check_add(checks, fine("tracepoints"), "they can be counted");
	else
		check_add(checks,
			  limited("tracepoints", "no-tracefs",
				  "only `rank` and `audit` use them; collect as root, after `mount "
				  "-t tracefs none /sys/kernel/tracing`"),
			  "tracefs is not mounted, or not open to this user");
}

static void check_descriptors(const struct host_facts *facts, struct check_list *checks)
{
	uint64_t needed = SPARE_DESCRIPTORS + (uint64_t)facts->cpus * TIMER_DESCRIPTORS_PER_CPU +
			  (facts->pmu ? COUNTED_THREADS * COUNTER_DESCRIPTORS_PER_THREAD : 0);

	check_add(
		checks,
		facts->descriptor_limit >= needed
			? fine("descriptors")
			: limited("descriptors", "descriptors",
				  "raise the hard limit: `ulimit -Hn`, or LimitNOFILE= in a service"),
		"up to %" PRIu64 " file descriptors are needed, and %" PRIu64 " allowed", needed,
		facts->descriptor_limit);
}

void diagnose(const struct host_facts *facts, struct check_list *checks)
{
	check_sampling(facts, checks);
	check_counters(facts, checks);
	check_watchdog(facts, checks);
	check_tracing(facts, checks);
	check_tracepoints(facts, checks);
	check_descriptors(facts, checks);
}

enum access host_facts_access(const struct host_facts *facts)
{
	if (facts->user_sampling_error)
		return ACCESS_TIMER;
	return facts->kernel_sampling_error ? ACCESS_USER : ACCESS_KERNEL;
}

static size_t counters_that_ran(const struct recording *recording)
{
	size_t n = 0;

	for (size_t i = 0; i < recording->events.n; i++) {
		bool ran = false;

		ARRAY_EACH(region, recording->regions)
			ran |= !isnan(region->counts[i]);
		n += ran && recording->events.at[i].source == SOURCE_PMU;
	}
	return n;
}

void diagnose_run(const struct host_facts *facts, const struct recording *recording,
		  struct check_list *checks)
{
	const char *level = access_name(recording->access);
	enum access permitted = host_facts_access(facts);
	size_t counters = counters_that_ran(recording);
	double samples = 0;

	ARRAY_EACH(region, recording->regions)
		samples += region->running > 0 ? region->samples : 0;
	if (samples <= 0)
		check_add(checks, blocked("run", "no-samples", NULL),
			  "a trial run gave no samples at level %s", level);
	else if (recording->access < permitted)
		check_add(checks, limited("run", "lower-level", NULL),
			  "a trial run was sampled at level %s, though level %s is permitted",
			  level, access_name(permitted));
	else if (counters)
		check_add(checks, fine("run"),
			  "a trial run was sampled at level %s, with %zu of the model's counters",
			  level, counters);
	else
		check_add(checks, fine("run"), "a trial run was sampled at level %s", level);
	if (recording->why_unsampled)
		check_add(checks, limited("run-note", "unsampled", NULL), "%s",
			  recording->why_unsampled);
	ARRAY_EACH(note, recording->notes)
		if (g_strcmp0(*note, recording->why_unsampled))
			check_add(checks, limited("run-note", "note", NULL), "%s", *note);
}
