#include "collector/os/events.h"

#define THREAD_SECONDS "os:thread-seconds"
#define BLOCKED "os:blocked"
#define TRANSFER_CALLS "os:read-write-calls"

#define OF_THREAD_TIME(text, words)                                                                \
	{                                                                                          \
		.name = (text), .description = (words), .denominator = THREAD_SECONDS,             \
		.scale = 100, .unit = "% of thread time"                                           \
	}
#define OF_CPU_TIME(text, words)                                                                   \
	{                                                                                          \
		.name = (text), .description = (words), .scale = 100, .unit = "% of CPU time"      \
	}
#define RATE(text, words)                                                                          \
	{                                                                                          \
		.name = (text), .description = (words), .scale = 1, .unit = "per CPU second"       \
	}
#define THREAD_RATE(text, words)                                                                   \
	{                                                                                          \
		.name = (text), .description = (words), .denominator = THREAD_SECONDS, .scale = 1, \
		.unit = "per second"                                                               \
	}

static const struct event descriptors[OS_EVENTS] = {
	[OS_THREAD_SECONDS] = RATE(THREAD_SECONDS, "time of threads, running or waiting"),
	[OS_BLOCKED] = OF_THREAD_TIME(BLOCKED, "time spent waiting"),
	[OS_BLOCKED_LOCK] = OF_THREAD_TIME("os:blocked-on-lock", "time waiting for a lock"),
	[OS_BLOCKED_CONDITION] = OF_THREAD_TIME("os:blocked-on-condition",
						"time waiting for another thread's signal"),
	[OS_BLOCKED_DISK] = OF_THREAD_TIME("os:blocked-on-disk", "time waiting for the disk"),
	[OS_BLOCKED_STREAM] =
		OF_THREAD_TIME("os:blocked-on-pipe-or-socket", "time waiting on a pipe or socket"),
	[OS_BLOCKED_POLL] = OF_THREAD_TIME("os:blocked-in-poll", "time waiting for events"),
	[OS_BLOCKED_SLEEP] = OF_THREAD_TIME("os:blocked-in-sleep", "time asleep"),
	[OS_BLOCKED_CHILD] =
		OF_THREAD_TIME("os:blocked-on-child", "time waiting for a child process"),
	[OS_BLOCKED_MEMORY] =
		OF_THREAD_TIME("os:blocked-on-memory", "time waiting for memory to be mapped"),
	[OS_KERNEL] = OF_CPU_TIME("os:kernel-time", "time in the kernel"),
	[OS_KERNEL_FAULTS] = { .name = "os:kernel-time-in-faults",
			       .description = "kernel time on page faults",
			       .flags = EVENT_NEEDS_KERNEL,
			       .scale = 100,
			       .unit = "% of CPU time" },
	[OS_CALLS] = OF_CPU_TIME("os:time-in-system-calls", "time in system calls"),
	[OS_CALLS_TRANSFER] = OF_CPU_TIME("os:time-in-read-write", "time in read and write calls"),
	[OS_CALLS_SYNC] = OF_CPU_TIME("os:time-in-sync", "time flushing files to disk"),
	[OS_CALLS_FUTEX] =
		OF_CPU_TIME("os:time-in-futex", "time putting threads to sleep and waking them"),
	[OS_CALLS_YIELD] =
		OF_CPU_TIME("os:time-in-yield-or-sleep", "time in calls that yield or sleep"),
	[OS_CALLS_MEMORY] =
		OF_CPU_TIME("os:time-in-mapping-calls", "time mapping and unmapping memory"),
	[OS_CALLS_TASK] = OF_CPU_TIME("os:time-in-clone-or-exit",
				      "time starting and ending threads or processes"),
	[OS_CALLS_BRIEF] =
		OF_CPU_TIME("os:time-in-brief-calls", "time in system calls that do little each"),
	[OS_CALLS_BULK] =
		OF_CPU_TIME("os:time-in-bulk-transfers", "time in large reads and writes"),
	[OS_FAULTING] = OF_CPU_TIME("os:time-in-page-faults", "time on page faults"),
	[OS_BRIEF_TASKS] =
		OF_THREAD_TIME("os:time-in-brief-threads", "time in short-lived threads"),
	[OS_PEERS_BUSY] = { .name = "os:peers-busy",
			    .description = "other workers that are busy meanwhile",
			    .scale = 100,
			    .unit = "% of fellow workers" },
	[OS_AHEAD_OF_PEERS] = { .name = "os:cpu-time-beyond-peers",
				.description = "work beyond that of the other workers",
				.scale = 100,
				.unit = "% of the thread's CPU time" },
	[OS_RUNNABLE_PER_CPU] = { .name = "os:runnable-threads",
				  .description = "threads that want a CPU",
				  .scale = 1,
				  .unit = "per CPU" },
	[OS_FELLOWS_IDLE] = { .name = "os:workers-of-same-job-idle",
			      .description = "workers on the same job that are idle meanwhile",
			      .scale = 100,
			      .unit = "% of fellow workers" },
	[OS_OWN_THREADS_PER_CPU] = { .name = "os:own-threads-per-allowed-cpu",
				     .description =
					     "the program's busy threads for each CPU that they may use",
				     .scale = 1,
				     .unit = "per CPU" },
	[OS_OVERSUBSCRIBED] = OF_CPU_TIME("os:time-with-more-threads-than-cpus",
					  "time with more busy threads than CPUs"),
	[OS_CPUS_UNUSED] = { .name = "os:cpus-left-idle-by-fellows",
			     .description = "CPUs left idle by workers on the same job",
			     .scale = 100,
			     .unit = "% of the CPUs that they could use" },
	[OS_THREADS_IN_EXCESS] = { .name = "os:threads-without-a-cpu",
				   .description = "busy threads beyond the CPUs that they may use",
				   .scale = 100,
				   .unit = "% of busy threads" },
	[OS_MINOR_FAULTS] = RATE("os:minor-page-faults", "page faults served from memory"),
	[OS_REFAULTS] = RATE("os:refaulted-pages", "pages given back and faulted in again"),
	[OS_MAJOR_FAULTS] = RATE("os:major-page-faults", "page faults that read the disk"),
	[OS_VOLUNTARY_SWITCHES] =
		THREAD_RATE("os:voluntary-switches", "times a thread stopped to wait"),
	[OS_INVOLUNTARY_SWITCHES] =
		THREAD_RATE("os:involuntary-switches", "times a thread was pushed off its CPU"),
	[OS_QUEUED] = OF_CPU_TIME("os:run-queue-wait", "time waiting for a free CPU"),
	[OS_READ_CALLS] = RATE("os:read-calls", "read calls"),
	[OS_WRITE_CALLS] = RATE("os:write-calls", "write calls"),
	[OS_TRANSFER_CALLS] = RATE(TRANSFER_CALLS, "read and write calls"),
	[OS_TRANSFER_BYTES] = RATE("os:read-write-bytes", "bytes read and written"),
	[OS_DISK_BYTES] = RATE("os:disk-bytes", "bytes moved to or from the disk"),
	[OS_THREADS_STARTED] = THREAD_RATE("os:threads-started", "threads started"),
	[OS_PROCESSES_STARTED] = THREAD_RATE("os:processes-started", "processes started"),
	[OS_WAKEUPS] = { .name = "os:wakeups",
			 .description = "wake-ups of waiting threads",
			 .denominator = BLOCKED,
			 .scale = 1,
			 .unit = "per blocked second" },
	[OS_BYTES_PER_CALL] = { .name = "os:bytes-per-call",
				.description = "size of each read or write",
				.denominator = TRANSFER_CALLS,
				.scale = 1,
				.unit = "bytes per read or write" },
};

void os_events_add(size_t indexes[OS_EVENTS], struct event_table *table)
{
	for (size_t i = 0; i < OS_EVENTS; i++) {
		struct event event = descriptors[i];

		event.source = SOURCE_OS;
		if (i == OS_INVOLUNTARY_SWITCHES || i == OS_QUEUED || i == OS_RUNNABLE_PER_CPU)
			event.flags |= EVENT_AMBIENT;
		indexes[i] = event_table_add(table, &event);
	}
}

void os_counts_init(struct os_counts *counts, const struct source_context *context)
{
	counts->tally = context->tally;
	os_events_add(counts->index, context->events);
}

void os_count(const struct os_counts *counts, size_t site, enum os_event event, double amount)
{
	if (amount > 0)
		tally_add(counts->tally, site, counts->index[event], amount);
}
