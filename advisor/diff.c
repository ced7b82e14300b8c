#include "advisor/diff.h"

#include <math.h>
#include <string.h>

#include "advisor/growth.h"
#include "advisor/identity.h"

const char *change_name(enum change_kind kind)
{
	static const char *const names[CHANGE_KINDS] = { "went", "shrank", "stayed",   "grew",
							 "came", "unsure", "unchecked" };

	return names[kind];
}

bool change_is_growth(enum change_kind kind)
{
	return kind == CHANGE_CAME || kind == CHANGE_GREW;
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

static enum change_kind kind_of(const struct diff *diff, const struct change *change)
{
	struct growth fall = { 0 }, rise = { 0 };

	if (change->before)
		fall = growth_of_finding(diff->before, change->before, diff->after);
	if (change->after)
		rise = growth_of_finding(diff->after, change->after, diff->before);
	if (change->before && change->after)
		return rise.sure ? CHANGE_GREW : fall.sure ? CHANGE_SHRANK : CHANGE_STAYED;
	if (change->after)
		return rise.sure ? CHANGE_CAME : rise.known ? CHANGE_UNSURE : CHANGE_UNCHECKED;
	if (fall.sure)
		return CHANGE_WENT;
	return fall.known && diff->after->abstained_share < change->before->cost.low
		       ? CHANGE_UNSURE
		       : CHANGE_UNCHECKED;
}

/* As after a renaming: each is in one run alone, and the other accounts for its cost. */
static bool pair_with_moved(struct diff *diff, const struct change *arrival)
{
	ARRAY_EACH(change, diff->changes)
		if (change->kind == CHANGE_UNSURE && !change->after &&
		    !strcmp(change->before->pathology, arrival->after->pathology)) {
			*change = (struct change){ CHANGE_STAYED, change->before, arrival->after };
			return true;
		}
	return false;
}

static void compare_findings(struct diff *diff)
{
	bool *paired = g_new0(bool, diff->after->findings.n + 1);

	ARRAY_EACH(finding, diff->before->findings)
		*ARRAY_ADD(diff->changes) = (struct change){ .before = finding };
	pair_up(diff, paired, findings_same);
	pair_up(diff, paired, findings_alike); /* the fix may be in a copy of the file */
	ARRAY_EACH(change, diff->changes)
		change->kind = kind_of(diff, change);
	ARRAY_EACH(finding, diff->after->findings) {
		struct change arrival = { .after = finding };

		if (paired[finding - diff->after->findings.at])
			continue;
		arrival.kind = kind_of(diff, &arrival);
		if (arrival.kind != CHANGE_UNSURE || !pair_with_moved(diff, &arrival))
			*ARRAY_ADD(diff->changes) = arrival;
	}
	g_free(paired);
}

static bool findings_show(const struct diff *diff, const char *pathology, bool growth)
{
	ARRAY_EACH(change, diff->changes) {
		const struct finding *finding = change->after ? change->after : change->before;
		bool shrinks = change->kind == CHANGE_WENT || change->kind == CHANGE_SHRANK;

		if ((growth ? change_is_growth(change->kind) : shrinks) &&
		    !strcmp(finding->pathology, pathology))
			return true;
	}
	return false;
}

/* Adds the costs that are surely greater in one run: the second for CHANGE_GREW. */
static void compare_costs(struct diff *diff, enum change_kind kind)
{
	bool grew = kind == CHANGE_GREW;
	const struct advice *greater = grew ? diff->after : diff->before;

	ARRAY_EACH(known, greater->costs) {
		struct growth growth = growth_of_cost(greater, known->pathology,
						      grew ? diff->before : diff->after);

		if (growth.sure && known->level != LEVEL_ALLOW &&
		    !findings_show(diff, known->pathology, grew))
			*ARRAY_ADD(diff->costs) =
				(struct cost_change){ kind, known->pathology,
						      grew ? growth.other : known->cost.expected,
						      grew ? known->cost.expected : growth.other };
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
	*diff = (struct diff){ .before = before, .after = after };
	compare_findings(diff);
	compare_costs(diff, CHANGE_SHRANK);
	compare_costs(diff, CHANGE_GREW);
	weigh(diff);
	compare_functions(diff);
}

void diff_clear(struct diff *diff)
{
	ARRAY_FREE(diff->changes);
	ARRAY_FREE(diff->costs);
	ARRAY_FREE(diff->functions);
}
