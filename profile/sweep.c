#include "profile/sweep.h"

bool measurement_is_command(const struct measurement *row)
{
	return !g_strcmp0(row->flavour, FLAVOUR_COMMAND);
}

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

void sweep_drop_commands(struct sweep *sweep)
{
	size_t kept = 0;

	ARRAY_EACH(row, sweep->rows)
		if (measurement_is_command(row))
			measurement_clear(row);
		else
			sweep->rows.at[kept++] = *row;
	sweep->rows.n = kept;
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
