#include "profile/sweep.h"

void measurement_clear(struct measurement *row)
{
	g_free(row->pathology);
	g_free(row->family);
	g_free(row->also);
	g_free(row->flavour);
	g_free(row->counts);
	ARRAY_EACH(known, row->known)
		g_free(known->operation);
	ARRAY_FREE(row->known);
}

void sweep_free(struct sweep *sweep)
{
	if (!sweep)
		return;
	ARRAY_EACH(row, sweep->rows)
		measurement_clear(row);
	ARRAY_FREE(sweep->rows);
	event_table_clear(&sweep->events);
	g_free(sweep);
}
