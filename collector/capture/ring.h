/* A buffer of perf records, for one CPU or one thread. */
#pragma once

#include <linux/perf_event.h>
#include <stddef.h>
#include <stdint.h>

/* The kernel's limit on a record. */
#define RING_RECORD_SIZE 65536
/* Room for a few samples with their stacks. */
#define RING_LEAST_FOR_STACKS (64 << 10)

/* An event that counts nothing and needs no privilege. One of these holds each ring. */
extern const struct perf_event_attr ring_idle_event;

struct ring {
	int cpu, fd; /* `cpu` is -1 for a thread's */
	struct perf_event_mmap_page *control;
	uint64_t head; /* records are read up to here */
};

/* Maps `size` bytes of the event `fd`: a power of two, and at least a page. If no more memory may
 * be locked it takes less, down to a page, and then fails with -ENOMEM. Returns 0, after which
 * ring_close() closes `fd`, or a negative errno. */
int ring_map(struct ring *ring, int fd, size_t size);
int ring_map_at_least(struct ring *ring, int fd, size_t size, size_t least);

/* A CPU's ring for stacks. It belongs to no thread of the program, so it outlives them all. */
int ring_open(struct ring *ring, int cpu, size_t size);
void ring_close(struct ring *ring);

/* Makes the records that have been written so far readable. */
void ring_refresh(struct ring *ring);

/* The time of the next record, or UINT64_MAX if there is none. Samples must begin with an
 * identifier, ip, thread and time, and other records end in a time and an identifier. */
uint64_t ring_next_time(const struct ring *ring);

/* Of all the samples that have been written and not taken; 0 if there is none. */
uint64_t ring_last_sample_time(const struct ring *ring);

/* Moves the next record into `record`, which has room for RING_RECORD_SIZE bytes. */
void ring_take(struct ring *ring, void *record);
