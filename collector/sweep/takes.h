/* What the recorded sweeps of kernels and of commands share. A take is one recording. */
#pragma once

#include "base/listener.h"
#include "collector/recorder.h"
#include "profile/rows.h"
#include "profile/sweep.h"

#define TAKE_SAMPLE_RATE 2500.0
/* Bursts take a core's time, which threads must keep if they are to run side by side. */
#define TAKE_THREADED_SAMPLE_RATE 600.0
#define DEFAULT_VARIANTS 4
#define VARIANTS_WITH_COUNTERS 2 /* whose turns make a take several times as long */

struct recorded_options {
	const struct cpu *cpu; /* whose caches size the kernels; NULL for the host */
	unsigned sources;
	enum access access;		    /* the best level to use; the lower ones get rows too */
	const struct event_table *counters; /* hardware events to sample, or NULL */
	unsigned variants;		    /* of each family */
	bool quick;			    /* shorter runs, at one level each */
	const char *only;		    /* a pathology, or NULL for all */
	unsigned shard, shards;		    /* does part `shard`, from 0, of `shards` */
	double patience;		    /* see struct workload */
	const struct listener *listener;
};

/* The rows of the unit that is being recorded. A zeroed one is empty. */
struct unit_rows {
	struct event_table events;
	ARRAY(struct measurement) rows; /* each has `events.n` counts */
};

/* Adds a row of the recording, with the names and labels of `labelled`, whose parts it takes over.
 */
void unit_rows_add(struct unit_rows *unit, const struct recording *recording, const struct row *row,
		   struct measurement labelled);
void unit_rows_drop_from(struct unit_rows *unit, size_t first);
void unit_rows_clear(struct unit_rows *unit);

/* Part of a unit's name, so that it is repeated when what it would measure has changed. */
uint32_t take_setting(const struct recorded_options *options);

/* `seconds`, or more if the hardware counters need that for their turns. */
double take_seconds(const struct recorded_options *options, enum access access, double seconds);

/* For qsort(): units go by their number, and then by lot, so that a drift in the machine's speed
 * falls on no one pathology. */
int take_order(unsigned number, uint64_t lot, unsigned other_number, uint64_t other_lot);
