#include "collector/capture/perf_records.h"

#include <unistd.h>

#include "collector/perf_open.h"

/* A young thread's time is told by one of the two clocks, and never by both. */
static bool is_wanted(struct perf_sampler *perf, const struct descriptor *clock,
		      const struct sample *sample)
{
	struct thread *thread = thread_table_add(perf->target.table, sample->pid, sample->tid, 0);
	bool in_glimpses = perf->glimpses.needed && thread->public.born > 0 &&
			   thread->whole_periods < YOUNG_PERIODS && sample->tid != perf->target.pid;

	thread->public.shares_samples |= in_glimpses;
	if (clock->step == FINE_CLOCK)
		return in_glimpses && thread_has_started(thread, sample->time);
	thread->whole_periods++;
	glimpses_saw_period(&perf->glimpses);
	return !in_glimpses;
}

/* At random, so that threads which take turns all get full samples. */
static unsigned draw_gap(double period, double full_period)
{
	int widest = (int)(2 * full_period / period) - 1;

	return widest > 1 ? (unsigned)g_random_int_range(1, widest + 1) : 0;
}

static void take_sample(struct perf_sampler *perf, const struct sample_record *record,
			const struct clock_ring *ring)
{
	size_t index = map_get(&perf->by_id, record->id);
	struct sample sample;

	if (index >= perf->descriptors.n || !clock_read_sample(&perf->reader, &sample))
		return;

	const struct descriptor *clock = &perf->descriptors.at[index];

	if (!is_wanted(perf, clock, &sample))
		return;
	if (clock->step == FINE_CLOCK) {
		sample.seconds = perf->glimpses.sample_seconds;
	} else {
		const struct pace *pace = &perf->target.pace;
		double period = pace->periods[clock->step];
		unsigned gap =
			draw_gap(period, pace_full_period(clock->step, perf->target.table->spared));

		sample.seconds = period;
		sample.light =
			!polling_saw(&perf->polling, ring->ring.cpu, sample.time, period, gap) ||
			(pace->n_steps > 1 && clock_ring_needs_haste(ring));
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

static void weigh_start(struct perf_sampler *perf, const struct task_record *task)
{
	const struct thread *starter =
		thread_table_find(perf->target.table, (pid_t)task->parent_tid);

	if (task->pid != task->tid)
		glimpses_saw_thread(&perf->glimpses);
	if (starter && starter->public.processes_started + starter->public.threads_started == 2)
		anchor(perf, starter->public.tid);
}

void perf_take_record(struct clock_reader *reader, struct clock_ring *ring, double time)
{
	struct perf_sampler *perf = reader->owner;
	const void *record = reader->record;
	const struct task_record *task = record;

	perf->polling.last_record = time;
	if (task->header.type == PERF_RECORD_SAMPLE)
		take_sample(perf, record, ring);
	else if (task->header.type == PERF_RECORD_FORK)
		weigh_start(perf, task);
	else if (task->header.type == PERF_RECORD_EXIT)
		weigh_process(perf, thread_table_find(reader->table, (pid_t)task->tid), time);
	clock_pass_on(reader, time);
}
