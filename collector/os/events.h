/* The events of the os source. */
#pragma once

#include "collector/source.h"

enum os_event {
	OS_THREAD_SECONDS,
	/* Seconds spent blocked. */
	OS_BLOCKED,
	OS_BLOCKED_LOCK,
	OS_BLOCKED_CONDITION,
	OS_BLOCKED_DISK,
	OS_BLOCKED_STREAM,
	OS_BLOCKED_POLL,
	OS_BLOCKED_SLEEP,
	OS_BLOCKED_CHILD,
	OS_BLOCKED_MEMORY,
	/* Seconds spent running. */
	OS_KERNEL,
	OS_KERNEL_FAULTS,
	OS_CALLS,
	OS_CALLS_TRANSFER,
	OS_CALLS_SYNC,
	OS_CALLS_FUTEX,
	OS_CALLS_YIELD,
	OS_CALLS_MEMORY,
	OS_CALLS_TASK,
	OS_CALLS_BRIEF,
	OS_CALLS_BULK,
	OS_FAULTING,
	OS_BRIEF_TASKS,
	OS_PEERS_BUSY,
	OS_AHEAD_OF_PEERS,
	OS_RUNNABLE_PER_CPU,
	OS_FELLOWS_IDLE,
	OS_OWN_THREADS_PER_CPU,
	OS_OVERSUBSCRIBED,
	OS_CPUS_UNUSED,
	OS_THREADS_IN_EXCESS,
	/* What the kernel counts for each thread. */
	OS_MINOR_FAULTS,
	OS_REFAULTS,
	OS_MAJOR_FAULTS,
	OS_VOLUNTARY_SWITCHES,
	OS_INVOLUNTARY_SWITCHES,
	OS_QUEUED,
	OS_READ_CALLS,
	OS_WRITE_CALLS,
	OS_TRANSFER_CALLS,
	OS_TRANSFER_BYTES,
	OS_DISK_BYTES,
	OS_THREADS_STARTED,
	OS_PROCESSES_STARTED,
	/* The same counts over other denominators. */
	OS_WAKEUPS,
	OS_BYTES_PER_CALL,
	OS_EVENTS,
};

/* Where the counts go. */
struct os_counts {
	struct tally *tally;
	size_t index[OS_EVENTS]; /* in the recording's table */
};

/* Adds the descriptors to a table, and gives each one's index there. */
void os_events_add(size_t indexes[OS_EVENTS], struct event_table *table);

/* Adds the descriptors to the context's table. */
void os_counts_init(struct os_counts *counts, const struct source_context *context);

void os_count(const struct os_counts *counts, size_t site, enum os_event event, double amount);
