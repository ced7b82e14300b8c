/* make_sweep DATABASE EVENTS ROWS [NAME...]: stores a made-up sweep of the CPU "made-up", to test
 * and time `advise rank`. Event i is raised by pathology i; the last event is the others'
 * denominator, as instructions are on a PMU. NAMEs replace those of the first events. */
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "db/store.h"
#include "tests/support/made_sweep.h"

enum {
	PATHOLOGIES = 32,
	FAMILIES = 10,
};

static void describe_events(struct event_table *events, const struct sweep *sweep, char **names)
{
	const struct event *last = &sweep->events.at[sweep->events.n - 1];

	ARRAY_EACH(made, sweep->events) {
		struct event event = *made;

		event.name = *names ? *names++ : event.name;
		event.denominator = made == last ? NULL : last->name;
		event_table_add(events, &event);
	}
}

int main(int argc, char **argv)
{
	unsigned n_events = argc > 3 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;

	if (n_events <= PATHOLOGIES || argc - 4 > PATHOLOGIES) {
		fputs("usage: make_sweep DATABASE EVENTS ROWS [NAME...], with over 32 events\n",
		      stderr);
		return 2;
	}

	unsigned rows = (unsigned)strtoul(argv[3], NULL, 10), each = 2 * PATHOLOGIES * FAMILIES;
	struct sweep *sweep = made_sweep((struct made_shape){
		PATHOLOGIES, FAMILIES, (rows + each - 1) / each, n_events, 1 });
	struct event_table events = { 0 };
	struct store *store = NULL;
	struct sweep_sink sink = { 0 };
	int err = store_open(&store, argv[1], STORE_WRITE);

	describe_events(&events, sweep, argv + 4);
	ARRAY_EACH(row, sweep->rows) {
		row->counts[n_events - 1] = 1 + row->counts[n_events - 1] / 100;
		if (made_fault(row) >= 0) /* every other one weakly, which invites combinations */
			row->counts[made_fault(row)] += made_fault(row) % 2 ? 6 : 100;
	}
	if (!err)
		err = store_sink(store, &sweep->cpu, &sink);
	if (!err)
		err = sink.store(sink.context, "made-up", &events, sweep->rows.at, sweep->rows.n);
	if (err)
		error_print("%s", error_text());
	store_close(store);
	event_table_clear(&events);
	sweep_free(sweep);
	return !!err;
}
