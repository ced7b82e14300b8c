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

/* On a busy machine a run may get too few samples, and is then repeated. */
#define PASSES 8

static bool is_printed(void *printed, const char *unit)
{
	return g_hash_table_contains(printed, unit);
}

/* Of the rows with or without the fault, the one with the most time. */
static const struct measurement *main_row(const struct measurement *rows, size_t n, bool faulty)
{
	const struct measurement *longest = NULL;

	for (const struct measurement *row = rows; row < rows + n; row++)
		if ((row->role == ROLE_FAULT) == faulty && row->access != ACCESS_TIMER &&
		    (!longest || row->running > longest->running))
			longest = row;
	return longest;
}

static void print_row(const struct event_table *events, const struct measurement *row)
{
	for (size_t e = 0; e < events->n; e++) {
		if (g_strcmp0(events->at[e].denominator, PER_INSTRUCTIONS) != 0)
			continue;

		double rate = events->at[e].scale * row->counts[e] /
			      row->counts[event_table_find(events, PER_INSTRUCTIONS)];

		if (rate >= 0.5 && isfinite(rate))
			printf("%s %s %s %s %.0f\n", *row->pathology ? row->pathology : "healthy",
			       row->family, row->role == ROLE_FAULT ? "slow" : "fast",
			       strchr(events->at[e].name, ':') + 1, rate);
	}
}

static int print_unit(void *printed, const char *unit, const struct event_table *events,
		      const struct measurement *rows, size_t n)
{
	const struct measurement *slow = main_row(rows, n, true), *fast = main_row(rows, n, false);

	if (!fast || (!slow && fast->role != ROLE_HEALTHY))
		return 0;
	if (slow)
		print_row(events, slow);
	print_row(events, fast);
	fflush(stdout);
	g_hash_table_add(printed, g_strdup(unit));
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
	GHashTable *printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	int err = 0;

	for (int pass = 0; pass < PASSES && !err; pass++)
		err = sweep_recorded(&options,
				     &(struct sweep_sink){ printed, is_printed, print_unit });
	if (err)
		fprintf(stderr, "%s\n", error_text());
	g_hash_table_unref(printed);
	return err != 0;
}
