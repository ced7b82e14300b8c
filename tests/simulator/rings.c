/* Counters on another thread, and their samples. A real clock event says where the thread is; at
 * each of its ticks the groups whose turn it is count, and those that overflow write to their ring.
 * The ticks are caught up with whenever the product looks. */
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "collector/capture/ring.h"
#include "collector/pmu/sampling.h"
#include "tests/simulator/internal.h"

#define TICK_SECONDS 0.00019
#define TURN_SECONDS (TURN_MILLISECONDS * 1e-3)
#define CLOCK_RING_BYTES (512 << 10)
#define USUAL_MOST_SAMPLES 400 /* of one counter in a turn: 100,000 a second */
/* Skid is some dozen instructions, so few samples get as far as other code. */
#define SKID_CHANCE 0.02
#define PERIOD_FILTER 8 /* frequency mode goes this part of the way at each sample */

struct tick {
	struct perf_event_header header;
	uint64_t ip;
	uint32_t pid, tid;
	uint64_t time;
};

struct clocked_thread {
	pid_t tid;
	struct ring clock;
	double seconds;
	uint64_t last_ip;
	ARRAY(size_t) running; /* the counters whose turn it is */
	size_t turn;	       /* for which that was worked out; NONE after a change */
};

struct sampling_faults sampling_faults;
size_t simulated_interrupts;

static ARRAY(struct clocked_thread) threads;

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

static void ring_write(struct perf_event_mmap_page *ring, const void *record)
{
	char *data = (char *)ring + ring->data_offset;
	size_t size = ((const struct perf_event_header *)record)->size;
	size_t start = ring->data_head % ring->data_size,
	       first = MIN(size, ring->data_size - start);

	memcpy(data + start, record, first);
	memcpy(data, (const char *)record + first, size - first);
	ring->data_head += size;
}

/* As in the kernel, a loss is told before the next record that finds room. */
static void output(const struct counter *counter, const void *record)
{
	struct counter *holder = &counters.at[counter->output];
	const struct {
		struct perf_event_header header;
		uint64_t id, lost;
	} loss = { { PERF_RECORD_LOST, 0, sizeof(loss) }, (uint64_t)counter->fd, holder->lost };
	size_t size = ((const struct perf_event_header *)record)->size +
		      (holder->lost ? sizeof(loss) : 0);

	if (!holder->ring)
		return;
	if (holder->ring->data_head - holder->ring->data_tail + size >= holder->ring->data_size) {
		holder->lost++;
		return;
	}
	if (holder->lost)
		ring_write(holder->ring, &loss);
	holder->lost = 0;
	ring_write(holder->ring, record);
}

static struct clocked_thread *thread_of(pid_t tid)
{
	ARRAY_EACH(thread, threads)
		if (thread->tid == tid)
			return thread;
	return NULL;
}

int rings_attach(pid_t tid)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_TASK_CLOCK,
		.sample_period = (uint64_t)(TICK_SECONDS * 1e9),
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
		.use_clockid = 1,
		.clockid = CLOCK_MONOTONIC,
	};
	struct clocked_thread thread = { tid, .turn = NONE };

	if (thread_of(tid))
		return 0;

	int fd = __real_perf_open(&attr, tid, -1, -1);

	attr.exclude_kernel = 1;
	fd = fd < 0 ? __real_perf_open(&attr, tid, -1, -1) : fd;

	int err = fd < 0 ? fd : ring_map(&thread.clock, fd, CLOCK_RING_BYTES);

	if (!err)
		*ARRAY_ADD(threads) = thread;
	return err;
}

void rings_detach(pid_t tid)
{
	struct clocked_thread *thread = thread_of(tid);

	thread->turn = NONE;
	ARRAY_EACH(counter, counters)
		if (counter->fd >= 0 && counter->tid == tid)
			return;
	ring_close(&thread->clock);
	ARRAY_FREE(thread->running);
	*thread = threads.at[--threads.n];
}

static void interrupt(const struct counter *counter, const struct tick *tick, uint64_t other_ip)
{
	bool exact = counter->attr.precise_ip > 1 || counter->attr.type == TAGGED_OPS_TYPE;
	bool precise = exact || counter->attr.precise_ip;
	const struct overflow_record record = {
		{ PERF_RECORD_SAMPLE, tick->header.misc | (exact ? PERF_RECORD_MISC_EXACT_IP : 0),
		  sizeof(record) },
		(uint64_t)counter->fd,
		!exact && simulator_uniform() < SKID_CHANCE ? other_ip : tick->ip,
		precise ? workload_datum((pid_t)tick->pid, tick->ip) : 0,
	};

	simulated_interrupts++;
	if (rules_samples(counter))
		output(counter, &record);
}

/* A throttled counter stands still until the next turn, though its time runs on. */
static void count_tick(struct counter *counter, double count, const struct tick *tick,
		       uint64_t other_ip)
{
	const struct {
		struct perf_event_header header;
		uint64_t time, id, stream;
	} throttle = { .header = { PERF_RECORD_THROTTLE, 0, sizeof(throttle) } };
	unsigned most =
		sampling_faults.most_samples ? sampling_faults.most_samples : USUAL_MOST_SAMPLES;
	double left = count;

	counter->seconds_running += TICK_SECONDS;
	while (counter->period && counter->interrupts <= most &&
	       left >= counter->period - counter->pending) {
		left -= counter->period - counter->pending;
		counter->count += counter->period - counter->pending;
		counter->pending = 0;
		interrupt(counter, tick, other_ip);
		if (counter->attr.freq)
			counter->period +=
				ceil((count / TICK_SECONDS / (double)counter->attr.sample_freq -
				      counter->period) /
				     PERIOD_FILTER);
		if (++counter->interrupts > most)
			output(counter, &throttle);
	}
	if (counter->interrupts > most)
		return;
	counter->count += left;
	counter->pending += left;
}

/* As in the kernel: the list of groups rotates, and they are taken in order until one does not fit.
 */
static void schedule(struct clocked_thread *thread, size_t turn)
{
	size_t leaders[64], chosen[64], n = 0;

	thread->turn = turn;
	thread->running.n = 0;
	for (size_t i = 0; i < counters.n && n < G_N_ELEMENTS(leaders); i++) {
		const struct counter *counter = &counters.at[i];

		if (counter->fd < 0 || counter->tid != thread->tid || counter->leader != i ||
		    !counter->enabled)
			continue;
		if (counter->attr.type == TAGGED_OPS_TYPE)
			*ARRAY_ADD(thread->running) = i;
		else
			leaders[n++] = i;
	}
	for (size_t i = 0; i < n && !sampling_faults.other_core; i++) {
		chosen[i] = leaders[(turn + i) % n];
		if (!rules_fit(chosen, i + 1))
			break;
		for (size_t member = chosen[i]; member < counters.n; member++)
			if (counters.at[member].fd >= 0 && counters.at[member].leader == chosen[i])
				*ARRAY_ADD(thread->running) = member;
	}
	ARRAY_EACH(index, thread->running)
		counters.at[*index].interrupts = 0;
}

static void run_tick(struct clocked_thread *thread, const struct tick *tick)
{
	struct activity activity =
		workload_at((pid_t)tick->pid, tick->ip, (double)tick->time * 1e-9);
	size_t turn = (size_t)(thread->seconds / TURN_SECONDS);
	double operations[OPERATIONS];

	activity.in_kernel =
		(tick->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER;
	if (turn != thread->turn)
		schedule(thread, turn);
	thread->seconds += TICK_SECONDS;
	activity_operations(&activity, TICK_SECONDS, operations);
	ARRAY_EACH(index, thread->running)
		count_tick(&counters.at[*index],
			   rules_count(&counters.at[*index], &activity, operations), tick,
			   thread->last_ip ? thread->last_ip : tick->ip);
	thread->last_ip = activity.in_kernel ? thread->last_ip : tick->ip;
}

WRAPPED(void, ring_refresh, struct ring *ring);

void rings_catch_up(pid_t tid, bool changes)
{
	static uint64_t record[RING_RECORD_SIZE / sizeof(uint64_t)];
	struct clocked_thread *thread = thread_of(tid);
	const struct tick *tick = (const void *)record;
	double before = thread->seconds;

	__real_ring_refresh(&thread->clock);
	while (thread->clock.control->data_tail != thread->clock.head) {
		ring_take(&thread->clock, record);
		if (tick->header.type == PERF_RECORD_SAMPLE)
			run_tick(thread, tick);
	}
	ARRAY_EACH(counter, counters)
		if (counter->tid == tid && counters.at[counter->leader].enabled)
			counter->seconds_enabled += thread->seconds - before;
	if (changes)
		thread->turn = NONE;
}

void __wrap_ring_refresh(struct ring *ring)
{
	ARRAY_EACH(counter, counters)
		if (counter->fd >= 0 && counter->ring == ring->control && counter->clocked)
			rings_catch_up(counter->tid, false);
	__real_ring_refresh(ring);
}
