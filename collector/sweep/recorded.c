#include "collector/sweep/recorded.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/map.h"
#include "collector/sweep/families.h"
#include "collector/sweep/savings.h"
#include "collector/workload/runner.h"

#define TIMING_SECONDS 0.02
#define TIMER_SECONDS 0.11 /* the timer fires only at the kernel's tick */
#define ATTEMPTS 3	   /* at a take that has too few samples, each four times as long */
#define USUAL_CALLS 3
#define LONGEST_TAKE_SECONDS 60.0
#define LEAST_COUNTING 0.6 /* of the time that its counters want */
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
	struct unit_rows rows;
};

/* Shared with the kernel's process, which fills in the first two. */
struct script {
	struct variant_timing timing;
	double cpus_busy;
	enum role role;
	double seconds;
	unsigned calls; /* that are to fill them */
};

struct take {
	const struct unit *unit;
	struct runner *runner;
	enum role role;
	enum access access;
	double seconds;
	double counting_seconds; /* that a thread must run for its hardware counters; or 0 */
	bool begun;
};

static void time_kernels(struct variant *variant, G_GNUC_UNUSED void *context, void *shared)
{
	struct script *script = shared;

	script->timing = variant_time(variant, TIMING_SECONDS);
}

static void play_role(struct variant *variant, G_GNUC_UNUSED void *context, void *shared)
{
	const struct script script = *(const struct script *)shared;
	double unit =
		script.role == ROLE_FAULT ? script.timing.slow_seconds : script.timing.fast_seconds;
	double end = clock_seconds() + script.seconds * 0.9;
	double call = script.seconds / script.calls;

	do {
		variant_run(variant, script.role, (uint64_t)fmax(call / unit, 1));
		call = script.seconds / USUAL_CALLS;
	} while (clock_seconds() < end);
}

static struct script *script_of(const struct take *take)
{
	return runner_shared(take->runner);
}

static void begin_take(void *context)
{
	struct take *take = context;

	script_of(take)->role = take->role;
	script_of(take)->seconds = take->seconds;
	/* A call may start its own threads, which must outlast their counters' turns. */
	script_of(take)->calls = take->counting_seconds > 0 ? 1 : USUAL_CALLS;
	take->begun = true;
	runner_begin(take->runner, play_role, NULL);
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

/* Its threads ran too briefly for every group of hardware counters to have its turns. */
static bool is_poorly_counted(const struct take *take, const struct recording *recording,
			      const struct row *row)
{
	bool poor = row->running < take->counting_seconds * LEAST_COUNTING;

	for (size_t e = 0; e < recording->events.n; e++)
		poor |= recording->events.at[e].source == SOURCE_PMU && isnan(row->counts[e]);
	return poor;
}

/* Returns whether the take gave what it is for: a row of the fault, or any of the counter-case.
 * Faults are few, so one that was poorly counted gets a second try. */
static bool add_rows(struct recorded_sweep *sweep, const struct take *take,
		     const struct recording *recording, bool first_try)
{
	const struct unit *unit = take->unit;
	struct rows rows = rows_of(recording);
	double guilty_running = 1e-9;
	bool enough = false;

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
		enough |= take->role != ROLE_FAULT ||
			  (guilty && !(first_try && is_poorly_counted(take, recording, row)));
		if (doubtful)
			continue;

		struct measurement measurement = variant_measurement(
			unit->family, unit->number, guilty ? ROLE_FAULT : ROLE_COUNTERCASE,
			script_of(take)->timing.slowdown);

		measurement.cost =
			fmin(measurement.cost * rows.running / guilty_running, MOST_ROW_COST);
		unit_rows_add(&sweep->rows, recording, row, measurement);
	}
	rows_clear(&rows);
	return enough;
}

/* A kernel that died is the cause of whatever went wrong with its recording. */
static int end_take(struct take *take, int recorder_err)
{
	if (!take->begun)
		begin_take(take);

	int err = runner_wait(take->runner, NULL);

	if (err || !recorder_err)
		return err;
	return error_set(recorder_err, "cannot record kernel family %s: %s",
			 take->unit->family->name, error_text());
}

static int record_take(struct recorded_sweep *sweep, struct take take)
{
	/* Lengths vary, as a user's regions do. */
	static const double samples[] = { 50, 70, 100, 160 };
	const struct recorded_options *options = sweep->options;
	double busy = script_of(&take)->cpus_busy;
	double rate = busy > 1.15 || busy < 0.8 ? TAKE_THREADED_SAMPLE_RATE : TAKE_SAMPLE_RATE;
	struct recorder_options recorder = {
		.capture = { .pid = runner_pid(take.runner),
			     .access = take.access,
			     .trace = true,
			     .duration = options->patience > 0 ? options->patience
							       : LONGEST_TAKE_SECONDS,
			     .until_fd = runner_fd(take.runner),
			     .fixed_rate = rate },
		.sources = options->sources,
		.counters = options->counters,
		.symbols = sweep->symbols,
		.ready = begin_take,
		.context = &take,
	};
	size_t earlier_rows = sweep->rows.rows.n;
	bool enough = false;
	int err = 0;

	take.seconds = samples[options->quick ? 0
					      : hash_mix(take.unit->lot, take.role) %
							G_N_ELEMENTS(samples)] /
		       rate;
	take.seconds = take.access == ACCESS_TIMER ? TIMER_SECONDS : fmin(take.seconds, 0.07);
	take.counting_seconds = take_seconds(options, take.access, 0);
	take.seconds = fmax(take.seconds, take.counting_seconds);

	/* On a busy machine the kernel runs for only a part of the take. */
	for (int attempt = 0; attempt < ATTEMPTS && !err && !enough; attempt++) {
		struct recording *recording = NULL;
		int status;

		take.begun = false;
		unit_rows_drop_from(&sweep->rows, earlier_rows);
		err = end_take(&take, recorder_run(&recorder, &recording, &status));
		if (!err)
			enough = add_rows(sweep, &take, recording, !attempt);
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

static int record_levels(struct recorded_sweep *sweep, const struct unit *unit,
			 struct runner *runner)
{
	bool has_fault = variant_build(unit->family, unit->number)->family->slow;
	struct script *script = runner_shared(runner);
	struct run_result timed;

	runner_begin(runner, time_kernels, NULL);

	int err = runner_wait(runner, &timed);

	if (err)
		return err;
	script->cpus_busy = (timed.user_seconds + timed.kernel_seconds) / timed.seconds;
	for (enum access access = 0; access < ACCESS_LEVELS && !err; access++) {
		if (!(levels_of(sweep->options, unit) >> access & 1))
			continue;
		if (has_fault)
			err = record_take(
				sweep, (struct take){ unit, runner, ROLE_FAULT, .access = access });
		if (!err)
			err = record_take(sweep, (struct take){ unit, runner, ROLE_COUNTERCASE,
								.access = access });
	}
	return err;
}

static int record_unit(struct recorded_sweep *sweep, const struct unit *unit)
{
	const struct workload workload = { unit->family, unit->number, sizeof(struct script),
					   sweep->options->cpu,
					   .patience = sweep->options->patience };
	struct runner *runner = NULL;
	int err = runner_new(&runner, &workload);

	if (runner)
		err = record_levels(sweep, unit, runner);
	else if (err == -ENOTSUP) /* stored with no rows, so that it is not tried again */
		err = 0;
	runner_free(runner);
	if (!err)
		err = sweep->sink->store(sweep->sink->context, unit->name, &sweep->rows.events,
					 sweep->rows.rows.at, sweep->rows.rows.n);
	unit_rows_drop_from(&sweep->rows, 0);
	return err;
}

static int compare_units(const void *a, const void *b)
{
	const struct unit *left = a, *right = b;

	return take_order(left->number, left->lot, right->number, right->lot);
}

int sweep_recorded(const struct recorded_options *options, const struct sweep_sink *sink)
{
	struct recorded_sweep sweep = { .options = options,
					.sink = sink,
					.symbols = symbols_new() };
	ARRAY(struct unit) units = { 0 };
	struct family_list failed = { 0 };
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);
	int err = 0;

	for (size_t i = 0; i < n * options->variants; i++) {
		const struct catalogue_family *family = &families[i % n];
		unsigned number = (unsigned)(i / n);
		char *name = g_strdup_printf("recorded/%s/%s/%u/%08" PRIx32, family->pathology_name,
					     family->name, number, take_setting(options));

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
	for (size_t i = 0; i <= units.n && !err; i++) {
		listener_progress(options->listener, "recording kernels", i, units.n);
		if (i < units.n && !family_is_listed(&failed, units.at[i].family))
			err = family_excuse(&failed, units.at[i].family,
					    record_unit(&sweep, &units.at[i]), options->listener);
	}
	ARRAY_EACH(unit, units)
		g_free(unit->name);
	ARRAY_FREE(failed);
	ARRAY_FREE(units);
	unit_rows_clear(&sweep.rows);
	symbols_free(sweep.symbols);
	return err;
}
