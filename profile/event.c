#include "profile/event.h"

#include <math.h>
#include <string.h>

#include "base/map.h"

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
	copy.partner = g_strdup(event->partner);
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
		g_free(event->partner);
	}
	ARRAY_FREE(*table);
	if (table->by_name)
		g_hash_table_destroy(table->by_name);
	table->by_name = NULL;
}

uint32_t event_meaning(const struct event *event)
{
	/* A counter's denominator is chosen by each sweep, and a tracepoint's id by each boot. */
	if (event->source == SOURCE_PMU)
		return (uint32_t)hash_mix(hash_mix(hash_mix(0, event->config), event->config1),
					  event->config2);

	uint64_t scale, hash = hash_mix(event->source, event->flags);

	memcpy(&scale, &event->scale, sizeof(scale));
	hash = hash_text(hash_mix(hash, scale), event->denominator ? event->denominator : "");
	return (uint32_t)hash_text(hash, event->unit ? event->unit : "");
}

char *event_plain_name(const struct event *event)
{
	g_autofree char *ending = g_strdup_printf("@%08x", event_meaning(event));
	size_t cut = g_str_has_suffix(event->name, ending) ? strlen(ending) : 0;

	return g_strndup(event->name, strlen(event->name) - cut);
}

size_t event_table_add_meaning(struct event_table *table, const struct event *event)
{
	uint32_t meaning = event_meaning(event);
	size_t index = event_table_find(table, event->name);

	if (index != NONE && event_meaning(&table->at[index]) == meaning)
		return index;

	g_autofree char *plain = event_plain_name(event);
	g_autofree char *marked = g_strdup_printf("%s@%08x", plain, meaning);
	struct event copy = *event;

	index = event_table_find(table, plain);
	copy.name = index == NONE || event_meaning(&table->at[index]) == meaning ? plain : marked;
	return event_table_add(table, &copy);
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
