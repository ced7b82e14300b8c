/* The ranking as one page: a heat map of events by pathologies, then a table and plots for each. */
#include <math.h>
#include <string.h>

#include "base/embed.h"
#include "base/html.h"
#include "report/rank/rank_report.h"
#include "trainer/dataset.h"

EMBED_TEXT(rank_css, "report/rank/html.css");

enum {
	HEAT_ROWS_EACH = 2,
	PLOTS_EACH = 3,
	PLOTS_FOR_ONE = 9,
	/* The plot's frame, in the units of its viewBox. */
	LEFT = 42,
	RIGHT = 298,
	TOP = 8,
	BOTTOM = 150,
};

/* Linear near zero and logarithmic beyond the knee, as counts span decades and include zero. */
struct axis {
	double knee, least, most;
};

static void print_heat_row(FILE *out, const struct rankings *rankings, size_t event)
{
	const char *name = rankings->sweep->events.at[event].name;

	html_printf(out, "<tr><th scope=\"row\" title=\"%s\">%s</th>", name, name);
	ARRAY_EACH(ranking, *rankings) {
		double percent = roundf(100 * ranking->scores[event]);

		if (isnan(percent)) {
			fputs("<td class=\"missing\">&middot;</td>", out);
			continue;
		}
		html_printf(out, "<td class=\"%s\" style=\"--heat:%.0f%%\" title=\"%s: %.2f\">",
			    percent >= 65 ? "hot" : "", percent, ranking->pathology, percent / 100);
		if (ranking->scores[event] >= RANK_LEAST_SCORE)
			fprintf(out, "%.0f", percent);
		fputs("</td>", out);
	}
	fputs("</tr>\n", out);
}

static void print_heat_map(FILE *out, const struct rank_report *report)
{
	const struct rankings *rankings = report->rankings;
	bool *shown = g_new0(bool, rankings->sweep->events.n + 1);

	fputs("<section>\n<h2>Events by pathologies</h2>\n"
	      "<p class=\"muted\">Scores in percent. A dot: not measured on that pathology.</p>\n"
	      "<div class=\"scroll\"><table class=\"heat\">\n<thead><tr><th></th>",
	      out);
	ARRAY_EACH(ranking, *rankings)
		if (report->only)
			html_printf(out, "<th scope=\"col\"><span>%s</span></th>",
				    ranking->pathology);
		else
			html_printf(out,
				    "<th scope=\"col\"><span><a href=\"#p%d\">%s</a></span></th>",
				    (int)(ranking - rankings->at), ranking->pathology);
	fputs("</tr></thead>\n<tbody>\n", out);
	RANK_REPORT_EACH(ranking, report)
	{
		size_t rows = MIN(ranking->events.n, report->only ? report->top : HEAT_ROWS_EACH);

		for (size_t i = 0; i < rows; i++) {
			size_t event = ranking->events.at[i].event;

			if (!shown[event])
				print_heat_row(out, rankings, event);
			shown[event] = true;
		}
	}
	fputs("</tbody></table></div>\n</section>\n", out);
	g_free(shown);
}

static struct axis fit_axis(const struct points *points, const struct formula *formula,
			    struct levels levels)
{
	struct axis axis = { fabsf(levels.present - levels.absent) / 10, INFINITY, -INFINITY };

	for (size_t p = 0; p < points->n; p++) {
		axis.least = fmin(axis.least, formula_value(formula, points, p));
		axis.most = fmax(axis.most, formula_value(formula, points, p));
	}
	if (!(axis.most > axis.least))
		axis.most = axis.least + 1;
	if (!(axis.knee > 0))
		axis.knee = axis.most - axis.least;
	return axis;
}

static double axis_place(struct axis axis, double value)
{
	double least = asinh(axis.least / axis.knee), most = asinh(axis.most / axis.knee);

	return LEFT + 6 + (RIGHT - LEFT - 6) * (asinh(value / axis.knee) - least) / (most - least);
}

static void print_axes(FILE *out, struct axis axis, const char *unit)
{
	double middle = axis.knee *
			sinh((asinh(axis.least / axis.knee) + asinh(axis.most / axis.knee)) / 2);
	const double ticks[] = { axis.least, middle, axis.most };

	fprintf(out, "<path class=\"axis\" d=\"M%d %dV%dH%d\"/>", LEFT, TOP, BOTTOM + 5, RIGHT);
	for (int percent = 0; percent <= 100; percent += 50)
		fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d%%</text>", LEFT - 3,
			BOTTOM + 3 - (BOTTOM - TOP) * percent / 100, percent);
	for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++)
		fprintf(out, "<text x=\"%.0f\" y=\"%d\" text-anchor=\"middle\">%.3g</text>",
			axis_place(axis, ticks[i]), BOTTOM + 17, ticks[i]);
	html_printf(out,
		    "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>"
		    "<text transform=\"translate(9 %d) rotate(-90)\" text-anchor=\"middle\">"
		    "time that the fix saves</text>\n",
		    (LEFT + RIGHT) / 2, BOTTOM + 31, unit ? unit : "", (TOP + BOTTOM) / 2);
}

/* Points with the fault are named, and the caller draws them last so that nothing hides them. */
static void print_points(FILE *out, const struct points *points, const struct formula *formula,
			 struct axis axis, const uint8_t *labels, enum label label)
{
	for (size_t p = 0; p < points->n; p++) {
		const struct point *point = &points->at[p];
		double value = formula_value(formula, points, p);

		if (labels[p] != label || isnan(value))
			continue;
		fprintf(out, "<circle cx=\"%.0f\" cy=\"%.0f\" ", axis_place(axis, value),
			BOTTOM - (BOTTOM - TOP) * CLAMP(point->cost, 0, 1));
		if (label == LABEL_PRESENT)
			html_printf(out,
				    "r=\"4\" class=\"present\"><title>%s: %.3g</title></circle>",
				    point->row->family, value);
		else
			fprintf(out, "r=\"2\" class=\"%s\"/>",
				point->row->role == ROLE_FAULT ? "other" : "healthy");
	}
}

static void print_plot(FILE *out, const struct rankings *rankings, const struct ranking *ranking,
		       const struct formula *formula, struct levels levels)
{
	g_autofree char *name = formula_text(formula, &rankings->sweep->events);
	struct axis axis = fit_axis(&rankings->points, formula, levels);

	html_printf(
		out,
		"<figure><figcaption><code>%s</code></figcaption>\n<svg viewBox=\"0 0 320 186\" "
		"role=\"img\" aria-label=\"%s on each kernel family\">",
		name, name);
	print_axes(out, axis,
		   formula->n == 1 ? rankings->sweep->events.at[formula->events[0]].unit : NULL);
	print_points(out, &rankings->points, formula, axis, ranking->labels, LABEL_ABSENT);
	print_points(out, &rankings->points, formula, axis, ranking->labels, LABEL_PRESENT);
	fputs("</svg></figure>\n", out);
}

static void print_plots(FILE *out, const struct rank_report *report, const struct ranking *ranking)
{
	size_t room = report->only ? PLOTS_FOR_ONE : PLOTS_EACH;
	size_t combinations = MIN(ranking->combinations.n, room / 3);

	fputs("<div class=\"plots\">\n", out);
	for (size_t i = 0; i < MIN(MIN(ranking->events.n, report->top), room - combinations); i++)
		print_plot(out, report->rankings, ranking,
			   &(struct formula){
				   COMBINATION_SINGLE, 1, { ranking->events.at[i].event }, { 1 } },
			   ranking->events.at[i].levels);
	for (size_t i = 0; i < combinations; i++)
		print_plot(out, report->rankings, ranking, &ranking->combinations.at[i].formula,
			   ranking->combinations.at[i].levels);
	fputs("</div>\n", out);
}

static void print_score(FILE *out, struct score score, bool significant, struct levels levels)
{
	g_autofree char *interval = rank_interval(score);

	fprintf(out,
		"</td><td class=\"number\">%s%.2f</td><td class=\"number\">%s</td>"
		"<td class=\"number\">%.3g</td><td class=\"number\">%.3g</td>",
		significant ? "* " : "", score.value, interval, levels.present, levels.absent);
}

static void print_event(FILE *out, const struct rank_report *report,
			const struct ranked_event *ranked)
{
	const struct event *events = report->rankings->sweep->events.at;

	html_printf(out, "<tr><td><code>%s</code>", events[ranked->event].name);
	if (report->selectors[ranked->event])
		html_printf(out, "<br><code class=\"muted\">perf stat -e %s</code>",
			    report->selectors[ranked->event]);
	if (ranked->folded.n) {
		fprintf(out, "<details><summary>%zu nearly the same</summary>", ranked->folded.n);
		ARRAY_EACH(twin, ranked->folded)
			html_printf(out, "<code>%s</code><br>", events[*twin].name);
		fputs("</details>", out);
	}
	print_score(out, ranked->score, ranked->significant, ranked->levels);
	fprintf(out, "<td class=\"number\">%.2g</td></tr>\n", ranked->q);
}

static void print_table(FILE *out, const struct rank_report *report, const struct ranking *ranking)
{
	fputs("<div class=\"scroll\"><table class=\"events\">\n<tr><th>event</th>"
	      "<th class=\"number\">score</th><th class=\"number\">95% interval</th>"
	      "<th class=\"number\">with the fault</th><th class=\"number\">without</th>"
	      "<th class=\"number\">q</th></tr>\n",
	      out);
	RANK_REPORT_EACH_EVENT(event, report, ranking)
	print_event(out, report, event);
	if (ranking->combinations.n)
		fprintf(out,
			"<tr><th colspan=\"6\">combinations, on held-out families, where one event "
			"reaches %.2f</th></tr>\n",
			ranking->combinations.at[0].best_single);
	ARRAY_EACH(one, ranking->combinations) {
		g_autofree char *text =
			formula_text(&one->formula, &report->rankings->sweep->events);

		html_printf(out, "<tr><td><code>%s</code>", text);
		print_score(out, one->score, false, one->levels);
		fputs("<td></td></tr>\n", out);
	}
	fputs("</table></div>\n", out);
}

int rank_print_html(FILE *out, const struct rank_report *report)
{
	g_autofree char *legend = rank_legend(report);

	html_begin(out, "advise rank", rank_css);
	html_printf(out, "<h1>Which events indicate %s</h1>\n<p class=\"muted\">%s</p>\n",
		    report->only ? report->only->pathology : "which pathology", legend);
	print_heat_map(out, report);
	RANK_REPORT_EACH(ranking, report)
	{
		html_printf(out, "<section id=\"p%d\">\n<h2>%s</h2>\n",
			    (int)(ranking - report->rankings->at), ranking->pathology);
		if (ranking->events.n) {
			print_table(out, report, ranking);
			print_plots(out, report, ranking);
			fputs("<p class=\"muted\">Kernel families with <b class=\"present\">this fault</b>, "
			      "<b class=\"other\">another fault</b> and <b class=\"healthy\">none</b>.</p>\n",
			      out);
		} else {
			html_printf(out, "<p>Not ranked: %s.</p>\n", rank_why_empty(ranking));
		}
		fputs("</section>\n", out);
	}
	return html_end(out);
}
