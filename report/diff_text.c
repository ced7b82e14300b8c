#include <math.h>

#include "advisor/growth.h"
#include "base/wrap.h"
#include "report/diff.h"
#include "report/diff_functions.h"
#include "report/wording.h"

#define LEAST_SHOWN_GAIN 0.005 /* less would read "1.00x" */

enum {
	TEXT_COLUMN = 11,
};

enum function_group {
	CHANGED_ITSELF,
	CHANGED_BY_CALLS,
	UNCHANGED,
	FUNCTION_GROUPS,
};

static void print_line(FILE *stream, const char *label, const char *text)
{
	fprintf(stream, "%-*s", TEXT_COLUMN, label);
	wrap_print(stream, text, TEXT_COLUMN, TEXT_COLUMN, wrap_width(stream));
}

static const char *why_unchecked(const struct advice *run, const struct finding *finding)
{
	const char *reason = advice_unchecked(run, finding->pathology);

	return reason		      ? reason
	       : run->too_few_samples ? "too few samples"
	       : run->abstained_share ? "too much of it went unjudged"
				      : "it did not look for that";
}

/* What the run without the finding has to say of it. */
static void add_other_run(GString *text, const struct diff *diff, const struct change *change)
{
	const struct finding *finding = change->after ? change->after : change->before;
	const struct advice *own = change->after ? diff->after : diff->before;
	const struct advice *other = change->after ? diff->before : diff->after;
	const char *name = change->after ? "first" : "second";
	double there = growth_of_finding(own, finding, other).other;
	g_autofree char *share = wording_share(there);

	if (change->kind == CHANGE_UNCHECKED)
		g_string_append_printf(text, "; the %s run could not tell: %s", name,
				       why_unchecked(other, finding));
	else if (change->kind == CHANGE_UNSURE)
		g_string_append_printf(
			text, "; no finding in the %s run, but about %s there: no sure change",
			name, share);
	else if (cost_is_notable(other, there))
		g_string_append_printf(text, "; about %s in the %s run", share, name);
}

static void print_cost_change(FILE *stream, const struct cost_change *change)
{
	g_autofree char *before = wording_share(change->before),
			*after = wording_share(change->after);
	g_autofree char *text = g_strdup_printf("%s in the run as a whole, from about %s to %s",
						change->pathology, before, after);

	print_line(stream, change_name(change->kind), text);
}

static void print_change(FILE *stream, const struct diff *diff, const struct change *change)
{
	const struct finding *finding = change->after ? change->after : change->before;
	g_autofree char *place = wording_place(finding);
	g_autofree char *cost =
		wording_cost_briefly(change->after ? diff->after : diff->before, finding);
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "%s at %s%s, %s", finding->pathology, place,
			finding_is_spread(finding) ? " and elsewhere" : "", cost);
	if (change->before && change->after) {
		g_autofree char *earlier = wording_share(change->before->cost.expected);

		g_string_append_printf(text, " (was %s)", earlier);
	} else {
		add_other_run(text, diff, change);
	}
	print_line(stream, change_name(change->kind), text->str);
}

/* To leave out of the short list: a function with no time of its own that did not change; and a
 * caller that is not the user's, like those that lead to main(), or only repeats the line above. */
static bool says_little(const struct function_change *change, const struct function_change *above)
{
	const struct time_change *time = function_change_main(change);

	if (!change->by_total)
		return !time->before && !time->after;
	return change->frame->system ||
	       (above && above->by_total && above->total.before == time->before &&
		above->total.after == time->after);
}

static void print_functions(FILE *stream, const struct diff *diff, bool verbose)
{
	size_t room[FUNCTION_GROUPS] = {
		[CHANGED_ITSELF] = 8, [CHANGED_BY_CALLS] = 4, [UNCHANGED] = 3
	};
	const struct function_change *above = NULL;
	size_t more = 0;

	ARRAY_EACH(change, diff->functions) {
		enum trend trend = function_change_main(change)->trend;
		enum function_group group = !trend	       ? UNCHANGED
					    : change->by_total ? CHANGED_BY_CALLS
							       : CHANGED_ITSELF;

		if (!verbose && (says_little(change, above) || !room[group])) {
			more += trend && !says_little(change, above);
			continue;
		}

		g_autofree char *words = function_change_words(diff, change);

		room[group]--;
		above = change;
		print_line(stream, trend_name(trend), words);
	}

	g_autofree char *rest = g_strdup_printf("%zu more changed; -v lists every function", more);
	g_autofree char *why =
		g_strconcat("functions are not compared: ", diff->why_no_functions, NULL);

	if (more)
		print_line(stream, "note", rest);
	if (diff->why_no_functions)
		print_line(stream, "note", why);
	else if (diff->per_second_watched)
		print_line(
			stream, "note",
			"these are shares of the time watched, which compare only under the same load");
}

static void print_gain(FILE *stream, const struct diff *diff)
{
	g_autofree char *factor = wording_factor(fmax(diff->measured, 1 / diff->measured));
	g_autofree char *gain =
		fabs(diff->measured - 1) < LEAST_SHOWN_GAIN
			? g_strdup("no change")
			: g_strconcat(factor, diff->measured > 1 ? " faster" : " slower", NULL);
	g_autofree char *measured = g_strdup_printf("%s: from %.2f s to %.2f s%s, in one run each",
						    gain, diff->seconds_before, diff->seconds_after,
						    diff->of_cpu_time ? " of CPU time" : "");
	g_autofree char *range = wording_speedups(diff->predicted_low, diff->predicted_high);
	g_autofree char *predicted = g_strconcat(range, " faster, for what went", NULL);

	print_line(stream, "measured",
		   isnan(diff->measured)
			   ? "nothing: the runs did not both finish with the same status"
			   : measured);
	if (!isnan(diff->predicted_high))
		print_line(stream, "predicted", predicted);
}

void diff_print_text(FILE *stream, const struct diff *diff, bool verbose)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		ARRAY_EACH(change, diff->changes)
			if (change->kind == kind)
				print_change(stream, diff, change);
	ARRAY_EACH(change, diff->costs)
		print_cost_change(stream, change);
	if (diff->before->too_few_samples || diff->after->too_few_samples)
		print_line(stream, "note",
			   diff->before->too_few_samples
				   ? "the first run has too few samples to be judged"
				   : "the second run has too few samples to be judged");
	else if (!diff->changes.n)
		fputs("no findings in either run\n", stream);
	fputc('\n', stream);
	print_functions(stream, diff, verbose);
	fputc('\n', stream);
	print_gain(stream, diff);
}
