/* Each event that moved the net, plotted against its range in healthy code. */
#include <math.h>

#include "report/html/page.h"
#include "report/wording.h"

#define ROWS_MAX 4

/* Percent along an axis that starts at 0. A square root keeps a narrow healthy range visible. */
static double position(double value, double top)
{
	return value > 0 && top > 0 && isfinite(top) ? 100 * sqrt(fmin(value / top, 1)) : 0;
}

static void print_number(FILE *out, double value)
{
	if (isfinite(value))
		fprintf(out, fabs(value) >= 1000 ? "%.0f" : "%.3g", value);
	else
		fputs("unknown", out);
}

static void print_plot(FILE *out, const struct evidence *evidence)
{
	double top = 1.1 * fmax(evidence->value, evidence->healthy_high);
	double low = position(evidence->healthy_low, top);

	fprintf(out,
		"<td><div class=\"plot\"><span class=\"healthy\" "
		"style=\"left:%.1f%%;width:%.1f%%\"></span>",
		low, fmax(position(evidence->healthy_high, top) - low, 0));
	if (evidence->error > 0) {
		double from = position(evidence->value - evidence->error, top);

		fprintf(out, "<span class=\"error\" style=\"left:%.1f%%;width:%.1f%%\"></span>",
			from, position(evidence->value + evidence->error, top) - from);
	}
	if (isfinite(evidence->value))
		fprintf(out, "<span class=\"value\" style=\"left:%.1f%%\"></span>",
			position(evidence->value, top));
	fputs("</div></td>", out);
}

static void print_row(FILE *out, const struct evidence *evidence)
{
	fputs("<tr><td>", out);
	if (evidence->description)
		html_printf(out, "%s<br>", evidence->description);
	html_printf(out, "<span class=\"muted\"><code>%s</code> %s", evidence->event,
		    evidence->unit ? evidence->unit : "");
	if (evidence->counted > 0 && evidence->counted < ALWAYS_COUNTED)
		html_printf(out, ", counted %.0f%% of the time", 100 * evidence->counted);
	fputs("</span></td><td class=\"number\"><b>", out);
	print_number(out, evidence->value);
	fputs("</b></td><td class=\"number\">", out);
	print_number(out, evidence->healthy_low);
	fputs(" to ", out);
	print_number(out, evidence->healthy_high);
	fputs("</td>", out);
	print_plot(out, evidence);
	fputs("</tr>\n", out);
}

void page_evidence(const struct page *page, const struct finding *finding)
{
	if (!finding->evidence.n)
		return;
	fputs("<div class=\"evidence\"><table>\n<tr><th>Evidence, strongest first</th>"
	      "<th class=\"number\">Here</th><th class=\"number\">Healthy code</th>"
	      "<th>Dot: here. Band: healthy. Square-root scale.</th></tr>\n",
	      page->out);
	for (size_t i = 0; i < MIN(finding->evidence.n, ROWS_MAX); i++)
		print_row(page->out, &finding->evidence.at[i]);
	fputs("</table></div>\n", page->out);
}
