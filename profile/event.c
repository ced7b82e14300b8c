#include "profile/event.h"

#include <math.h>

size_t event_table_add(struct event_table *table, const struct event *event)
{
	size_t index = event_table_find(table, event->name);

	if (index != NONE)
		return index;

	struct event copy = *event;

	copy.name = g_strdup(event->name);
	copy.denominator = g_strdup(event->denominator);
	copy.unit = g_strdup(event->unit);
	copy.claim = g_strdup(event->claim);
	copy.pmu = g_strdup(event->pmu);
	*ARRAY_ADD(*table) = copy;
	if (!table->by_name)
		table->by_name = g_hash_table_new(g_str_hash, g_str_equal);
	g_hash_table_insert(table->by_name, copy.name, GSIZE_TO_POINTER(table->n));
	return table->n - 1;
}

size_t event_table_find(const struct event_table *table, const char *name)
{
	if (!name || !table->by_name)
		return NONE;
	return GPOINTER_TO_SIZE(g_hash_table_lookup(table->by_name, name)) - 1;
}

void event_table_clear(struct event_table *table)
{
	ARRAY_EACH(event, *table) {
		g_free(event->name);
		g_free(event->denominator);
		g_free(event->unit);
		g_free(event->claim);
		g_free(event->pmu);
	}
	ARRAY_FREE(*table);
	if (table->by_name)
		g_hash_table_destroy(table->by_name);
	table->by_name = NULL;
}

float *counts_new(size_t n)
{
	float *counts = g_new(float, n + 1);

	for (size_t i = 0; i < n; i++)
		counts[i] = NAN;
	return counts;
}

void event_table_values(const struct event_table *table, const float *counts, double running,
			float *values)
{
	for (size_t i = 0; i < table->n; i++) {
		const struct event *event = &table->at[i];
		double divisor = running;

		if (event->denominator && !isnan(counts[i])) {
			size_t other = event_table_find(table, event->denominator);

			divisor = other == NONE ? NAN : counts[other];
		}
		values[i] = divisor > 0 ? (float)(counts[i] / divisor * event->scale) : NAN;
	}
}

bool is_source(unsigned bits)
{
	return (bits & SOURCE_ALL) && !(bits & (bits - 1));
}

const char *source_name(enum source source)
{
#define SOURCE_NAME(constant, name, portable) #name,
	static const char *const names[] = { SOURCE_TABLE(SOURCE_NAME) };

	return names[__builtin_ctz(source)];
}

char *source_names(unsigned sources)
{
	GString *names = g_string_new(NULL);

	SOURCE_EACH(source)
		if (sources & source)
			g_string_append_printf(names, "%s%s", names->len ? "," : "",
					       source_name(source));
	return g_string_free(names, FALSE);
}

const char *access_name(enum access access)
{
	return access == ACCESS_TIMER ? "timer" : access == ACCESS_USER ? "user" : "kernel";
}
