/* The ranking for people, and the words that the other formats share. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/wrap.h"
#include "report/rank/rank_report.h"

enum {
	DETAIL_COLUMN = 35,
	MOST_FOLDED = 3,
};

const char *rank_why_empty(const struct ranking *ranking)
{
	return ranking->faulty
		       ? "no event varied on its kernels; see `advise doctor`"
		       : "none of its kernels in this sweep is slower than its counter-case, "
			 "so it may cost nothing on this CPU; `advise collect` measures them all";
}

const char *rank_direction(struct levels levels)
{
	return levels.present < levels.absent ? "falls" : "rises";
}

char *rank_interval(struct score score)
{
	return isnan(score.low) ? g_strdup("-")
				: g_strdup_printf("%.2f to %.2f", score.low, score.high);
}

char *rank_legend(const struct rank_report *report)
{
	const struct rankings *rankings = report->rankings;

	return g_strdup_printf(
		"From %zu events on %zu kernel families, measured on %s. A score is the correlation with "
		"that fault, against healthy code and all other faults. * marks what is significant: "
		"a false-discovery rate (q) of %g or less, and a score of %g or more.",
		rankings->sweep->events.n, rankings->points.families, rankings->sweep->cpu.name,
		RANK_FALSE_DISCOVERY_RATE, RANK_LEAST_SCORE);
}

/* Names are never broken across lines, so that they can be copied. */
static __attribute__((format(printf, 2, 3))) void print_line(FILE *out, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *line = g_strdup_vprintf(format, arguments);
	g_autofree char *safe = text_printable(line);

	va_end(arguments);
	fprintf(out, "%s\n", safe);
}

static void print_details(FILE *out, const struct rank_report *report,
			  const struct ranked_event *ranked)
{
	const struct event *events = report->rankings->sweep->events.at;
	const struct event *event = &events[ranked->event];

	print_line(out, "%*s%.3g with the fault, %.3g without (%s)", DETAIL_COLUMN, "",
		   ranked->levels.present, ranked->levels.absent,
		   event->unit ? event->unit : "no unit");
	if (report->selectors[ranked->event])
		print_line(out, "%*sperf stat -e %s", DETAIL_COLUMN, "",
			   report->selectors[ranked->event]);
	for (size_t i = 0; i < MIN(ranked->folded.n, MOST_FOLDED); i++)
		print_line(out, "%*snearly the same: %s", DETAIL_COLUMN, "",
			   events[ranked->folded.at[i]].name);
	if (ranked->folded.n > MOST_FOLDED)
		print_line(out, "%*sand %zu more", DETAIL_COLUMN, "",
			   ranked->folded.n - MOST_FOLDED);
}

static void print_event(FILE *out, const struct rank_report *report,
			const struct ranked_event *ranked)
{
	g_autofree char *interval = rank_interval(ranked->score);
	g_autofree char *twins = g_strdup_printf(" (and %zu like it)", ranked->folded.n);

	print_line(out, "  %4.2f%c  %-12s  %8.2g  %s%s%s", ranked->score.value,
		   ranked->significant ? '*' : ' ', interval, ranked->q,
		   report->rankings->sweep->events.at[ranked->event].name,
		   ranked->levels.present < ranked->levels.absent ? " (falls)" : "",
		   ranked->folded.n && !report->only ? twins : "");
	if (report->only)
		print_details(out, report, ranked);
}

static void print_combination(FILE *out, const struct rank_report *report,
			      const struct combination *combination)
{
	g_autofree char *interval = rank_interval(combination->score);
	g_autofree char *text =
		formula_text(&combination->formula, &report->rankings->sweep->events);

	print_line(out, "  %4.2f   %-12s  %8s  %s%s", combination->score.value, interval, "", text,
		   combination->levels.present < combination->levels.absent ? " (falls)" : "");
}

static void print_ranking(FILE *out, const struct rank_report *report,
			  const struct ranking *ranking)
{
	if (!ranking->events.n) {
		print_line(out, "%s: %s", ranking->pathology, rank_why_empty(ranking));
		fputc('\n', out);
		return;
	}
	print_line(out, "%s (costly in %zu kernel famil%s)", ranking->pathology, ranking->faulty,
		   ranking->faulty == 1 ? "y" : "ies");
	fprintf(out, "  %-5s  %-12s  %8s  %s\n", "score", "95% interval", "q", "event");
	RANK_REPORT_EACH_EVENT(event, report, ranking)
	print_event(out, report, event);
	if (ranking->combinations.n)
		fprintf(out,
			"  combinations, on held-out families, where one event reaches %.2f:\n",
			ranking->combinations.at[0].best_single);
	else if (report->only)
		fputs("  No combination beats the best event on held-out families.\n", out);
	ARRAY_EACH(combination, ranking->combinations)
		print_combination(out, report, combination);
	fputc('\n', out);
}

void rank_print_text(FILE *out, const struct rank_report *report)
{
	g_autofree char *legend = rank_legend(report);

	RANK_REPORT_EACH(ranking, report)
	print_ranking(out, report, ranking);
	wrap_print(out, legend, 0, 0, wrap_width(out));
}
