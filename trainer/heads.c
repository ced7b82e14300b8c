#include "trainer/heads.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

#include "trainer/best_event.h"

/* A fault is real on a CPU if it is costly in this share of its rows there, or in so many lineages.
 * Fewer may be timing noise. */
#define LEAST_REPRODUCED 0.3
#define ENOUGH_LINEAGES 8

struct reproduction {
	double slowdown; /* the median; 0 if no row is of this fault */
	bool is_real;
	unsigned folds; /* a bit for each one in which it is costly */
};

/* Among the sweep's first `limit` rows. */
static struct reproduction reproduction_of(const struct dataset *dataset, const char *pathology,
					   size_t limit)
{
	struct reproduction result = { 0 };
	ARRAY(double) slowdowns = { 0 };
	size_t costly = 0, lineages = 0;
	const char *lineage = NULL;

	for (size_t r = 0; r < dataset->rows.n; r++) {
		const struct measurement *row = dataset->rows.at[r];

		if ((size_t)(row - dataset->sweep->rows.at) >= limit || row->role != ROLE_FAULT ||
		    strcmp(row->pathology, pathology) != 0)
			continue;
		*ARRAY_ADD(slowdowns) = row->slowdown;
		if (measurement_label(row, pathology) != LABEL_PRESENT)
			continue;
		costly++;
		lineages += g_strcmp0(lineage, row->family) != 0;
		lineage = row->family;
		result.folds |= 1U << dataset->folds[r];
	}
	result.slowdown = slowdowns.n ? gsl_stats_median(slowdowns.at, 1, slowdowns.n) : 0;
	result.is_real = (double)costly >= LEAST_REPRODUCED * (double)slowdowns.n ||
			 lineages >= ENOUGH_LINEAGES;
	ARRAY_FREE(slowdowns);
	return result;
}

static void describe(struct head *head, const struct dataset *dataset, size_t own_rows)
{
	const struct reproduction here = reproduction_of(dataset, head->pathology, own_rows);
	const struct reproduction anywhere = reproduction_of(dataset, head->pathology, NONE);
	const struct reproduction *known = here.slowdown ? &here : &anywhere;
	size_t input = best_input(dataset, head->pathology);
	size_t best = input == NONE ? NONE : dataset->inputs.at[input].event;

	if (best != NONE)
		head->best_event = g_strdup(dataset->sweep->events.at[best].name);
	head->slowdown = known->slowdown;
	if (!head->slowdown)
		head_give_up(head, "none of its kernels was measured on the model's CPU");
	else if (!known->is_real)
		head_give_up(head, "it costs next to nothing on the model's CPU");
	else if (__builtin_popcount(anywhere.folds) < 2)
		head_give_up(head, "too few of its kernel families are slower on the model's CPU");
}

void heads_add(struct net *net, const struct dataset *dataset, size_t own_rows,
	       const struct train_options *options)
{
	for (const struct subject *at = options->subjects;
	     at < options->subjects + options->n_subjects; at++) {
		struct head *head = ARRAY_ADD(net->heads);

		*head = (struct head){ .pathology = g_strdup(at->pathology),
				       .headline = g_strdup(at->headline),
				       .help = g_strdup(at->help),
				       .blocks = at->blocks };
		describe(head, dataset, own_rows);
	}
}
