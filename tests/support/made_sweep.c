#include "tests/support/made_sweep.h"

#include <math.h>
#include <stdlib.h>

static void add_side(struct sweep *sweep, struct made_shape shape, unsigned family, enum role role,
		     GRand *random)
{
	g_autofree float *counts = counts_new(shape.events);

	for (unsigned e = 0; e < shape.events; e++)
		counts[e] = (float)pow(10, g_rand_double(random));
	for (unsigned variant = 0; variant < shape.variants; variant++)
		*ARRAY_ADD(sweep->rows) = (struct measurement){
			.method = METHOD_COUNTED,
			.role = role,
			.pathology = g_strdup_printf("p%u", family / shape.families),
			.family = g_strdup_printf("f%u", family % shape.families),
			.flavour = g_strdup("O2"),
			.variant = variant,
			.slowdown = 2,
			.cost = role == ROLE_FAULT ? 0.5 : 0,
			.running = 1,
			.counts = g_memdup2(counts, shape.events * sizeof(*counts)),
		};
}

struct sweep *made_sweep(struct made_shape shape)
{
	struct sweep *sweep = g_new0(struct sweep, 1);
	GRand *random = g_rand_new_with_seed(shape.seed);

	sweep->cpu = (struct cpu){ .id = "made-up", .name = "a made-up CPU" };
	for (unsigned e = 0; e < shape.events; e++) {
		g_autofree char *name = g_strdup_printf("pmu:e%u", e);

		event_table_add(&sweep->events, &(struct event){ .name = name,
								 .source = SOURCE_PMU,
								 .scale = 1,
								 .unit = "per second" });
	}
	for (unsigned family = 0; family < shape.pathologies * shape.families; family++) {
		add_side(sweep, shape, family, ROLE_FAULT, random);
		add_side(sweep, shape, family, ROLE_COUNTERCASE, random);
	}
	g_rand_free(random);
	return sweep;
}

int made_fault(const struct measurement *row)
{
	return row->role == ROLE_FAULT ? (int)strtol(row->pathology + 1, NULL, 10) : -1;
}

static bool never_done(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *unit)
{
	return false;
}

static int keep_rows(void *context, G_GNUC_UNUSED const char *unit,
		     const struct event_table *events, const struct measurement *rows, size_t n)
{
	struct sweep *sweep = context;

	ARRAY_EACH(event, *events)
		event_table_add(&sweep->events, event);
	for (const struct measurement *row = rows; row < rows + n; row++) {
		struct measurement copy = measurement_copy(row, events->n);

		memcpy(copy.counts, row->counts, events->n * sizeof(*copy.counts));
		*ARRAY_ADD(sweep->rows) = copy;
	}
	return 0;
}

struct sweep_sink made_sweep_sink(struct sweep *sweep)
{
	return (struct sweep_sink){ sweep, never_done, keep_rows };
}
