/* The probe as an event source: at each sample, a burst is run, marked and counted. */
#include "collector/source.h"
#include "collector/probe/counts/cause.h"
#include "collector/probe/counts/company.h"
#include "collector/probe/counts/places.h"
#include "collector/probe/counts/speed.h"
#include "collector/probe/counts/spin_loop.h"
#include "collector/probe/counts/stalls.h"
#include "collector/probe/reader.h"

/* The speed is the time behind plain steps over their number, and stalls.c adds that time. Where
 * there are few of them the modelled speed fills in, weighing as much as this share of plain steps.
 */
#define MODEL_WEIGHT 0.05

enum {
	READ_BUDGET = 64,
	PROCESSES = 8,					  /* remembered at once */
	DECODED_BUDGET = MACHINE_ROOM + MACHINE_ROOM / 8, /* for all of them; 300 bytes each */
	LEAST_STAY = 2000,    /* bursts for which a full cache of instructions is kept */
	SHORTEST_WEIGHT = 40, /* instructions: a tiny burst must not give huge rates */
};

struct probed_process {
	uint64_t space;
	uint32_t last_burst; /* 0 in a free slot */
	uint32_t bursts;
	struct machine *machine;
	struct reader *reader;
	struct histories histories;
	struct stalls stalls;
	struct company company;
};

struct probe {
	struct tally *tally;
	struct probe_events events;
	struct probed_process processes[PROCESSES];
	struct memory *memory;
	struct lines *lines;
	struct predictor predictor;
	struct read_lines read_lines;
	struct done_work done_work;
	struct speedometer speedometer;
	struct sample sample; /* the latest, with all the time that its burst stands for */
	struct trace trace;
};

static int probe_open(void **state, const struct source_context *context)
{
	struct probe *probe = g_new0(struct probe, 1);

	probe->tally = context->tally;
	probe->memory = memory_new();
	probe->lines = lines_new();
	probe->trace.cpu = context->cpu;
	probe->trace.l1 = host_l1_geometry();
	probe->trace.number = LATELY;
	probe_events_add(&probe->events, context->events);
	*state = probe;
	return 0;
}

static void retire(struct probe *probe, struct probed_process *process)
{
	stalls_charge(&process->stalls, &process->histories, probe->trace.cpu, &probe->events,
		      probe->tally);
	ARRAY_FREE(process->histories.by_instruction);
	ARRAY_FREE(process->histories.accesses);
	machine_free(process->machine);
	reader_free(process->reader);
	*process = (struct probed_process){ 0 };
}

/* Keeps memory bounded, and lets a long run of a large program move on to other code. */
static void make_room(struct probe *probe)
{
	struct probed_process *stalest = NULL;
	size_t decoded = 0;

	for (struct probed_process *at = probe->processes; at < probe->processes + PROCESSES;
	     at++) {
		if (at->bursts >= LEAST_STAY && machine_size(at->machine) == MACHINE_ROOM)
			retire(probe, at);
		if (!at->last_burst)
			continue;
		decoded += machine_size(at->machine);
		if (!stalest || at->last_burst < stalest->last_burst)
			stalest = at;
	}
	if (stalest && decoded > DECODED_BUDGET)
		retire(probe, stalest);
}

static struct probed_process *process_of(struct probe *probe, const struct sighting *sighting)
{
	struct probed_process *oldest = probe->processes;

	for (struct probed_process *at = probe->processes; at < probe->processes + PROCESSES;
	     at++) {
		if (at->last_burst && at->space == space_id(sighting->space))
			return at;
		if (at->last_burst < oldest->last_burst)
			oldest = at;
	}
	retire(probe, oldest);
	oldest->space = space_id(sighting->space);
	oldest->machine = machine_new();
	oldest->reader = reader_new(sighting->sample->pid, sighting->space);
	return oldest;
}

/* Each burst weighs as much as the time that its sample stands for, however long it ran. */
static void count_burst(struct probe *probe, size_t site)
{
	struct trace *trace = &probe->trace;
	double seconds = trace->sample->seconds;
	double step_weight = seconds / (double)MAX(trace->burst.n, SHORTEST_WEIGHT);
	size_t measures = trace->sample->at_syscall ? MEASURE_FIRST_OUTSIDE_CALLS : MEASURE_COUNT;

	for (size_t m = 0; m < COUNTED_MARKS; m++)
		tally_add(probe->tally, site, probe->events.rate[m],
			  trace->counts[m] * step_weight);
	for (size_t m = 0; m < measures; m++)
		tally_add(probe->tally, site, probe->events.measure[m],
			  trace->measures[m] *
				  (measure_is_per_instruction(m) ? step_weight : seconds));
}

static void run_passes(struct probe *probe, struct probed_process *process)
{
	struct trace *trace = &probe->trace;

	company_note(&process->company, trace);
	mark_control(trace, &probe->predictor);
	mark_accesses(trace, probe->lines);
	mark_surprises(trace, &process->stalls.forks, probe->memory);
	mark_flow(trace);
	mark_iterations(trace);
	mark_rereads(trace, &probe->read_lines, probe->memory);
	mark_plain(trace);
}

/* What the sample's own time goes to. While a thread spins, its burst does not show that. */
static void measure_work(struct probe *probe)
{
	struct trace *trace = &probe->trace;
	double *measures = trace->measures;

	if (measures[MEASURE_SPINNING] <= 0) {
		measure_styles(trace);
		measure_transfers(trace);
		measure_timing(trace);
		measure_repeats(trace, &probe->done_work);
	}
	measures[MEASURE_PLAIN_STEPS] = trace->counts[MARK_BEHIND_PLAIN] / (double)trace->burst.n;
	measures[MEASURE_SPEED_EVIDENCE] = measures[MEASURE_PLAIN_STEPS] + MODEL_WEIGHT;
	measures[MEASURE_FULL_SPEED] = measures[MEASURE_FOR_ISSUE] * MODEL_WEIGHT;
}

static void probe_sample(void *state, const struct sighting *sighting)
{
	struct probe *probe = state;
	struct trace *trace = &probe->trace;
	struct sample *sample = &probe->sample;

	*sample = *sighting->sample;
	if (sample->kind != SAMPLE_RUNNING || sample->snapshot.foreign || sample->light)
		return;
	sample->seconds += sample->light_seconds;
	make_room(probe);

	struct probed_process *process = process_of(probe, sighting);
	struct memory_reader reader = reader_interface(process->reader);

	process->last_burst = ++trace->number;
	process->bursts++;
	trace->sample = sample;
	trace->space = process->space;
	trace->histories = &process->histories;
	trace->burst = (struct burst){ .steps = trace->steps,
				       .values = trace->values,
				       .room = BURST_ROOM };
	memory_begin(probe->memory, &reader, &sample->snapshot, READ_BUDGET);

	const struct instruction *previous =
		machine_previous(process->machine, probe->memory, sample->snapshot.pc);
	bool looks_idle = (previous && previous->operation == OP_PAUSE) ||
			  is_in_spin_loop(process->machine, probe->memory, sample->snapshot.pc);

	machine_run(process->machine, &sample->snapshot, probe->memory, &trace->burst);
	if (!trace->burst.n)
		return;
	while (process->histories.by_instruction.n < machine_size(process->machine))
		(void)ARRAY_ADD(process->histories.by_instruction);

	double *measures = memset(trace->measures, 0, sizeof(trace->measures));

	run_passes(probe, process);
	stalls_add(&process->stalls, trace, sighting->site, previous);
	company_measure(&process->company, trace, looks_idle);
	measure_work(probe);
	measures[MEASURE_SECONDS] = measures[MEASURE_COVERED] = 1;
	measures[MEASURE_INSTRUCTIONS] = measures[MEASURE_BURST_LENGTH] = (double)trace->burst.n;
	measures[MEASURE_ABSENT_PAGES] = memory_absent_pages(probe->memory);
	measures[MEASURE_LIBRARY] = sighting->in_library;
	measures[MEASURE_ENDS_IN_SYSCALL] = trace->burst.end == BURST_SYSCALL;
	measures[MEASURE_NANOSECONDS] = speedometer_read(&probe->speedometer, trace);
	measures[MEASURE_TIMED] = measures[MEASURE_NANOSECONDS] > 0;
	measures[MEASURE_MODELLED_CYCLE] =
		measures[MEASURE_NANOSECONDS] * measures[MEASURE_MODELLED_SPEED];
	count_burst(probe, sighting->site);
	note_cause(trace, previous, sighting, probe->tally);
	note_loops(trace, sighting, probe->tally);
	note_clues(trace, probe->lines, sighting, &probe->events, probe->tally);
}

static void retire_all(struct probe *probe)
{
	for (size_t i = 0; i < PROCESSES; i++)
		retire(probe, &probe->processes[i]);
}

static void probe_finish(void *state)
{
	struct probe *probe = state;

	retire_all(probe);
	tally_count_unseen_calls(probe->tally, probe->events.measure[MEASURE_COVERED]);
}

static void probe_close(void *state)
{
	struct probe *probe = state;

	retire_all(probe);
	memory_free(probe->memory);
	g_free(probe->lines);
	g_free(probe);
}

const struct event_source probe_source = {
	.source = SOURCE_PROBE,
	.open = probe_open,
	.sample = probe_sample,
	.finish = probe_finish,
	.close = probe_close,
};
