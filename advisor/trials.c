#include "advisor/trials.h"

#include <math.h>

struct trial *trials_find(const struct trials *trials, const struct remedy *remedy)
{
	ARRAY_EACH(trial, trials->singles)
		if (trial->entrant.recipe.at[0] == remedy)
			return trial;
	return NULL;
}

static int compare_trials(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
	const struct entrant *left = a, *right = b;
	bool left_timed = !entrant_is_out(left) && left->gain.rounds;
	bool right_timed = !entrant_is_out(right) && right->gain.rounds;

	if (left_timed && right_timed)
		return (left->gain.mean < right->gain.mean) - (left->gain.mean > right->gain.mean);
	return left_timed != right_timed ? right_timed - left_timed
					 : (int)left->result.verdict - (int)right->result.verdict;
}

double trials_hidden_speedup(const struct trials *trials)
{
	double most = 1;

	ARRAY_EACH(trial, trials->singles)
		if (!trials->best.entrant.recipe.n && trial->entrant.result.verdict == TRIAL_SAME)
			most = fmax(most, exp(gain_quantile(&trial->entrant.gain, 0.9)));
	return most;
}

void trials_sort(struct trials *trials)
{
	g_qsort_with_data(trials->singles.at, (int)trials->singles.n, sizeof(struct trial),
			  compare_trials, NULL);
}

static void trial_clear(struct trial *trial)
{
	g_free(trial->build_line);
	g_free(trial->run_line);
}

void trials_allow_for_storing(struct trials *trials, double seconds)
{
	double plain = trials->plain.entrant.result.seconds,
	       share = plain > 0 ? seconds / plain : 0;

	trials->best.entrant.gain.storing = share;
	ARRAY_EACH(trial, trials->singles)
		trial->entrant.gain.storing = share;
}

void trials_clear(struct trials *trials)
{
	ARRAY_EACH(trial, trials->singles)
		trial_clear(trial);
	ARRAY_FREE(trials->singles);
	trial_clear(&trials->plain);
	trial_clear(&trials->best);
	remedies_clear(&trials->remedies);
	ARRAY_FREE_TEXTS(trials->notes);
}
