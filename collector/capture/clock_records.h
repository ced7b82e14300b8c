/* What both of perf's samplers share: the clock that they open, and the reading of its records. */
#pragma once

#include "collector/capture/ring.h"
#include "collector/capture/thread_table.h"

struct sample_record {
	struct perf_event_header header;
	uint64_t id, ip;
	uint32_t pid, tid;
	uint64_t time, abi;
	uint64_t registers[]; /* then the stack's room, the stack, and how much of it is filled */
};

/* Of a start or an end. Records of mappings and names begin with the pid too. */
struct task_record {
	struct perf_event_header header;
	uint32_t pid, parent_pid, tid, parent_tid;
	uint64_t time;
};

struct clock_ring {
	struct ring ring;
	double full_until; /* when it was last seen to have no room for a sample */
};

/* Set `table`, `take` and `owner`, and zero the rest. The owner ARRAY_FREE()s `unread`. */
struct clock_reader {
	struct thread_table *table;
	/* Is given each record but those about losses, and calls one of the functions below. */
	void (*take)(struct clock_reader *reader, struct clock_ring *ring, double time);
	void *owner;
	ARRAY(struct clock_ring *) unread;
	uint64_t record[RING_RECORD_SIZE / 8];
};

/* A clock of a thread's CPU time that also tells of its offspring, mappings and end. */
struct perf_event_attr clock_attr(double period, enum access access);

/* Whether it has no room for a sample, so that any which is due now is lost. */
bool clock_ring_is_full(const struct clock_ring *ring);

/* Whether to make this sample a light one, as most are while the reader is far behind. */
bool clock_ring_needs_haste(const struct clock_ring *ring);

/* Adds what a ring holds now to the next clock_reader_run(), which takes all in order of time. */
void clock_reader_add(struct clock_reader *reader, struct clock_ring *ring);
void clock_reader_run(struct clock_reader *reader);

/* Fills in all of a sample but the time that it stands for. False if it shows nothing. */
bool clock_read_sample(const struct clock_reader *reader, struct sample *sample);

/* Tells the thread table of any other record. */
void clock_pass_on(const struct clock_reader *reader, double time);
