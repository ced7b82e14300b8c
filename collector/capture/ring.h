/* One CPU's buffer of perf records. */
#pragma once

#include <linux/perf_event.h>
#include <stddef.h>
#include <stdint.h>

/* The kernel's limit on a record. */
#define RING_RECORD_SIZE 65536

/* An event that counts nothing and needs no privilege. One of these holds each ring. */
extern const struct perf_event_attr ring_idle_event;

struct ring {
	int cpu, fd;
	struct perf_event_mmap_page *control;
	uint64_t head; /* records are read up to here */
};

/* Maps `size` bytes, a power of two, or less if no more memory may be locked. The ring belongs to
 * no thread of the program, so it outlives them all. Returns 0 or a negative errno. */
int ring_open(struct ring *ring, int cpu, size_t size);
void ring_close(struct ring *ring);

/* Makes the records that have been written so far readable. */
void ring_refresh(struct ring *ring);

/* The time of the next record, or UINT64_MAX if there is none. Samples must begin with an
 * identifier, ip, thread and time, and other records end in a time and an identifier. */
uint64_t ring_next_time(const struct ring *ring);

/* Moves the next record into `record`, which has room for RING_RECORD_SIZE bytes. */
void ring_take(struct ring *ring, void *record);
