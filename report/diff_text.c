#include <math.h>

#include "base/wrap.h"
#include "report/diff.h"
#include "report/wording.h"

enum {
	TEXT_COLUMN = 11,
};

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
	print_line(stream, change_name(change->kind), text->str);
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
