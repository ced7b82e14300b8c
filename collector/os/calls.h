/* Sorts the system call of a sample by what it does, and names what it acts on. */
#pragma once

#include "collector/os/events.h"

enum call_kind {
	CALL_NONE, /* the sample is not at a system call */
	CALL_OTHER,
	CALL_READ,
	CALL_WRITE,
	CALL_SYNC,
	CALL_LOCK_WAIT,
	CALL_CONDITION_WAIT, /* also a join, barrier or semaphore */
	CALL_WAKE,
	CALL_POLL,
	CALL_SLEEP,
	CALL_CHILD_WAIT,
	CALL_MEMORY,
	CALL_TASK,
	CALL_KINDS,
};

enum call_kind call_kind_of(const struct sample *sample);

/* The event for CPU time spent in that kind of call, or OS_EVENTS if it has none of its own. */
enum os_event call_running_event(enum call_kind kind);

/* The sizes of a thread's recent reads and writes, as the kernel's totals give them; 0 if unknown.
 */
struct transfer_sizes {
	double read, written;
};

/* From 0 to 1: the share of the sample's call that is the price of any call, as opposed to work
 * that grows with what is asked. With no call known, it goes by the sizes alone. */
double call_brevity(const struct sample *sample, struct transfer_sizes usual);

/* What a blocked sample waits for; WAIT_UNKNOWN for any other. */
enum wait_kind call_wait_of(const struct sample *sample);

/* The event for time spent in that kind of wait, or OS_EVENTS if it has none of its own. */
enum os_event call_blocked_event(enum wait_kind wait);

/* The name of the sample's system call, as static text. NULL if there is none or it is unknown. */
const char *call_name_of(const struct sample *sample);

/* By number, with gaps. collector/collector.mk generates them. */
extern const char *const system_call_names[];
extern const size_t system_call_count;

/* Adds the file or lock of the call as a clue to the events that such calls raise. */
void call_add_clues(const struct os_counts *counts, const struct sighting *sighting,
		    enum call_kind kind);
