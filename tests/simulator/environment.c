/* Starts the simulator in build/tests/advise-simulated, as the environment says:
 *
 *   SIMULATED_SEED (1), SIMULATED_EVENTS (160), SIMULATED_COUNTERS (4), SIMULATED_FIXED (1),
 *   SIMULATED_WATCHDOG (1), SIMULATED_SPECIAL_EVENTS (1), SIMULATED_UNMIXED (0),
 *   SIMULATED_UNPRIVILEGED (0), SIMULATED_INSTANT (0), SIMULATED_FAULTS, SIMULATED_BROKEN,
 *   SIMULATED_TABLE, SIMULATED_ONLINE
 *                        the fields of struct simulator_config
 *   SIMULATED_BREAKAGE   refused, zero, idle, wild or unsampled
 *   SIMULATED_TRUTH      a file to write the hidden truth to, as JSON: a list of events. Counters
 *                        can show the pathologies that some event lists, and no other. */
#include <jansson.h>
#include <stdlib.h>

#include "kernels/support/catalogue.h"
#include "tests/simulator/simulator.h"

static unsigned setting(const char *name, unsigned otherwise)
{
	const char *text = getenv(name);

	return text ? (unsigned)strtoul(text, NULL, 10) : otherwise;
}

static enum breakage breakage(void)
{
	static const char *const names[BREAKAGES] = { "",     "refused", "zero",
						      "idle", "wild",	 "unsampled" };
	const char *name = getenv("SIMULATED_BREAKAGE");

	for (unsigned i = 0; i < BREAKAGES; i++)
		if (!g_strcmp0(names[i], name ? name : ""))
			return i;
	g_error("SIMULATED_BREAKAGE cannot be %s", name);
}

static json_t *describe(const struct hidden_event *event)
{
	static const char *const kinds[] = { "dead",	"decoy",      "planted",    "shared",
					     "minuend", "subtrahend", "operations", "tabled" };
	json_t *causes = json_array(), *weights = json_array(), *operations = json_array();
	size_t n;
	const struct pathology *const *pathologies = catalogue_pathologies(&n);

	for (size_t i = 0; i < MIN(n, MOST_CAUSES); i++)
		if (event->causes >> i & 1) {
			json_array_append_new(causes, json_string(pathologies[i]->name));
			json_array_append_new(weights, json_real(event->weights[i]));
		}
	for (unsigned i = 0; i < OPERATIONS; i++)
		if (event->operations >> i & 1)
			json_array_append_new(operations, json_string(operation_names[i]));
	return json_pack("{ss ss so so so}", "event", event->name, "kind", kinds[event->kind],
			 "pathologies", causes, "weights", weights, "operations", operations);
}

static void write_truth(const char *path)
{
	json_t *events = json_array();

	ARRAY_EACH(event, simulator.events)
		json_array_append_new(events, describe(event));
	if (json_dump_file(events, path, JSON_INDENT(1)))
		g_error("cannot write %s", path);
	json_decref(events);
}

static __attribute__((constructor)) void start(void)
{
	const char *truth = getenv("SIMULATED_TRUTH");

	simulator_start(&(struct simulator_config){
		.seed = setting("SIMULATED_SEED", 1),
		.table = getenv("SIMULATED_TABLE"),
		.events = setting("SIMULATED_EVENTS", 160),
		.counters = setting("SIMULATED_COUNTERS", 4),
		.fixed = setting("SIMULATED_FIXED", 1),
		.special_events = setting("SIMULATED_SPECIAL_EVENTS", 1),
		.unmixed = setting("SIMULATED_UNMIXED", 0),
		.unprivileged = setting("SIMULATED_UNPRIVILEGED", 0),
		.online = getenv("SIMULATED_ONLINE"),
		.breakage = breakage(),
		.broken = getenv("SIMULATED_BROKEN"),
		.watchdog = setting("SIMULATED_WATCHDOG", 1),
		.instant = setting("SIMULATED_INSTANT", 0),
		.faults = getenv("SIMULATED_FAULTS"),
	});
	atexit(simulator_stop);
	if (truth)
		write_truth(truth);
}
