/* Overflow samples of another process. A real clock event says where each thread is; at each of its
 * ticks the groups whose turn it is count, and those that overflow copy the tick as their sample.
 * The product reads a second ring, which gets those samples and all other real records. */
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "collector/capture/ring.h"
#include "tests/simulator/internal.h"

#define TICK_SECONDS 0.00019
#define TURN_SECONDS (TURN_MILLISECONDS * 1e-3)
#define RATE_MEMORY 0.9
#define SHADOW_BYTES (16 << 20)

/* The start of a sample, in the layout that the capture asks for. */
struct sample_head {
	struct perf_event_header header;
	uint64_t id, ip;
	uint32_t pid, tid;
	uint64_t time, address, period;
};

struct shadow {
	struct ring real;
	size_t real_size;
	struct perf_event_mmap_page *shown;
};

static ARRAY(struct shadow) shadows;

struct perf_event_mmap_page *ring_new(size_t data_size)
{
	size_t page = (size_t)getpagesize();
	struct perf_event_mmap_page *ring = __real_mmap(
		NULL, page + data_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	g_assert(ring != MAP_FAILED);
	ring->data_offset = page;
	ring->data_size = data_size;
	return ring;
}

void ring_append(struct perf_event_mmap_page *ring, const void *record)
{
	char *data = (char *)ring + ring->data_offset;
	size_t size = ((const struct perf_event_header *)record)->size;
	size_t start = ring->data_head % ring->data_size,
	       first = MIN(size, ring->data_size - start);

	if (ring->data_head - ring->data_tail + size > ring->data_size)
		return;
	memcpy(data + start, record, first);
	memcpy(data, (const char *)record + first, size - first);
	ring->data_head += size;
}

void *rings_shadow(int fd, void *real, size_t size)
{
	struct shadow *shadow = ARRAY_ADD(shadows);

	*shadow = (struct shadow){ { .fd = fd, .control = real }, size, ring_new(SHADOW_BYTES) };
	return shadow->shown;
}

void rings_release(int fd)
{
	for (size_t i = shadows.n; i--;)
		if (shadows.at[i].real.fd == fd) {
			munmap(shadows.at[i].real.control, shadows.at[i].real_size);
			shadows.at[i] = shadows.at[--shadows.n];
		}
}

static bool same_place(const struct counter *a, const struct counter *b)
{
	return a->fd >= 0 && a->tid == b->tid && a->cpu == b->cpu;
}

int rings_open(struct counter *counter)
{
	struct perf_event_attr attr = counter->attr;

	counter->ticks = true;
	ARRAY_EACH(other, counters)
		if (same_place(other, counter))
			counter->ticks = false;
	attr.type = PERF_TYPE_SOFTWARE;
	attr.config = counter->ticks ? PERF_COUNT_SW_TASK_CLOCK : PERF_COUNT_SW_DUMMY;
	attr.freq = attr.precise_ip = 0;
	attr.sample_period = (uint64_t)(TICK_SECONDS * 1e9);
	attr.exclude_kernel = 0; /* or a thread that lives in system calls would hardly tick */

	int fd = __real_perf_open(&attr, counter->tid, counter->cpu, -1);

	if (fd < 0) {
		attr.exclude_kernel = 1;
		fd = __real_perf_open(&attr, counter->tid, counter->cpu, -1);
	}
	if (fd >= 0)
		ioctl(fd, PERF_EVENT_IOC_ID, &counter->id);
	return fd;
}

/* Returns the sum of the periods that end. As in the kernel, a new period takes effect at the next
 * overflow, unless the present one is now far too long: what it has counted is then not sampled. */
static double overflow(struct counter *counter, double count)
{
	double wanted = counter->attr.freq ? counter->rate / (double)counter->attr.sample_freq
					   : (double)counter->attr.sample_period;

	wanted = fmax(floor(wanted), 1);
	if (!counter->period || counter->period - counter->pending > 8 * wanted) {
		counter->period = wanted;
		counter->pending = 0;
	}
	counter->pending += count;
	if (counter->pending < counter->period)
		return 0;

	double ended =
		counter->period + floor((counter->pending - counter->period) / wanted) * wanted;

	counter->pending -= ended;
	counter->period = wanted;
	return ended;
}

static void count_tick(struct counter *counter, const struct activity *activity,
		       struct sample_head *tick, struct perf_event_mmap_page *ring)
{
	double operations[OPERATIONS];

	activity_operations(activity, TICK_SECONDS, operations);

	double count = rules_count(counter, activity, operations);
	double memory = counter->seconds_running > 0 ? RATE_MEMORY : 0;

	counter->count += count;
	counter->seconds_running += TICK_SECONDS;
	counter->rate = memory * counter->rate + (1 - memory) * count / TICK_SECONDS;

	/* The overflows of one tick make one sample. Skid is some instructions long, so it reaches
	 * the next tick's place only if the counter runs on. */
	double ended = overflow(counter, count);
	bool precise = counter->attr.precise_ip || counter->attr.type == TAGGED_OPS_TYPE;
	bool skids = !precise && simulator_uniform() < 0.02;
	double late = (double)tick->time * 1e-9 - counter->skid_time < 2 * TICK_SECONDS
			      ? counter->skidding
			      : 0;

	counter->skidding = skids ? ended : 0;
	counter->skid_time = (double)tick->time * 1e-9;
	tick->id = counter->id;
	tick->period = (uint64_t)(late + (skids ? 0 : ended));
	tick->address = precise ? workload_datum((pid_t)tick->pid, tick->ip) : 0;
	if (tick->period)
		ring_append(ring, tick);
}

/* As in the kernel: the list of groups rotates, and they are taken in order until one does not fit.
 */
static void run_groups(struct counter *clock, struct sample_head *tick,
		       struct perf_event_mmap_page *ring)
{
	struct activity activity =
		workload_at((pid_t)tick->pid, tick->ip, (double)tick->time * 1e-9);
	size_t leaders[64], running[64], n = 0;
	size_t turn = (size_t)(clock->seconds_enabled / TURN_SECONDS);

	clock->seconds_enabled += TICK_SECONDS;
	for (size_t i = 0; i < counters.n && n < G_N_ELEMENTS(leaders); i++)
		if (counters.at[i].leader == i && same_place(&counters.at[i], clock))
			leaders[n++] = i;
	for (size_t i = 0; i < n; i++) {
		size_t leader = running[i] = leaders[(turn + i) % n];

		if (!rules_fit(running, i + 1))
			return;
		ARRAY_EACH(member, counters)
			if (member->fd >= 0 && member->leader == leader)
				count_tick(member, &activity, tick, ring);
	}
}

static struct counter *clock_of(const struct sample_head *record)
{
	if (record->header.type == PERF_RECORD_SAMPLE)
		ARRAY_EACH(counter, counters)
			if (counter->fd >= 0 && counter->ticks && counter->id == record->id)
				return counter;
	return NULL;
}

WRAPPED(void, ring_refresh, struct ring *ring);
void __wrap_ring_refresh(struct ring *ring)
{
	static uint64_t record[RING_RECORD_SIZE / sizeof(uint64_t)];

	ARRAY_EACH(shadow, shadows) {
		if (shadow->shown != ring->control)
			continue;
		__real_ring_refresh(&shadow->real);
		while (ring_next_time(&shadow->real) != UINT64_MAX) {
			ring_take(&shadow->real, record);

			struct counter *clock = clock_of((void *)record);

			if (clock)
				run_groups(clock, (void *)record, shadow->shown);
			else
				ring_append(shadow->shown, record);
		}
	}
	__real_ring_refresh(ring);
}
