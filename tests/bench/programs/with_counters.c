/* with_counters COMMAND...: records it as advise does with a model of 40 hardware counters, in
 * groups of four and a denominator. Clocks stand in for them, so all count at their highest rate.
 * Its last line on stderr is how many of them counted. */
#include "base/error.h"
#include "collector/recorder.h"
#include "tests/programs/workload.h"

#include <linux/perf_event.h>

enum {
	COUNTERS = 40,
	GROUP_SIZE = 4,
};

static void add_counters(struct event_table *counters)
{
	struct event event = { .name = "pmu:time",
			       .source = SOURCE_PMU,
			       .flags = EVENT_COUNTER,
			       .scale = 1,
			       .type = PERF_TYPE_SOFTWARE,
			       .config = PERF_COUNT_SW_TASK_CLOCK,
			       .most_rate = 1e9,
			       .groups = (1U << COUNTERS / GROUP_SIZE) - 1 };

	event_table_add(counters, &event);
	event.denominator = event.name;
	for (unsigned i = 1; i < COUNTERS; i++) {
		g_autofree char *name = event.name = g_strdup_printf("pmu:stand-in-%u", i);

		event.groups = 1U << i / GROUP_SIZE;
		event_table_add(counters, &event);
	}
}

int main(int argc, char **argv)
{
	struct event_table counters = { 0 };
	const struct recorder_options options = {
		.capture = { .command = argv + 1, .access = ACCESS_KERNEL, .until_fd = -1 },
		.sources = SOURCE_ALL,
		.counters = &counters,
	};
	struct recording *recording = NULL;
	unsigned counted = 0;
	int status;

	require(argc > 1, "usage: with_counters COMMAND...");
	add_counters(&counters);

	int err = recorder_run(&options, &recording, &status);

	require(!err, error_text());
	ARRAY_EACH(note, recording->notes)
		fprintf(stderr, "%s\n", *note);
	ARRAY_EACH(counter, counters) {
		size_t event = event_table_find(&recording->events, counter->name);
		bool counts = false;

		ARRAY_EACH(region, recording->regions)
			counts |= event != NONE && region->counts[event] > 0;
		counted += counts;
	}
	fprintf(stderr, "%u\n", counted);
	recording_free(recording);
	event_table_clear(&counters);
	return status;
}
