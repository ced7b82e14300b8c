#include "workflow/compare.h"

#include <errno.h>

#include "base/error.h"

static int load(struct judging *judging, const char *path, struct advice **out)
{
	int err = judging_load(judging, path, out);

	if (!err && (*out)->findings.n > DIFF_MOST_FINDINGS)
		return error_set(
			-E2BIG,
			"%s has more than the %d findings that diff compares; make it with a higher --least-gain",
			path, DIFF_MOST_FINDINGS);
	return err;
}

static void compare(const struct judging *judging, struct comparison *result)
{
	judging_conclude(judging, result->before);
	judging_conclude(judging, result->after);
	diff_init(&result->diff, result->before, result->after);
	ARRAY_EACH(change, result->diff.changes)
		if (change_is_growth(change->kind) && change->after->level == LEVEL_DENY)
			result->outcome = OUTCOME_DENIED;
	ARRAY_EACH(change, result->diff.costs)
		if (change_is_growth(change->kind) &&
		    policy_level(&judging->policy, change->pathology) == LEVEL_DENY)
			result->outcome = OUTCOME_DENIED;
	if (result->before->inconclusive || result->after->inconclusive)
		result->outcome = OUTCOME_INCONCLUSIVE;
}

int compare_runs(const struct compare_request *request, const struct listener *listener,
		 struct comparison *result)
{
	struct judging judging;
	int err = judging_begin(&judging, &request->judging, listener);

	if (!err)
		err = load(&judging, request->before_path, &result->before);
	if (!err)
		err = load(&judging, request->after_path, &result->after);
	if (!err)
		compare(&judging, result);
	judging_end(&judging);
	return err;
}

void comparison_clear(struct comparison *comparison)
{
	diff_clear(&comparison->diff);
	g_clear_pointer(&comparison->before, advice_free);
	g_clear_pointer(&comparison->after, advice_free);
}
