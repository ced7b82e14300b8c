#include "advisor/diff.h"

#include <math.h>

#include "advisor/identity.h"
#include "base/json.h"
#include "base/wrap.h"
#include "report/advice_json.h"
#include "report/wording.h"

enum {
	TEXT_COLUMN = 11,
};

static const char *const kind_names[CHANGE_KINDS] = { "went", "stayed", "came", "unchecked" };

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

void diff_init(struct diff *diff, const struct advice *before, const struct advice *after)
{
	bool *paired = g_new0(bool, after->findings.n + 1);

	*diff = (struct diff){ .before = before, .after = after };
	ARRAY_EACH(finding, before->findings) {
		bool blind = after->too_few_samples || advice_unchecked(after, finding->pathology);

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
}

void diff_clear(struct diff *diff)
{
	ARRAY_FREE(diff->changes);
}

static void print_line(FILE *stream, const char *label, const char *text)
{
	fprintf(stream, "%-*s", TEXT_COLUMN, label);
	wrap_print(stream, text, TEXT_COLUMN, TEXT_COLUMN, wrap_width(stream));
}

static void print_change(FILE *stream, const struct diff *diff, const struct change *change)
{
	const struct finding *finding = change->after ? change->after : change->before;
	const char *reason = advice_unchecked(diff->after, finding->pathology);
	g_autofree char *place = wording_place(finding);
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "%s at %s, %.0f%% of run time", finding->pathology, place,
			100 * finding->time_share);
	if (change->kind == CHANGE_STAYED)
		g_string_append_printf(text, " (was %.0f%%)", 100 * change->before->time_share);
	if (change->kind == CHANGE_UNCHECKED)
		g_string_append_printf(text, "; the second run could not tell: %s",
				       reason ? reason : "too few samples");
	print_line(stream, kind_names[change->kind], text->str);
}

static void print_gain(FILE *stream, const struct diff *diff)
{
	g_autofree char *factor = wording_factor(fmax(diff->measured, 1 / diff->measured));
	g_autofree char *measured =
		g_strdup_printf("%s %s: from %.2f s to %.2f s%s, in one run each", factor,
				diff->measured >= 1 ? "faster" : "slower", diff->seconds_before,
				diff->seconds_after, diff->of_cpu_time ? " of CPU time" : "");
	g_autofree char *range = wording_factors(diff->predicted_low, diff->predicted_high);
	g_autofree char *predicted = g_strconcat(range, " faster, for what went", NULL);

	print_line(stream, "measured",
		   isnan(diff->measured)
			   ? "nothing: the runs did not both finish with the same status"
			   : measured);
	if (!isnan(diff->predicted_high))
		print_line(stream, "predicted", predicted);
}

void diff_print_text(FILE *stream, const struct diff *diff)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		ARRAY_EACH(change, diff->changes)
			if (change->kind == kind)
				print_change(stream, diff, change);
	if (diff->before->too_few_samples || diff->after->too_few_samples)
		print_line(stream, "note",
			   diff->before->too_few_samples
				   ? "the first run has too few samples to be judged"
				   : "the second run has too few samples to be judged");
	else if (!diff->changes.n)
		fputs("no findings in either run\n", stream);
	fputc('\n', stream);
	print_gain(stream, diff);
}

static json_t *run_to_json(const struct advice *advice)
{
	return json_pack("{so so sb}", "seconds", json_measure(advice->seconds), "cpu_seconds",
			 json_measure(advice->cpu_seconds), "too_few_samples",
			 advice->too_few_samples);
}

void diff_print_json(FILE *stream, const struct diff *diff)
{
	json_t *json = json_pack("{si so so}", "schema", REPORT_SCHEMA, "before",
				 run_to_json(diff->before), "after", run_to_json(diff->after));
	json_t *predicted = isnan(diff->predicted_high)
				    ? json_null()
				    : json_pack("{so so}", "low", json_measure(diff->predicted_low),
						"high", json_measure(diff->predicted_high));

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		json_object_set_new(json, kind_names[kind], json_array());
	ARRAY_EACH(change, diff->changes)
		json_array_append_new(
			json_object_get(json, kind_names[change->kind]),
			finding_to_json(change->after ? change->after : change->before));
	json_object_set_new(json, "per_cpu_second", json_boolean(diff->of_cpu_time));
	json_object_set_new(json, "measured_speedup", json_measure(diff->measured));
	json_object_set_new(json, "predicted_speedup", predicted);
	json_print(stream, json);
}
