#include "advisor/diff.h"

#include <math.h>

#include "advisor/identity.h"

const char *change_name(enum change_kind kind)
{
	static const char *const names[CHANGE_KINDS] = { "went", "stayed", "came", "unchecked" };

	return names[kind];
}

static void pair_up(struct diff *diff, bool *paired,
		    bool (*match)(const struct finding *, const struct finding *))
{
	ARRAY_EACH(change, diff->changes)
		for (size_t i = 0; i < diff->after->findings.n && !change->after; i++) {
			const struct finding *candidate = &diff->after->findings.at[i];

			if (!paired[i] && match(change->before, candidate)) {
				*change =
					(struct change){ CHANGE_STAYED, change->before, candidate };
				paired[i] = true;
			}
		}
}

static void weigh(struct diff *diff)
{
	const struct advice *before = diff->before, *after = diff->after;
	double low = 0, high = 0;

	ARRAY_EACH(change, diff->changes)
		if (change->kind == CHANGE_WENT) {
			low += 1 - 1 / change->before->speedup_low;
			high += 1 - 1 / change->before->speedup_high;
		}
	diff->predicted_low = high > 0 ? speedup_of(low, 1) : NAN;
	diff->predicted_high = high > 0 ? speedup_of(high, 1) : NAN;
	diff->of_cpu_time = before->per_cpu_second;
	diff->seconds_before = diff->of_cpu_time ? before->cpu_seconds : before->seconds;
	diff->seconds_after = diff->of_cpu_time ? after->cpu_seconds : after->seconds;

	bool comparable = before->exit_status >= 0 && before->exit_status == after->exit_status &&
			  !before->signal && diff->seconds_before > 0 && diff->seconds_after > 0;

	diff->measured = comparable ? diff->seconds_before / diff->seconds_after : NAN;
}

static struct scaled_account scaled(const struct diff *diff, const struct advice *advice)
{
	return (struct scaled_account){ advice->account,
					diff->per_second_watched ? 1 / advice->seconds : 1 };
}

static void compare_functions(struct diff *diff)
{
	const struct advice *before = diff->before, *after = diff->after;

	diff->per_second_watched = before->exit_status < 0 || after->exit_status < 0;
	if (!before->account->functions.n || !(before->seconds > 0))
		diff->why_no_functions = "the first file has no times of functions";
	else if (!after->account->functions.n || !(after->seconds > 0))
		diff->why_no_functions = "the second file has no times of functions";
	else if (!diff->per_second_watched && before->exit_status != after->exit_status)
		diff->why_no_functions = "the runs ended with different statuses";
	else
		functions_compare(&diff->functions, scaled(diff, before), scaled(diff, after));
}

void diff_init(struct diff *diff, const struct advice *before, const struct advice *after)
{
	bool *paired = g_new0(bool, after->findings.n + 1);

	*diff = (struct diff){ .before = before, .after = after };
	ARRAY_EACH(finding, before->findings) {
		bool blind = advice_could_miss(after, finding);

		*ARRAY_ADD(diff->changes) =
			(struct change){ blind ? CHANGE_UNCHECKED : CHANGE_WENT, finding, NULL };
	}
	pair_up(diff, paired, findings_same);
	pair_up(diff, paired, findings_alike); /* the fix may be in a copy of the file */
	for (size_t i = 0; i < after->findings.n; i++)
		if (!paired[i])
			*ARRAY_ADD(diff->changes) =
				(struct change){ CHANGE_CAME, NULL, &after->findings.at[i] };
	g_free(paired);
	weigh(diff);
	compare_functions(diff);
}

void diff_clear(struct diff *diff)
{
	ARRAY_FREE(diff->changes);
	ARRAY_FREE(diff->functions);
}
