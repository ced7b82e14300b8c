#include "collector/sweep/commands.h"

#include <errno.h>
#include <gsl/gsl_sort_double.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/map.h"
#include "collector/sweep/savings.h"
#include "collector/workload/runner.h"

#define LEAST_SHARE 0.03	/* of the time, for a row to be kept */
#define LEAST_WAITING_SHARE 0.1 /* the same for a row that does little but wait */
#define BUSY_THREAD_SHARE 0.15	/* of the running time */
#define TIMER_PERCENT 45	/* of reporting workloads are recorded without perf */
#define MOST_SAMPLES 1500.0	/* in a take with perf; a long run gets a lower rate */
#define THREADED_SECONDS 0.12
#define SAVING_TOLERANCE 0.03

enum {
	MOST_TIMINGS = 7,
	LENGTHS = 4,
	LEAST_TAKE_SAMPLES = 2 * ROW_LEAST_SAMPLES,
	STRETCH = 4, /* of a take that had fewer */
};

struct unit {
	const struct command_pair *pair;
	unsigned number;
	uint64_t lot; /* orders the units, and picks levels and lengths */
	char *name;
};

struct units {
	ARRAY_FIELDS(struct unit);
};

struct command_sweep {
	const struct recorded_options *options;
	struct symbols *symbols;
	struct unit_rows rows;
};

/* One of a unit's commands, and what its runs so far have shown. */
struct side {
	const struct unit *unit;
	const struct command_line *line;
	bool threaded, stretched;
	struct command_outcome latest;
};

bool command_unit_read(const char *name, struct command_unit *unit)
{
	// NOLINTNEXTLINE(cert-err34-c): so many hexadecimal digits always fit
	return sscanf(name, "workload/%16" SCNx64 "/%8" SCNx32, &unit->workload, &unit->version) ==
	       2;
}

static bool has_busy_threads(const struct recording *recording)
{
	double *running = g_new0(double, recording->threads.n + 1);
	double total = 0, most = 0;

	ARRAY_EACH(moment, recording->moments) {
		running[moment->thread] += moment->running;
		most = fmax(most, running[moment->thread]);
		total += moment->running;
	}
	g_free(running);
	return total - most > BUSY_THREAD_SHARE * total;
}

/* Lengths vary, as a user's regions do. The timer fires only at the kernel's tick. */
static double seconds_to_ask(const struct side *side, enum access access)
{
	static const double before[][LENGTHS] = { { 0.05, 0.05, 0.08, 0.15 },
						  { 0.2, 0.26, 0.3, 0.34 } };
	static const double after[][LENGTHS] = { { 0.05, 0.05, 0.05, 0.1 },
						 { 0.12, 0.14, 0.18, 0.28 } };
	bool is_before = side->line == &side->unit->pair->before;
	double seconds =
		(is_before ? before : after)[access == ACCESS_TIMER]
					    [hash_mix(side->unit->lot, is_before) % LENGTHS];

	if (side->stretched)
		return STRETCH * seconds;
	return side->threaded ? fmax(seconds, THREADED_SECONDS) : seconds;
}

static double sample_rate(const struct side *side, enum access access)
{
	double rate = side->threaded ? TAKE_THREADED_SAMPLE_RATE : TAKE_SAMPLE_RATE;

	if (access == ACCESS_TIMER)
		return 0;
	return side->latest.recording ? fmin(rate, MOST_SAMPLES / side->latest.recording->seconds)
				      : rate;
}

static int record_once(const struct command_sweep *sweep, struct side *side, enum access access)
{
	const struct recorded_options *options = sweep->options;
	const struct recorder_options recorder = {
		.capture = { .access = access, .fixed_rate = sample_rate(side, access) },
		.sources = options->sources,
		.counters = options->counters,
		.symbols = sweep->symbols,
	};
	const struct command_run run = {
		side->unit->pair, side->line,
		take_seconds(options, access, seconds_to_ask(side, access)), &recorder
	};

	recording_free(side->latest.recording);

	int err = command_run(&run, &side->latest);

	if (!err)
		side->threaded |= has_busy_threads(side->latest.recording);
	return err;
}

static double samples_of(const struct recording *recording)
{
	double samples = 0;

	ARRAY_EACH(region, recording->regions)
		samples += region->samples;
	return samples;
}

/* Only a run can show that there are threads, which the high rate has then held back; or that a
 * busy machine or a slow tick gives too few samples. */
static int record_side(const struct command_sweep *sweep, struct side *side, enum access access)
{
	bool was_threaded = side->threaded;
	int err = record_once(sweep, side, access);

	if (err)
		return err;
	side->stretched = side->unit->pair->reported &&
			  samples_of(side->latest.recording) < LEAST_TAKE_SAMPLES;
	if (side->stretched || (access != ACCESS_TIMER && side->threaded && !was_threaded))
		return record_once(sweep, side, access);
	return 0;
}

/* Other work only ever adds time, so the best runs count, once the second best bear them out. */
static int time_whole_runs(const struct command_pair *pair, double *slowdown)
{
	double before[MOST_TIMINGS], after[MOST_TIMINGS];

	for (size_t n = 1; n <= MOST_TIMINGS; n++) {
		struct command_outcome slow, fast;
		int err = command_run(&(struct command_run){ pair, .line = &pair->before }, &slow);

		if (!err)
			err = command_run(&(struct command_run){ pair, .line = &pair->after },
					  &fast);
		if (err)
			return err;
		before[n - 1] = slow.unit_seconds;
		after[n - 1] = fast.unit_seconds;
		gsl_sort(before, 1, n);
		gsl_sort(after, 1, n);
		*slowdown = before[0] / after[0];
		if (n > 1 && after[1] / before[0] - after[0] / before[1] < 2 * SAVING_TOLERANCE)
			break;
	}
	return 0;
}

/* `change` is NULL for a run without the fault. */
static void add_rows(struct command_sweep *sweep, const struct side *side,
		     const struct change *change, double slowdown)
{
	const struct command_pair *pair = side->unit->pair;
	const struct recording *recording = side->latest.recording;
	struct rows rows = rows_of(recording);
	g_autofree double *costs = change ? savings_by_row(change, &rows) : NULL;

	ARRAY_EACH(row, rows) {
		bool works = row->running >= LEAST_SHARE * rows.running && row->running > 0;
		bool waits = row->blocked >= LEAST_WAITING_SHARE * (rows.running + rows.blocked);
		/* Beside a fault that blocks, a waiting region may be its victim or merely idle. */
		bool doubtful = change && change->blocks && row_is_idle(recording, &rows, row);

		if (row->samples < ROW_LEAST_SAMPLES || !(works || waits) || doubtful)
			continue;
		unit_rows_add(&sweep->rows, recording, row,
			      (struct measurement){
				      .role = change		   ? ROLE_FAULT
					      : pair->before.words ? ROLE_COUNTERCASE
								   : ROLE_HEALTHY,
				      .pathology = g_strdup(pair->fault ? pair->fault->name : ""),
				      .family = g_strdup(pair->lineage),
				      .also = g_strdup(pair->also),
				      .flavour = g_strdup(FLAVOUR_COMMAND),
				      .variant = side->unit->number,
				      .slowdown = slowdown,
				      .cost = costs ? costs[row - rows.at] : 0,
			      });
	}
	rows_clear(&rows);
}

/* *slowdown is 0 until it is known. */
static int record_level(struct command_sweep *sweep, struct side *before, struct side *after,
			enum access access, double *slowdown)
{
	const struct command_pair *pair = before->unit->pair;
	int err = pair->before.words ? record_side(sweep, before, access) : 0;

	/* Reported times are only comparable at one rate. */
	after->threaded |= before->threaded;
	if (!err)
		err = record_side(sweep, after, access);
	if (!err && !*slowdown && !pair->reported)
		err = time_whole_runs(pair, slowdown);
	if (err)
		return err;
	if (!*slowdown)
		*slowdown = before->latest.unit_seconds / after->latest.unit_seconds;
	if (pair->before.words)
		add_rows(sweep, before,
			 &(struct change){ before->latest.recording, after->latest.recording,
					   1 - 1 / *slowdown,
					   pair->fault->flags & PATHOLOGY_BLOCKS },
			 *slowdown);
	add_rows(sweep, after, NULL, *slowdown);
	return 0;
}

/* As a mask. Further units of a workload go through the other levels. */
static unsigned levels_of(const struct recorded_options *options, const struct unit *unit)
{
	uint64_t lot = hash_text(0, unit->pair->name);
	unsigned first = lot % 100 < TIMER_PERCENT ? ACCESS_TIMER : ACCESS_USER + lot / 100 % 2;
	unsigned level = unit->pair->reported ? (first + unit->number) % ACCESS_LEVELS
					      : ACCESS_USER + (lot + unit->number) % 2;

	return 1U << MIN(level, options->access) | (unit->pair->reported ? 0 : 1U << ACCESS_TIMER);
}

static int record_unit(struct command_sweep *sweep, const struct unit *unit)
{
	struct side before = { unit, .line = &unit->pair->before };
	struct side after = { unit, .line = &unit->pair->after };
	double slowdown = unit->pair->before.words ? 0 : 1;
	int err = 0;

	unit_rows_drop_from(&sweep->rows, 0);
	for (enum access access = 0; access < ACCESS_LEVELS && !err; access++)
		if (levels_of(sweep->options, unit) >> access & 1)
			err = record_level(sweep, &before, &after, access, &slowdown);
	if (!err && !sweep->rows.rows.n) {
		const char *why =
			after.latest.recording ? after.latest.recording->why_unsampled : NULL;

		err = error_set(-ECHILD, "it gave too few samples; %s",
				why ? why : "make it run for a quarter of a second or more");
	}
	recording_free(before.latest.recording);
	recording_free(after.latest.recording);
	return err;
}

static int compare_units(const void *a, const void *b)
{
	const struct unit *left = a, *right = b;

	return take_order(left->number, left->lot, right->number, right->lot);
}

static struct units missing_units(const struct command_pairs *pairs,
				  const struct recorded_options *options,
				  const struct sweep_sink *sink)
{
	size_t each = 1 + MAX(options->variants, DEFAULT_VARIANTS) - DEFAULT_VARIANTS;
	struct units units = { 0 };

	for (size_t i = 0; i < pairs->n * each; i++) {
		const struct command_pair *pair = &pairs->at[i % pairs->n];
		unsigned number = (unsigned)(i / pairs->n);
		char *name = g_strdup_printf("workload/%016" PRIx64 "/%08" PRIx32 "/%u/%08" PRIx32,
					     hash_text(0, pair->name), pair->version, number,
					     take_setting(options));

		if (i % MAX(options->shards, 1) == options->shard &&
		    !sink->is_done(sink->context, name) &&
		    (!options->only || (pair->fault && !strcmp(options->only, pair->fault->name))))
			*ARRAY_ADD(units) =
				(struct unit){ pair, number, hash_text(number + 1, pair->name),
					       name };
		else
			g_free(name);
	}
	if (units.n)
		qsort(units.at, units.n, sizeof(*units.at), compare_units);
	return units;
}

int sweep_commands(const struct command_pairs *pairs, const struct recorded_options *options,
		   const struct sweep_sink *sink)
{
	struct command_sweep sweep = { options, .symbols = symbols_new() };
	struct units units = missing_units(pairs, options, sink);
	g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
	int err = 0;

	if (units.n)
		listener_warn(options->listener,
			      "the commands of the workloads will each be run several times");
	for (size_t i = 0; i < units.n && !err; i++) {
		const struct unit *unit = &units.at[i];

		listener_progress(options->listener, "recording workloads", i, units.n);
		if (g_hash_table_contains(failed, unit->pair))
			continue;
		err = record_unit(&sweep, unit);
		if (!err) {
			err = sink->store(sink->context, unit->name, &sweep.rows.events,
					  sweep.rows.rows.at, sweep.rows.rows.n);
		} else if (workload_failed(err)) {
			listener_warn(options->listener, "%s: [%s] is skipped: %s",
				      unit->pair->file, unit->pair->name, error_text());
			g_hash_table_add(failed, (void *)unit->pair);
			err = 0;
		}
	}
	if (!err && units.n)
		listener_progress(options->listener, "recording workloads", units.n, units.n);
	if (!err && units.n && g_hash_table_size(failed) == pairs->n)
		err = error_set(-ECHILD, "no workload could be recorded; mend them and try again");
	ARRAY_EACH(unit, units)
		g_free(unit->name);
	ARRAY_FREE(units);
	unit_rows_clear(&sweep.rows);
	symbols_free(sweep.symbols);
	return err;
}
