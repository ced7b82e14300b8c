#include "profile/sweep.h"

struct measurement measurement_copy(const struct measurement *row, size_t n_counts)
{
	struct measurement copy = *row;

	copy.pathology = g_strdup(row->pathology);
	copy.family = g_strdup(row->family);
	copy.also = g_strdup(row->also);
	copy.flavour = g_strdup(row->flavour);
	copy.counts = counts_new(n_counts);
	copy.known = (__typeof__(copy.known)){ 0 };
	ARRAY_EACH(known, row->known)
		*ARRAY_ADD(copy.known) =
			(struct operation_count){ g_strdup(known->operation), known->count };
	return copy;
}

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

void sweep_clear(struct sweep *sweep)
{
	ARRAY_EACH(row, sweep->rows)
		measurement_clear(row);
	ARRAY_FREE(sweep->rows);
	event_table_clear(&sweep->events);
}

void sweep_free(struct sweep *sweep)
{
	if (sweep)
		sweep_clear(sweep);
	g_free(sweep);
}
