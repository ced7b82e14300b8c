/* pattern_rates [PATHOLOGY]: records the first variant of each kernel family, and prints the
 * probe's rates per 1,000 instructions as lines of pathology, family, role, event and rate. The
 * kernels are sized for one made-up CPU, so that they are the same on every machine. */
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "collector/sweep/recorded.h"

#define PER_INSTRUCTIONS "probe:weighted-instructions"

static bool is_never_done(void *context, const char *unit)
{
	(void)context;
	(void)unit;
	return false;
}

/* Of the rows in one role, the one with the most time. */
static void print_role(const struct event_table *events, const struct measurement *rows, size_t n,
		       bool faulty)
{
	const struct measurement *main_row = NULL;

	for (const struct measurement *row = rows; row < rows + n; row++)
		if ((row->role == ROLE_FAULT) == faulty && row->access != ACCESS_TIMER &&
		    (!main_row || row->running > main_row->running))
			main_row = row;
	for (size_t e = 0; main_row && e < events->n; e++) {
		if (g_strcmp0(events->at[e].denominator, PER_INSTRUCTIONS))
			continue;

		double rate = events->at[e].scale * main_row->counts[e] /
			      main_row->counts[event_table_find(events, PER_INSTRUCTIONS)];

		if (rate >= 0.5 && isfinite(rate))
			printf("%s %s %s %s %.0f\n",
			       *main_row->pathology ? main_row->pathology : "healthy",
			       main_row->family, faulty ? "slow" : "fast",
			       strchr(events->at[e].name, ':') + 1, rate);
	}
}

static int print_unit(void *context, const char *unit, const struct event_table *events,
		      const struct measurement *rows, size_t n)
{
	(void)context;
	(void)unit;
	print_role(events, rows, n, true);
	print_role(events, rows, n, false);
	fflush(stdout);
	return 0;
}

int main(int argc, char **argv)
{
	const struct cpu cpu = { .l1_bytes = 32 << 10, .l2_bytes = 256 << 10, .l3_bytes = 1 << 20 };
	const struct recorded_options options = { .cpu = &cpu,
						  .sources = SOURCE_PROBE,
						  .access = ACCESS_USER,
						  .variants = 1,
						  .only = argc > 1 ? argv[1] : NULL };

	if (!sweep_recorded(&options, &(struct sweep_sink){ NULL, is_never_done, print_unit }))
		return 0;
	fprintf(stderr, "%s\n", error_text());
	return 1;
}
