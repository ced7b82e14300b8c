#include "models/archive.h"

#include <math.h>
#include <string.h>

enum {
	ROUNDED_BITS = 8,
};

static bool archive_is_done(void *context, const char *unit)
{
	(void)context;
	(void)unit;
	return false;
}

static int archive_store(void *context, const char *unit, const struct event_table *events,
			 const struct measurement *rows, size_t n)
{
	struct archive *archive = context;

	if (!archive->units.n)
		ARRAY_EACH(event, *events)
			event_table_add(&archive->sweep.events, event);
	g_assert(events->n == archive->sweep.events.n);
	*ARRAY_ADD(archive->units) = (struct archived_unit){ g_strdup(unit), n };
	for (size_t i = 0; i < n; i++) {
		struct measurement *copy = ARRAY_ADD(archive->sweep.rows);

		*copy = measurement_copy(&rows[i], events->n);
		memcpy(copy->counts, rows[i].counts, events->n * sizeof(float));
	}
	return 0;
}

struct sweep_sink archive_sink(struct archive *archive)
{
	return (struct sweep_sink){ archive, archive_is_done, archive_store };
}

int archive_replay(const struct archive *archive, const struct sweep_sink *sink, size_t *passed)
{
	size_t first = 0;

	ARRAY_EACH(unit, archive->units) {
		if (!sink->is_done(sink->context, unit->name)) {
			int err = sink->store(sink->context, unit->name, &archive->sweep.events,
					      unit->rows ? &archive->sweep.rows.at[first] : NULL,
					      unit->rows);

			if (err)
				return err;
			++*passed;
		}
		first += unit->rows;
	}
	return 0;
}

void archive_round(struct archive *archive)
{
	ARRAY_EACH(row, archive->sweep.rows)
		for (size_t e = 0; e < archive->sweep.events.n && row->method == METHOD_RECORDED;
		     e++) {
			int exponent;
			float fraction = frexpf(row->counts[e], &exponent);

			if (isnormal(row->counts[e]))
				row->counts[e] = ldexpf(roundf(ldexpf(fraction, ROUNDED_BITS)),
							exponent - ROUNDED_BITS);
		}
}

void archive_clear(struct archive *archive)
{
	sweep_clear(&archive->sweep);
	ARRAY_EACH(unit, archive->units)
		g_free(unit->name);
	ARRAY_FREE(archive->units);
}
