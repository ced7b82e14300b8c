#include "workflow/rank.h"

#include <errno.h>

#include "base/error.h"
#include "collector/pmu/enumerate.h"
#include "workflow/lookup.h"
#include "workflow/stored_sweep.h"

/* The sweep may hold pathologies of a user's library, which the catalogue does not know now. */
static int find_pathology(const struct sweep *sweep, const char *word, const char **name)
{
	const struct pathology *known = NULL;
	int err = pathology_lookup(word, &known);

	ARRAY_EACH(row, sweep->rows) {
		*name = row->pathology;
		if (row->role == ROLE_FAULT &&
		    !g_ascii_strcasecmp(*name, known ? known->name : word))
			return 0;
	}
	return !known ? err
		      : error_set(-ENOENT, "the sweep has no kernel of %s; run `advise collect`",
				  known->name);
}

/* Scaled by zero, an event varies nowhere and is not ranked, but can still be a denominator. */
static void leave_out_other_sources(struct sweep *sweep, unsigned sources)
{
	ARRAY_EACH(event, sweep->events)
		if (!(event->source & sources))
			event->scale = 0;
}

int rank_stored_sweep(const struct rank_request *request, struct rank_result *result,
		      const struct listener *listener)
{
	const char *typed = request->pathology, *pathology = NULL;
	int err = stored_sweep_read(request->cpu_id, &result->sweep, listener);

	if (!err)
		sweep_drop_commands(result->sweep);
	/* A misspelt name is the first thing to mend. */
	if (err && typed && pathology_lookup(typed, &(const struct pathology *){ NULL }))
		return -ENOENT;
	if (!err && typed)
		err = find_pathology(result->sweep, typed, &pathology);
	if (err)
		return err;
	leave_out_other_sources(result->sweep, request->sources);
	result->rankings = rankings_new(result->sweep, request->with_others ? NULL : pathology);
	if (!result->rankings->n)
		return error_set(-ENOENT,
				 "the sweep has no kernel with a fault; run `advise collect`");
	ARRAY_EACH(ranking, *result->rankings)
		if (!g_strcmp0(ranking->pathology, pathology))
			result->asked = ranking;
	ARRAY_EACH(event, result->sweep->events)
		*ARRAY_ADD(result->selectors) = pmu_selector(event);
	return 0;
}

void rank_result_clear(struct rank_result *result)
{
	ARRAY_FREE_TEXTS(result->selectors);
	g_clear_pointer(&result->rankings, rankings_free);
	g_clear_pointer(&result->sweep, sweep_free);
}
