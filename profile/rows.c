#include "profile/rows.h"

#include <math.h>

#include "base/map.h"

#define SMALL_SHARE 0.02
/* Of a pool's time. A hardware counter that saw so much of it stands for the rest. */
#define LEAST_COUNTED 0.8

static void row_add(struct row *row, const struct recording *recording, size_t index)
{
	const struct region *region = &recording->regions.at[index];

	if (!row->regions.n) {
		row->counts = g_new0(float, recording->events.n + 1);
		row->errors = g_new0(float, recording->events.n + 1);
	}
	*ARRAY_ADD(row->regions) = index;
	row->process = region->process;
	row->running += region->running;
	row->blocked += region->blocked;
	row->samples += region->samples;
	for (size_t e = 0; e < recording->events.n; e++) {
		row->counts[e] += region->counts[e];
		if (region->errors)
			row->errors[e] = hypotf(row->errors[e], region->errors[e]);
	}
}

static void make_up_for_uncounted(struct row *row, const struct recording *recording, size_t event)
{
	double count = 0, error = 0, running = 0;

	ARRAY_EACH(index, row->regions) {
		const struct region *region = &recording->regions.at[*index];

		if (isnan(region->counts[event]))
			continue;
		count += region->counts[event];
		error = hypot(error, region->errors ? region->errors[event] : 0);
		running += region->running;
	}
	if (running > LEAST_COUNTED * row->running) {
		row->counts[event] = (float)(count * row->running / running);
		row->errors[event] = (float)(error * row->running / running);
	}
}

struct rows rows_of(const struct recording *recording)
{
	struct rows rows = { 0 };
	struct map pools = { 0 };

	ARRAY_EACH(region, recording->regions) {
		rows.running += region->running;
		rows.blocked += region->blocked;
	}
	for (size_t i = 0; i < recording->regions.n; i++) {
		const struct region *region = &recording->regions.at[i];
		bool small = region->samples < ROW_LEAST_SAMPLES ||
			     region->running + region->blocked < SMALL_SHARE * rows.running;
		uint64_t pool = hash_mix(region->process, region->blocked > region->running);
		size_t index = small ? map_get(&pools, pool) : NONE;
		struct row *row = index < rows.n ? &rows.at[index] : ARRAY_ADD(rows);

		if (small)
			map_put(&pools, pool, (size_t)(row - rows.at));
		row_add(row, recording, i);
	}
	ARRAY_EACH(row, rows)
		for (size_t e = 0; e < recording->events.n; e++)
			if (recording->events.at[e].source == SOURCE_PMU && isnan(row->counts[e]))
				make_up_for_uncounted(row, recording, e);
	map_clear(&pools);
	return rows;
}

void rows_clear(struct rows *rows)
{
	ARRAY_EACH(row, *rows) {
		ARRAY_FREE(row->regions);
		g_free(row->counts);
		g_free(row->errors);
	}
	ARRAY_FREE(*rows);
}
