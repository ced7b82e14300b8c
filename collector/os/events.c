#include "collector/os/events.h"

#define THREAD_SECONDS "os:thread-seconds"
#define BLOCKED "os:blocked"
#define TRANSFER_CALLS "os:read-write-calls"

#define OF_THREAD_TIME(text)                                                                       \
	{                                                                                          \
		.name = (text), .denominator = THREAD_SECONDS, .scale = 100,                       \
		.unit = "% of thread time"                                                         \
	}
#define OF_CPU_TIME(text)                                                                          \
	{                                                                                          \
		.name = (text), .scale = 100, .unit = "% of CPU time"                              \
	}
#define RATE(text)                                                                                 \
	{                                                                                          \
		.name = (text), .scale = 1, .unit = "per CPU second"                               \
	}
#define THREAD_RATE(text)                                                                          \
	{                                                                                          \
		.name = (text), .denominator = THREAD_SECONDS, .scale = 1, .unit = "per second"    \
	}

static const struct event descriptors[OS_EVENTS] = {
	[OS_THREAD_SECONDS] = RATE(THREAD_SECONDS),
	[OS_BLOCKED] = OF_THREAD_TIME(BLOCKED),
	[OS_BLOCKED_LOCK] = OF_THREAD_TIME("os:blocked-on-lock"),
	[OS_BLOCKED_CONDITION] = OF_THREAD_TIME("os:blocked-on-condition"),
	[OS_BLOCKED_DISK] = OF_THREAD_TIME("os:blocked-on-disk"),
	[OS_BLOCKED_STREAM] = OF_THREAD_TIME("os:blocked-on-pipe-or-socket"),
	[OS_BLOCKED_POLL] = OF_THREAD_TIME("os:blocked-in-poll"),
	[OS_BLOCKED_SLEEP] = OF_THREAD_TIME("os:blocked-in-sleep"),
	[OS_BLOCKED_CHILD] = OF_THREAD_TIME("os:blocked-on-child"),
	[OS_BLOCKED_MEMORY] = OF_THREAD_TIME("os:blocked-on-memory"),
	[OS_KERNEL] = OF_CPU_TIME("os:kernel-time"),
	[OS_KERNEL_FAULTS] = { .name = "os:kernel-time-in-faults",
			       .flags = EVENT_NEEDS_KERNEL,
			       .scale = 100,
			       .unit = "% of CPU time" },
	[OS_CALLS] = OF_CPU_TIME("os:time-in-system-calls"),
	[OS_CALLS_TRANSFER] = OF_CPU_TIME("os:time-in-read-write"),
	[OS_CALLS_SYNC] = OF_CPU_TIME("os:time-in-sync"),
	[OS_CALLS_FUTEX] = OF_CPU_TIME("os:time-in-futex"),
	[OS_CALLS_YIELD] = OF_CPU_TIME("os:time-in-yield-or-sleep"),
	[OS_CALLS_MEMORY] = OF_CPU_TIME("os:time-in-mapping-calls"),
	[OS_CALLS_TASK] = OF_CPU_TIME("os:time-in-clone-or-exit"),
	[OS_BRIEF_TASKS] = OF_THREAD_TIME("os:time-in-brief-threads"),
	[OS_PEERS_IDLE] = { .name = "os:peers-idle", .scale = 100, .unit = "% of fellow workers" },
	[OS_PEERS_BUSY] = { .name = "os:peers-busy", .scale = 100, .unit = "% of fellow workers" },
	[OS_AHEAD_OF_PEERS] = { .name = "os:cpu-time-beyond-peers",
				.scale = 100,
				.unit = "% of the thread's CPU time" },
	[OS_RUNNABLE_PER_CPU] = { .name = "os:runnable-threads", .scale = 1, .unit = "per CPU" },
	[OS_MINOR_FAULTS] = RATE("os:minor-page-faults"),
	[OS_REFAULTS] = RATE("os:refaulted-pages"),
	[OS_MAJOR_FAULTS] = RATE("os:major-page-faults"),
	[OS_VOLUNTARY_SWITCHES] = THREAD_RATE("os:voluntary-switches"),
	[OS_INVOLUNTARY_SWITCHES] = THREAD_RATE("os:involuntary-switches"),
	[OS_QUEUED] = OF_CPU_TIME("os:run-queue-wait"),
	[OS_READ_CALLS] = RATE("os:read-calls"),
	[OS_WRITE_CALLS] = RATE("os:write-calls"),
	[OS_TRANSFER_CALLS] = RATE(TRANSFER_CALLS),
	[OS_TRANSFER_BYTES] = RATE("os:read-write-bytes"),
	[OS_DISK_BYTES] = RATE("os:disk-bytes"),
	[OS_THREADS_STARTED] = THREAD_RATE("os:threads-started"),
	[OS_PROCESSES_STARTED] = THREAD_RATE("os:processes-started"),
	[OS_WAKEUPS] = { .name = "os:wakeups",
			 .denominator = BLOCKED,
			 .scale = 1,
			 .unit = "per blocked second" },
	[OS_BYTES_PER_CALL] = { .name = "os:bytes-per-call",
				.denominator = TRANSFER_CALLS,
				.scale = 1,
				.unit = "bytes per read or write" },
};

void os_counts_init(struct os_counts *counts, const struct source_context *context)
{
	counts->tally = context->tally;
	for (size_t i = 0; i < OS_EVENTS; i++) {
		struct event event = descriptors[i];

		event.source = SOURCE_OS;
		if (i == OS_INVOLUNTARY_SWITCHES || i == OS_QUEUED || i == OS_RUNNABLE_PER_CPU)
			event.flags |= EVENT_AMBIENT;
		counts->index[i] = event_table_add(context->events, &event);
	}
}

void os_count(const struct os_counts *counts, size_t site, enum os_event event, double amount)
{
	if (amount > 0)
		tally_add(counts->tally, site, counts->index[event], amount);
}
