/* Shares what a change saves in a whole run among the rows of the run before it. */
#pragma once

#include "profile/rows.h"

#define MOST_ROW_COST 0.99

struct change {
	const struct recording *before, *after; /* their lengths and amounts of work may differ */
	double saving;				/* share of the wall time, at equal work */
	bool blocks;				/* the fault costs time off the CPU too */
};

/* Whether the row only waits while other threads work, so that its time is not the run's. */
bool row_is_idle(const struct recording *recording, const struct rows *rows, const struct row *row);

/* For each of `rows`, which are those of change->before, the share of its time that the change
 * saves. The caller g_free()s the result. */
double *savings_by_row(const struct change *change, const struct rows *rows);
