#include "collector/sweep/recorded.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/map.h"
#include "base/progress.h"
#include "collector/pmu/plan.h"
#include "collector/recorder.h"
#include "collector/sweep/runner.h"
#include "profile/rows.h"

#define TIMING_SECONDS 0.02
#define SAMPLE_RATE 2500.0
/* Bursts take a core's time, which threads must keep if they are to run side by side. */
#define THREADED_SAMPLE_RATE 600.0
#define TIMER_SECONDS 0.11 /* the timer fires only at the kernel's tick */
#define ROTATIONS 3	   /* turns that each group of hardware counters gets in a take */
#define ATTEMPTS 3	   /* at a take that has too few samples, each four times as long */
#define LEAST_SHARE 0.1	   /* of the time, for a region to be a row */

struct unit {
	const struct catalogue_family *family;
	unsigned number;
	uint64_t lot; /* orders the units, and picks levels and lengths */
	char *name;
};

struct recorded_sweep {
	const struct recorded_options *options;
	const struct sweep_sink *sink;
	struct symbols *symbols;
	struct event_table events;
	ARRAY(struct measurement) rows; /* of the current unit; each has `events.n` counts */
};

struct take {
	const struct unit *unit;
	const struct runner *runner;
	enum role role;
	enum access access;
	double seconds;
};

static void begin_take(void *context)
{
	const struct take *take = context;

	runner_begin(take->runner, take->role, take->seconds);
}

static void learn_events(struct recorded_sweep *sweep, const struct event_table *events)
{
	size_t before = sweep->events.n;

	ARRAY_EACH(event, *events)
		event_table_add(&sweep->events, event);
	ARRAY_EACH(row, sweep->rows) {
		float *wider =
			memcpy(counts_new(sweep->events.n), row->counts, before * sizeof(float));

		g_free(row->counts);
		row->counts = wider;
	}
}

static bool lies_in(const struct recording *recording, const struct stack *stack, uint64_t start,
		    uint64_t end)
{
	size_t function;
	uint64_t offset =
		recording->frames.at[stack->frames.at[stack_place(recording, stack, &function)]]
			.offset;

	return offset >= start && offset < end;
}

/* The runner is a fork of this process, so its functions lie at the same offsets as ours. */
static bool is_guilty(const struct recorded_sweep *sweep, const struct unit *unit,
		      const struct recording *recording, const struct row *row)
{
	void (*guilty)(void) = variant_build(unit->family, unit->number)->family->guilty;

	if (!guilty)
		return true;

	struct code_address code =
		space_locate_code(symbols_space(sweep->symbols, getpid()), (uintptr_t)guilty);
	uint64_t start, end;
	double inside = 0;

	if (!symbols_function(sweep->symbols, code, &start, &end))
		return true;
	ARRAY_EACH(region, row->regions)
		ARRAY_EACH(stack, recording->stacks)
			if (stack->region == *region && lies_in(recording, stack, start, end))
				inside += stack->running + stack->blocked;
	return inside >= (row->running + row->blocked) / 3;
}

/* Returns whether any region had the samples that a row needs. */
static bool add_rows(struct recorded_sweep *sweep, const struct take *take,
		     const struct recording *recording)
{
	const struct unit *unit = take->unit;
	struct rows rows = rows_of(recording);
	double guilty_running = 1e-9;
	bool enough = false;

	learn_events(sweep, &recording->events);
	ARRAY_EACH(row, rows)
		guilty_running += is_guilty(sweep, unit, recording, row) ? row->running : 0;
	ARRAY_EACH(row, rows) {
		bool works = row->running >= LEAST_SHARE * rows.running;
		bool waits = row->blocked >= LEAST_SHARE * (rows.running + rows.blocked);
		bool guilty =
			take->role == ROLE_FAULT && works && is_guilty(sweep, unit, recording, row);
		/* Beside a fault that blocks, a waiting region may be its victim or merely idle. */
		bool doubtful = take->role == ROLE_FAULT && !guilty &&
				(unit->family->pathology->flags & PATHOLOGY_BLOCKS);

		if (row->samples < ROW_LEAST_SAMPLES || !(works || waits))
			continue;
		enough = true;
		if (doubtful)
			continue;

		struct measurement measurement = variant_measurement(
			unit->family, unit->number, guilty ? ROLE_FAULT : ROLE_COUNTERCASE,
			take->runner->report.timing.slowdown);

		measurement.method = METHOD_RECORDED;
		measurement.access = recording->access;
		measurement.cost = fmin(measurement.cost * rows.running / guilty_running, 0.99);
		measurement.running = row->running;
		measurement.blocked = row->blocked;
		measurement.samples = row->samples;
		measurement.counts = counts_new(sweep->events.n);
		for (size_t e = 0; e < recording->events.n; e++)
			measurement.counts[event_table_find(
				&sweep->events, recording->events.at[e].name)] = row->counts[e];
		*ARRAY_ADD(sweep->rows) = measurement;
	}
	rows_clear(&rows);
	return enough;
}

static int record_take(struct recorded_sweep *sweep, struct take take)
{
	/* Lengths vary, as a user's regions do. */
	static const double samples[] = { 50, 70, 100, 160 };
	const struct recorded_options *options = sweep->options;
	double busy = take.runner->report.cpus_busy;
	double rate = busy > 1.15 || busy < 0.8 ? THREADED_SAMPLE_RATE : SAMPLE_RATE;
	struct recorder_options recorder = {
		.capture = { .pid = take.runner->pid,
			     .access = take.access,
			     .duration = 60,
			     .until_fd = take.runner->socket,
			     .fixed_rate = rate },
		.sources = options->sources,
		.counters = options->counters,
		.symbols = sweep->symbols,
		.ready = begin_take,
		.context = &take,
	};
	bool enough = false;
	int err = 0;

	take.seconds = samples[options->quick ? 0
					      : hash_mix(take.unit->lot, take.role) %
							G_N_ELEMENTS(samples)] /
		       rate;
	take.seconds = take.access == ACCESS_TIMER ? TIMER_SECONDS : fmin(take.seconds, 0.07);
	if (take.access != ACCESS_TIMER)
		take.seconds =
			fmax(take.seconds, ROTATIONS * pmu_rotation_seconds(options->counters));

	/* On a busy machine the kernel runs for only a part of the take. */
	for (int attempt = 0; attempt < ATTEMPTS && !err && !enough; attempt++) {
		struct recording *recording = NULL;
		int status;

		err = recorder_run(&recorder, &recording, &status);
		if (!err)
			err = runner_wait(take.runner);
		if (!err)
			enough = add_rows(sweep, &take, recording);
		recording_free(recording);
		take.seconds *= 4;
	}
	return err;
}

/* Every variant is recorded at one of the perf levels, and some with the slow timer as well. */
static unsigned levels_of(const struct recorded_options *options, const struct unit *unit)
{
	uint64_t turn = hash_text(0, unit->family->name) % 12 + unit->number;
	unsigned timer = 1U << ACCESS_TIMER;

	if (options->access == ACCESS_TIMER)
		return timer;
	return 1U << (turn % 2 ? ACCESS_USER : options->access) |
	       (turn % (options->quick ? 12 : 3) ? 0 : timer);
}

static int record_unit(struct recorded_sweep *sweep, const struct unit *unit)
{
	const struct recorded_options *options = sweep->options;
	bool has_fault = variant_build(unit->family, unit->number)->family->slow;
	struct runner runner;
	int err = runner_start(&runner, unit->family, unit->number, options->cpu, TIMING_SECONDS);

	for (enum access access = 0; access < ACCESS_LEVELS && !err && runner.report.runs;
	     access++) {
		if (!(levels_of(options, unit) >> access & 1))
			continue;
		if (has_fault)
			err = record_take(sweep,
					  (struct take){ unit, &runner, ROLE_FAULT, access, 0 });
		if (!err)
			err = record_take(
				sweep, (struct take){ unit, &runner, ROLE_COUNTERCASE, access, 0 });
	}
	runner_stop(&runner);
	if (err)
		error_set(err, "cannot record kernel family %s: %s", unit->family->name,
			  error_text());
	else
		err = sweep->sink->store(sweep->sink->context, unit->name, &sweep->events,
					 sweep->rows.at, sweep->rows.n);
	ARRAY_EACH(row, sweep->rows)
		measurement_clear(row);
	ARRAY_FREE(sweep->rows);
	return err;
}

/* A unit is repeated when what it would measure has changed. */
static uint32_t setting_of(const struct recorded_options *options)
{
	uint64_t hash = hash_mix(options->sources, options->access);

	for (size_t i = 0; options->counters && i < options->counters->n; i++)
		hash = hash_mix(hash_mix(hash, options->counters->at[i].config),
				options->counters->at[i].config1);
	return (uint32_t)hash;
}

/* Shuffled, so that a drift in the machine's speed falls on no one pathology. */
static int compare_units(const void *a, const void *b)
{
	const struct unit *left = a, *right = b;

	if (left->number != right->number)
		return left->number < right->number ? -1 : 1;
	return (left->lot > right->lot) - (left->lot < right->lot);
}

int sweep_recorded(const struct recorded_options *options, const struct sweep_sink *sink)
{
	struct recorded_sweep sweep = { .options = options,
					.sink = sink,
					.symbols = symbols_new() };
	ARRAY(struct unit) units = { 0 };
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);
	int err = 0;

	for (size_t i = 0; i < n * options->variants; i++) {
		const struct catalogue_family *family = &families[i % n];
		unsigned number = (unsigned)(i / n);
		char *name = g_strdup_printf("recorded/%s/%s/%u/%08" PRIx32, family->pathology_name,
					     family->name, number, setting_of(options));

		if (i % MAX(options->shards, 1) == options->shard &&
		    !sink->is_done(sink->context, name) &&
		    (!options->only || !strcmp(options->only, family->pathology_name)))
			*ARRAY_ADD(units) = (struct unit){ family, number,
							   hash_text(number, family->name), name };
		else
			g_free(name);
	}
	if (units.n)
		qsort(units.at, units.n, sizeof(*units.at), compare_units);

	struct progress progress = progress_start("recording kernels", units.n);

	ARRAY_EACH(unit, units) {
		if (!err)
			err = record_unit(&sweep, unit);
		if (!err)
			progress_step(&progress);
		g_free(unit->name);
	}
	ARRAY_FREE(units);
	event_table_clear(&sweep.events);
	symbols_free(sweep.symbols);
	return err;
}
