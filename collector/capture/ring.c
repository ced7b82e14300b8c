#include "collector/capture/ring.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "collector/perf_open.h"

const struct perf_event_attr ring_idle_event = { .type = PERF_TYPE_SOFTWARE,
						 .config = PERF_COUNT_SW_DUMMY,
						 .disabled = 1,
						 .exclude_kernel = 1,
						 .exclude_hv = 1,
						 .use_clockid = 1,
						 .clockid = CLOCK_MONOTONIC };

int ring_map_at_least(struct ring *ring, int fd, size_t size, size_t least)
{
	for (;; size /= 2) {
		void *map = mmap(NULL, size + (size_t)getpagesize(), PROT_READ | PROT_WRITE,
				 MAP_SHARED, fd, 0);

		if (map != MAP_FAILED) {
			*ring = (struct ring){ .cpu = -1, .fd = fd, .control = map };
			return 0;
		}
		if (size <= least)
			return errno == EPERM ? -ENOMEM : -errno;
	}
}

int ring_map(struct ring *ring, int fd, size_t size)
{
	return ring_map_at_least(ring, fd, size, (size_t)getpagesize());
}

int ring_open(struct ring *ring, int cpu, size_t size)
{
	int fd = perf_open(&ring_idle_event, 0, cpu, -1);

	if (fd < 0)
		return fd;

	int err = ring_map_at_least(ring, fd, size, RING_LEAST_FOR_STACKS);

	if (err)
		close(fd);
	else
		ring->cpu = cpu;
	return err;
}

void ring_close(struct ring *ring)
{
	munmap(ring->control, ring->control->data_offset + ring->control->data_size);
	close(ring->fd);
}

void ring_refresh(struct ring *ring)
{
	ring->head = __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE);
}

/* Copies from `offset` bytes into the next record, around the ring's end if need be. */
static void copy_out(const struct ring *ring, size_t offset, void *bytes, size_t size)
{
	const struct perf_event_mmap_page *control = ring->control;
	const char *data = (const char *)control + control->data_offset;
	size_t start = (control->data_tail + offset) & (control->data_size - 1);
	size_t first = MIN(size, control->data_size - start);

	memcpy(bytes, data + start, first);
	memcpy((char *)bytes + first, data, size - first);
}

static uint64_t time_at(const struct ring *ring, size_t offset, struct perf_event_header *header)
{
	uint64_t time;

	copy_out(ring, offset, header, sizeof(*header));
	copy_out(ring, offset + (header->type == PERF_RECORD_SAMPLE ? 32 : header->size - 16),
		 &time, sizeof(time));
	return time;
}

uint64_t ring_next_time(const struct ring *ring)
{
	struct perf_event_header header;

	return ring->control->data_tail == ring->head ? UINT64_MAX : time_at(ring, 0, &header);
}

uint64_t ring_last_sample_time(const struct ring *ring)
{
	struct ring whole = *ring;
	struct perf_event_header header;
	uint64_t last = 0;

	ring_refresh(&whole);
	for (size_t at = 0; at < whole.head - ring->control->data_tail; at += header.size) {
		uint64_t time = time_at(ring, at, &header);

		last = header.type == PERF_RECORD_SAMPLE ? time : last;
	}
	return last;
}

void ring_take(struct ring *ring, void *record)
{
	struct perf_event_header header;

	copy_out(ring, 0, &header, sizeof(header));
	copy_out(ring, 0, record, header.size);
	__atomic_store_n(&ring->control->data_tail, ring->control->data_tail + header.size,
			 __ATOMIC_RELEASE);
}
