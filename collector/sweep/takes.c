#include "collector/sweep/takes.h"

#include <math.h>
#include <string.h>

#include "base/map.h"
#include "collector/pmu/plan.h"

#define ROTATIONS 3 /* turns that each group of hardware counters gets in a take */

static void learn_events(struct unit_rows *unit, const struct event_table *events)
{
	size_t before = unit->events.n;

	ARRAY_EACH(event, *events)
		event_table_add(&unit->events, event);
	if (unit->events.n == before)
		return;
	ARRAY_EACH(row, unit->rows) {
		float *wider =
			memcpy(counts_new(unit->events.n), row->counts, before * sizeof(float));

		g_free(row->counts);
		row->counts = wider;
	}
}

void unit_rows_add(struct unit_rows *unit, const struct recording *recording, const struct row *row,
		   struct measurement labelled)
{
	learn_events(unit, &recording->events);
	labelled.method = METHOD_RECORDED;
	labelled.access = recording->access;
	labelled.running = row->running;
	labelled.blocked = row->blocked;
	labelled.samples = row->samples;
	labelled.counts = counts_new(unit->events.n);
	for (size_t e = 0; e < recording->events.n; e++)
		labelled.counts[event_table_find(&unit->events, recording->events.at[e].name)] =
			row->counts[e];
	*ARRAY_ADD(unit->rows) = labelled;
}

void unit_rows_drop_from(struct unit_rows *unit, size_t first)
{
	while (unit->rows.n > first)
		measurement_clear(&unit->rows.at[--unit->rows.n]);
}

void unit_rows_clear(struct unit_rows *unit)
{
	unit_rows_drop_from(unit, 0);
	ARRAY_FREE(unit->rows);
	event_table_clear(&unit->events);
}

/* Counters that are recalled from the store come in another order than when they were planned, so
 * the order must not matter. */
uint32_t take_setting(const struct recorded_options *options)
{
	uint64_t hash = hash_mix(options->sources, options->access);

	for (size_t i = 0; options->counters && i < options->counters->n; i++)
		hash += event_meaning(&options->counters->at[i]);
	return (uint32_t)hash;
}

double take_seconds(const struct recorded_options *options, enum access access, double seconds)
{
	return access == ACCESS_TIMER
		       ? seconds
		       : fmax(seconds, ROTATIONS * pmu_rotation_seconds(options->counters));
}

int take_order(unsigned number, uint64_t lot, unsigned other_number, uint64_t other_lot)
{
	if (number != other_number)
		return number < other_number ? -1 : 1;
	return (lot > other_lot) - (lot < other_lot);
}
