/* made_up_sweep DATABASE EVENTS ROWS: stores a sweep of that size for this CPU, to time commands
 * on. Every row has every event. Three events follow each pathology, and the others are noise. Of
 * the rows, a tenth are counted and have known operations; the rest are recorded. */
#include <math.h>

#include "base/error.h"
#include "collector/host.h"
#include "db/store.h"
#include "kernels/support/catalogue.h"
#include "tests/programs/workload.h"

enum {
	FAMILIES = 8,
	FOLLOWERS = 3,
	OPERATIONS = 3,
};

static const char *const operations[OPERATIONS] = { "instructions", "loads", "stores" };

static void add_events(struct event_table *events, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		enum source source = i % 10 == 9 ? SOURCE_OS : SOURCE_PROBE;
		/* Under its source's name, it would be left out as one that is no longer known. */
		g_autofree char *name = g_strdup_printf("made-up:%zu", i);
		struct event event = { .name = name, .source = source, .scale = 1 };

		event.unit = "per second";
		event.claim = i % 10 == 9 ? (char *)operations[i % OPERATIONS] : NULL;
		event_table_add(events, &event);
	}
}

static struct measurement make_row(size_t pair, enum role role, size_t n_events, GRand *random)
{
	size_t n;
	const struct pathology *const *pathologies = catalogue_pathologies(&n);
	size_t subject = pair % n, round = pair / n;
	double slowdown = 1.5 + (double)(pair % 7);
	struct measurement row = {
		.method = round % 10 == 9 ? METHOD_COUNTED : METHOD_RECORDED,
		.role = role,
		.access = ACCESS_KERNEL,
		.pathology = g_strdup(pathologies[subject]->name),
		.family = g_strdup_printf("family-%zu", round % FAMILIES),
		.flavour = g_strdup("O2"),
		.variant = (unsigned)(round / FAMILIES),
		.slowdown = slowdown,
		.cost = role == ROLE_FAULT ? 1 - 1 / slowdown : 0,
		.running = 0.1,
		.samples = 100,
		.counts = counts_new(n_events),
	};

	for (size_t e = 0; e < n_events; e++) {
		bool follows = role == ROLE_FAULT && e / FOLLOWERS == subject;

		row.counts[e] = (float)(exp(g_rand_double_range(random, 4, 7)) *
					(follows ? 4 * slowdown : 1));
	}
	for (size_t i = 0; i < OPERATIONS && row.method == METHOD_COUNTED && role != ROLE_FAULT;
	     i++)
		*ARRAY_ADD(row.known) =
			(struct operation_count){ g_strdup(operations[i]),
						  g_rand_double_range(random, 1e3, 1e6) };
	return row;
}

int main(int argc, char **argv)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct event_table events = { 0 };
	struct store *store = NULL;
	struct sweep_sink sink;
	struct cpu cpu;

	require(argc == 4, "usage: made_up_sweep DATABASE EVENTS ROWS");
	add_events(&events, size_argument(argc - 1, argv + 1, 0));
	host_cpu(&cpu);

	size_t pairs = size_argument(argc - 2, argv + 2, 0) / 2;
	int err = store_open(&store, argv[1], STORE_WRITE);

	if (!err)
		err = store_sink(store, &cpu, &sink);
	for (size_t pair = 0; pair < pairs && !err; pair++) {
		g_autofree char *unit = g_strdup_printf("made-up/%zu", pair);
		struct measurement rows[] = { make_row(pair, ROLE_FAULT, events.n, random),
					      make_row(pair, ROLE_COUNTERCASE, events.n, random) };

		err = sink.store(sink.context, unit, &events, rows, 2);
		measurement_clear(&rows[0]);
		measurement_clear(&rows[1]);
	}
	require(!err, error_text());
	store_close(store);
	event_table_clear(&events);
	return 0;
}
