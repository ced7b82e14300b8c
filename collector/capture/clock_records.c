#include "collector/capture/clock_records.h"

#include "base/clock.h"
#include "collector/capture/arch.h"
#include "collector/capture/pace.h"

/* With its registers, and the record of a loss that may come before it. */
#define LARGEST_SAMPLE (STACK_COPY_SIZE + 512)
#define FULL_SAMPLES_IN_HASTE 0.125

struct perf_event_attr clock_attr(double period, enum access access)
{
	return (struct perf_event_attr){
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_TASK_CLOCK,
		.sample_period = (uint64_t)(period * 1e9),
		.sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID |
			       PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
		.sample_regs_user = arch_perf_registers,
		.sample_stack_user = STACK_COPY_SIZE,
		.disabled = 1,
		.exclude_kernel = access != ACCESS_KERNEL,
		.exclude_hv = access != ACCESS_KERNEL,
		.task = 1,
		.mmap = 1,
		.comm = 1,
		.comm_exec = 1,
		.sample_id_all = 1,
		.use_clockid = 1,
		.clockid = CLOCK_MONOTONIC,
	};
}

static uint64_t free_bytes(const struct clock_ring *ring)
{
	const struct perf_event_mmap_page *control = ring->ring.control;

	return control->data_size -
	       (__atomic_load_n(&control->data_head, __ATOMIC_RELAXED) - control->data_tail);
}

bool clock_ring_is_full(const struct clock_ring *ring)
{
	return free_bytes(ring) < LARGEST_SAMPLE;
}

bool clock_ring_needs_haste(const struct clock_ring *ring)
{
	return free_bytes(ring) < ring->ring.control->data_size * 2 / 3 &&
	       g_random_double() > FULL_SAMPLES_IN_HASTE;
}

void clock_reader_add(struct clock_reader *reader, struct clock_ring *ring)
{
	ring_refresh(&ring->ring);
	if (ring->ring.head != ring->ring.control->data_tail)
		*ARRAY_ADD(reader->unread) = ring;
}

/* The kernel tells of a loss only with the ring's next record, which may come late or never. So a
 * ring counts as losing from the sample that filled it until the reader made room. */
static void count_overflow(struct thread_table *table, struct clock_ring *ring, double taken_time)
{
	double filled = fmax((double)ring_last_sample_time(&ring->ring) * 1e-9, taken_time);
	double since = fmax(filled, fmax(ring->full_until, table->begins));

	ring->full_until = clock_seconds();
	losses_add(&table->losses, LOSS_OVERFLOW, ring->full_until - since, ring->full_until);
}

static void take_next(struct clock_reader *reader, struct clock_ring *ring, double time)
{
	const struct perf_event_header *header = (const void *)reader->record;
	struct losses *losses = &reader->table->losses;

	/* In this order, since the reader may be stopped between the two. */
	ring_take(&ring->ring, reader->record);
	if (free_bytes(ring) < LARGEST_SAMPLE + (size_t)header->size)
		count_overflow(reader->table, ring, time);
	if (header->type == PERF_RECORD_LOST)
		losses_add(losses, LOSS_OVERFLOW, 0, clock_seconds());
	else if (header->type == PERF_RECORD_THROTTLE) /* which lasts until the next tick */
		losses_add(losses, LOSS_THROTTLED, pace_tick_seconds() / 2, clock_seconds());
	else
		reader->take(reader, ring, time);
}

void clock_reader_run(struct clock_reader *reader)
{
	for (;;) {
		struct clock_ring *earliest = NULL;
		uint64_t earliest_time = UINT64_MAX;

		ARRAY_EACH(ring, reader->unread) {
			uint64_t time = ring_next_time(&(*ring)->ring);

			if (time < earliest_time) {
				earliest = *ring;
				earliest_time = time;
			}
		}
		if (!earliest)
			break;
		take_next(reader, earliest, (double)earliest_time * 1e-9);
	}
	reader->unread.n = 0;
	reader->table->readings++;
}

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

bool clock_read_sample(const struct clock_reader *reader, struct sample *sample)
{
	const struct sample_record *record = (const void *)reader->record;

	/* A thread that is exiting has no user state any more. */
	if (record->abi == PERF_SAMPLE_REGS_ABI_NONE || (pid_t)record->tid <= 0)
		return false;
	*sample = (struct sample){
		.pid = (pid_t)record->pid,
		.tid = (pid_t)record->tid,
		.time = (double)record->time * 1e-9,
		.in_kernel = (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) !=
			     PERF_RECORD_MISC_USER,
		.syscall = -1,
	};
	read_state(sample, record);
	return true;
}

void clock_pass_on(const struct clock_reader *reader, double time)
{
	const struct task_record *task = (const void *)reader->record;
	struct thread_table *table = reader->table;

	switch (task->header.type) {
	case PERF_RECORD_FORK:
		thread_table_started(table, (pid_t)task->pid, (pid_t)task->tid, time);
		thread_table_cloned(table, (pid_t)task->parent_tid, (pid_t)task->tid,
				    task->pid == task->tid);
		break;
	case PERF_RECORD_EXIT:
		thread_table_ended(table, (pid_t)task->tid, time);
		break;
	case PERF_RECORD_COMM:
		if (task->header.misc & PERF_RECORD_MISC_COMM_EXEC)
			thread_table_executed(table, (pid_t)task->pid, time);
		break;
	case PERF_RECORD_MMAP:
		thread_table_remapped(table, (pid_t)task->pid);
		break;
	default:
		break;
	}
}
