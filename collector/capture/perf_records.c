#include "collector/capture/perf_records.h"

#include <unistd.h>

#include "collector/capture/arch.h"
#include "collector/perf_open.h"

struct sample_record {
	struct perf_event_header header;
	uint64_t id, ip;
	uint32_t pid, tid;
	uint64_t time, address, period, abi;
	uint64_t registers[]; /* then the stack's room, the stack, and how much of it is filled */
};

struct task_record {
	struct perf_event_header header;
	uint32_t pid, parent_pid, tid, parent_tid;
	uint64_t time;
};

static void read_state(struct sample *sample, const struct sample_record *record)
{
	struct snapshot *snapshot = &sample->snapshot;
	const uint64_t *stack = record->registers + __builtin_popcountll(arch_perf_registers);

	arch_read_perf_registers(snapshot, record->registers);
	if (record->abi != PERF_SAMPLE_REGS_ABI_64) {
		*snapshot = (struct snapshot){ .pc = snapshot->pc, .foreign = true };
		return;
	}
	snapshot->stack = (const uint8_t *)(stack + 1);
	snapshot->stack_address = snapshot->registers[SNAPSHOT_SP];
	snapshot->stack_size = stack[0] ? stack[1 + stack[0] / 8] : 0;
	arch_find_syscall(sample);
}

/* A young thread's time is told by one of the two clocks, and never by both. */
static bool is_wanted(struct perf_sampler *perf, const struct descriptor *clock,
		      const struct sample *sample)
{
	struct thread *thread = thread_table_add(perf->target.table, sample->pid, sample->tid, 0);
	bool in_glimpses = perf->glimpses.needed && thread->public.born > 0 &&
			   thread->whole_periods < YOUNG_PERIODS && sample->tid != perf->target.pid;

	thread->public.shares_samples |= in_glimpses;
	if (clock->kind == FINE_CLOCK)
		return in_glimpses && thread_has_started(thread, sample->time);
	thread->whole_periods++;
	glimpses_saw_period(&perf->glimpses);
	return !in_glimpses;
}

/* At random, so that threads which take turns all get full samples. */
static unsigned draw_gap(double period)
{
	int widest = (int)(2 * PACE_FULL_PERIOD / period) - 1;

	return widest > 1 ? (unsigned)g_random_int_range(1, widest + 1) : 0;
}

static void take_sample(struct perf_sampler *perf, const struct sample_record *record, int cpu)
{
	size_t index = map_get(&perf->by_id, record->id);

	/* A thread that is exiting has no user state any more. */
	if (index >= perf->descriptors.n || record->abi == PERF_SAMPLE_REGS_ABI_NONE ||
	    (pid_t)record->tid <= 0)
		return;

	const struct descriptor *descriptor = &perf->descriptors.at[index];
	struct sample sample = {
		.pid = (pid_t)record->pid,
		.tid = (pid_t)record->tid,
		.time = (double)record->time * 1e-9,
		.in_kernel = (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) !=
			     PERF_RECORD_MISC_USER,
		.syscall = -1,
	};

	if (descriptor->kind != COUNTER && !is_wanted(perf, descriptor, &sample))
		return;
	read_state(&sample, record);
	if (descriptor->kind == FINE_CLOCK) {
		sample.seconds = perf->glimpses.sample_seconds;
	} else if (descriptor->kind == CLOCK) {
		double period = perf->target.pace.periods[descriptor->number];
		double made_up = MIN(perf->lost_seconds, 3 * period);

		perf->lost_seconds -= made_up;
		sample.seconds = period + made_up;
		sample.light = !polling_saw(&perf->polling, cpu, sample.time, period,
					    descriptor->number ? draw_gap(period) : 0);
	} else {
		sample.kind = SAMPLE_OVERFLOW;
		sample.counter = descriptor->number;
		sample.period = record->period;
		sample.data_address = record->address;
		if (!sample.in_kernel) /* a precise event knows better than the registers */
			sample.snapshot.pc = record->ip;
	}
	thread_table_deliver(perf->target.table, &sample);
}

/* On a switch between a thread and its offspring, the kernel swaps their events if one's are a
 * full copy of the other's. A thread that keeps starting short ones would lose its part-used
 * period to them, and never be sampled. An event that is not inherited prevents that. */
static void anchor(struct perf_sampler *perf, pid_t tid)
{
	int fd = perf_open(&ring_idle_event, tid, -1, -1);

	if (fd < 0)
		return;
	if (perf->n_anchors >= ANCHORS)
		close(perf->anchors[perf->n_anchors % ANCHORS]);
	perf->anchors[perf->n_anchors++ % ANCHORS] = fd;
}

/* Only at its end is it known whether a process did more than start. */
static void weigh_process(struct perf_sampler *perf, const struct thread *ended, double time)
{
	if (ended && ended->public.pid == ended->public.tid && ended->public.born > 0)
		glimpses_saw_process(&perf->glimpses, time - ended->public.born,
				     ended->start_seconds, perf->target.pace.periods[perf->step]);
}

static void take_record(struct perf_sampler *perf, struct ring *ring, double time)
{
	const void *record = perf->record;
	const struct task_record *task = record; /* mmap and comm records start with the pid too */
	struct thread_table *table = perf->target.table;

	ring_take(ring, perf->record);
	perf->polling.last_record = time;
	switch (task->header.type) {
	case PERF_RECORD_SAMPLE:
		take_sample(perf, record, ring->cpu);
		break;
	case PERF_RECORD_FORK:
		if (task->pid != task->tid)
			glimpses_saw_thread(&perf->glimpses);
		thread_table_started(table, (pid_t)task->pid, (pid_t)task->tid, time);
		if (thread_table_cloned(table, (pid_t)task->parent_tid, (pid_t)task->tid,
					task->pid == task->tid) == 3)
			anchor(perf, (pid_t)task->parent_tid);
		break;
	case PERF_RECORD_EXIT:
		weigh_process(perf, thread_table_find(table, (pid_t)task->tid), time);
		thread_table_ended(table, (pid_t)task->tid, time);
		break;
	case PERF_RECORD_COMM:
		if (task->header.misc & PERF_RECORD_MISC_COMM_EXEC)
			thread_table_executed(table, (pid_t)task->pid, time);
		break;
	case PERF_RECORD_MMAP:
		thread_table_remapped(table, (pid_t)task->pid);
		break;
	case PERF_RECORD_LOST:
		/* With counters in the ring too, there is no telling whose records these were. */
		if (!perf->n_counters && !perf->glimpses.needed)
			perf->lost_seconds +=
				(double)perf->record[2] * perf->target.pace.periods[perf->step];
		break;
	default:
		break;
	}
}

void perf_take_records(struct perf_sampler *perf)
{
	ARRAY_EACH(ring, perf->rings)
		ring_refresh(ring);
	for (;;) {
		struct ring *earliest = NULL;
		uint64_t earliest_time = UINT64_MAX;

		ARRAY_EACH(ring, perf->rings) {
			uint64_t time = ring_next_time(ring);

			if (time < earliest_time) {
				earliest = ring;
				earliest_time = time;
			}
		}
		if (!earliest)
			break;
		take_record(perf, earliest, (double)earliest_time * 1e-9);
	}
}
