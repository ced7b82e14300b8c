#include "collector/os/counters.h"

#include <linux/perf_event.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "collector/pmu/sysfs.h"

struct counter {
	const char *name, *claim;
	unsigned config, flags;
};

static const struct counter software[] = {
	{ "page-faults", "faults", PERF_COUNT_SW_PAGE_FAULTS, 0 },
	{ "minor-faults", "faults", PERF_COUNT_SW_PAGE_FAULTS_MIN, 0 },
	{ "major-faults", NULL, PERF_COUNT_SW_PAGE_FAULTS_MAJ, 0 },
	{ "alignment-faults", NULL, PERF_COUNT_SW_ALIGNMENT_FAULTS, 0 },
	{ "emulation-faults", NULL, PERF_COUNT_SW_EMULATION_FAULTS, 0 },
	{ "context-switches", NULL, PERF_COUNT_SW_CONTEXT_SWITCHES, EVENT_NEEDS_KERNEL },
	{ "cpu-migrations", NULL, PERF_COUNT_SW_CPU_MIGRATIONS, EVENT_NEEDS_KERNEL },
};

/* Few, because the kernel takes tens of milliseconds to let go of each. */
static const struct counter tracepoints[] = {
	{ .name = "raw_syscalls:sys_enter", .claim = "syscalls" },
	{ .name = "exceptions:page_fault_user", .claim = "faults" },
	{ .name = "syscalls:sys_enter_futex" },
	{ .name = "syscalls:sys_enter_mmap" },
	{ .name = "syscalls:sys_enter_brk" },
	{ .name = "syscalls:sys_enter_sched_yield" },
	{ .name = "sched:sched_waking" },
	{ .name = "sched:sched_process_fork" },
	{ .name = "kmem:mm_page_alloc" },
	{ .name = "kmem:kmalloc" },
	{ .name = "tlb:tlb_flush" },
	{ .name = "block:block_bio_queue" },
};

/* In the order in which read_usage() gives them. */
static const struct counter usage[] = {
	{ .name = "rusage-minor-faults", .claim = "faults" },
	{ .name = "rusage-major-faults" },
	{ .name = "rusage-voluntary-switches" },
	{ .name = "rusage-involuntary-switches" },
	{ .name = "rusage-blocks-read" },
	{ .name = "rusage-blocks-written" },
	{ .name = "io-read-calls" },
	{ .name = "io-write-calls" },
	{ .name = "io-bytes-read" },
	{ .name = "io-bytes-written" },
};

enum {
	USAGE_COUNTS = G_N_ELEMENTS(usage),
};

static void add(struct event_table *events, const struct counter *counter, struct event event)
{
	event.name = g_strconcat("os:", counter->name, NULL);
	event.source = SOURCE_OS;
	event.flags |= counter->flags;
	event.claim = (char *)counter->claim;
	event.scale = 1;
	event.unit = "per second";
	event_table_add(events, &event);
	g_free(event.name);
}

static void add_tracepoint(struct event_table *events, const struct counter *counter)
{
	char *folder = g_strdelimit(g_strdup(counter->name), ":", '/');
	char *id = sysfs_read("kernel/tracing/events/%s/id", folder);

	if (id)
		add(events, counter,
		    (struct event){ .flags = EVENT_COUNTER | EVENT_NEEDS_KERNEL,
				    .type = PERF_TYPE_TRACEPOINT,
				    .config = g_ascii_strtoull(id, NULL, 10) });
	g_free(id);
	g_free(folder);
}

void os_counters_enumerate(struct event_table *events)
{
	for (size_t i = 0; i < G_N_ELEMENTS(software); i++)
		add(events, &software[i],
		    (struct event){ .flags = EVENT_COUNTER,
				    .type = PERF_TYPE_SOFTWARE,
				    .config = software[i].config });
	for (size_t i = 0; i < G_N_ELEMENTS(tracepoints); i++)
		add_tracepoint(events, &tracepoints[i]);
	for (size_t i = 0; i < USAGE_COUNTS; i++)
		add(events, &usage[i], (struct event){ 0 });
}

static double io_field(const char *text, const char *key)
{
	const char *line = text ? strstr(text, key) : NULL;

	return line ? g_ascii_strtod(line + strlen(key), NULL) : NAN;
}

static void read_usage(double *values)
{
	struct rusage used;
	char *io = NULL;

	g_file_get_contents("/proc/self/io", &io, NULL, NULL);
	getrusage(RUSAGE_SELF, &used);

	const double now[USAGE_COUNTS] = {
		(double)used.ru_minflt, (double)used.ru_majflt,	 (double)used.ru_nvcsw,
		(double)used.ru_nivcsw, (double)used.ru_inblock, (double)used.ru_oublock,
		io_field(io, "syscr:"), io_field(io, "syscw:"),	 io_field(io, "rchar:"),
		io_field(io, "wchar:"),
	};

	memcpy(values, now, sizeof(now));
	g_free(io);
}

void os_counters_count_usage(const struct event_table *events, void (*work)(void *), void *context,
			     double *counts)
{
	double idle[USAGE_COUNTS], before[USAGE_COUNTS], after[USAGE_COUNTS];

	/* Reading the counts adds to them; two readings in a row show by how much. */
	read_usage(idle);
	read_usage(before);
	work(context);
	read_usage(after);
	for (size_t i = 0; i < USAGE_COUNTS; i++) {
		char *name = g_strconcat("os:", usage[i].name, NULL);
		size_t event = event_table_find(events, name);
		double own = g_str_has_prefix(usage[i].name, "io-") ? before[i] - idle[i] : 0;
		double count = after[i] - before[i] - own;

		if (event != NONE)
			counts[event] = count < 0 ? 0 : count;
		g_free(name);
	}
}
