#include "report/advice_html.h"

#include "report/html/page.h"
#include "report/wording.h"

EMBED_TEXT(report_css, "report/html/report.css");

/* Text whose code is between backticks. */
static void print_prose(FILE *out, const char *text)
{
	g_auto(GStrv) pieces = g_strsplit(text ? text : "", "`", -1);

	for (size_t i = 0; pieces[i]; i++)
		html_printf(out, i % 2 ? "<code>%s</code>" : "%s", pieces[i]);
}

static void print_remark(FILE *out, const char *label, const char *text)
{
	if (!text)
		return;
	html_printf(out, "<p><b>%s:</b> ", label);
	print_prose(out, text);
	fputs("</p>\n", out);
}

static void print_list(FILE *out, char *const *names, size_t n, const char *separator)
{
	for (size_t i = 0; i < n; i++)
		html_printf(out, "%s<code>%s</code>", i ? separator : "", names[i]);
}

static char *command_line(const struct advice *advice)
{
	GString *line = g_string_new("advise");

	ARRAY_EACH(word, advice->command)
		g_string_append_printf(line, " %s", *word);
	return g_string_free(line, FALSE);
}

static void print_header(FILE *out, const struct advice *advice, const char *title)
{
	html_printf(out, "<header>\n<h1><code>%s</code></h1>\n<p class=\"muted\"><b>", title);
	if (advice->too_few_samples)
		fputs("Too few samples to judge: run it for longer.", out);
	else if (advice->findings.n)
		fprintf(out, "%zu finding%s.", advice->findings.n,
			advice->findings.n == 1 ? "" : "s");
	else
		fputs(advice->ruled_out.n ? "No findings." : "No verdict.", out);
	fprintf(out, "</b> %.2f s, %.2f s of CPU, %.0f samples", advice->seconds,
		advice->cpu_seconds, advice->samples);
	if (advice->recordings > 1)
		fprintf(out, " in %zu recordings", advice->recordings);
	if (advice->signal)
		fprintf(out, "; <b class=\"denied\">ended by signal %d</b>", advice->signal);
	else if (advice->exit_status > 0)
		fprintf(out, "; <b class=\"denied\">exit status %d</b>", advice->exit_status);
	fputs(".</p>\n</header>\n", out);
}

static void print_place(FILE *out, const struct finding *finding)
{
	g_autofree char *place = wording_place(finding);

	html_printf(out, "<p><b><code>%s</code></b>", place);
	fprintf(out, ", %.0f%% of run time", 100 * finding->time_share);
	if (finding->process)
		html_printf(out, ", in process <code>%s</code>", finding->process);
	if (finding->in_baseline)
		fputs(", in the baseline", out);
	if (finding->functions > 1)
		fprintf(out, ", spread over %zu functions", finding->functions);
	if (finding->place_in_doubt)
		fputs("; the cause may lie shortly before this place", out);
	fputs("</p>\n", out);
}

static void print_finding(const struct page *page, const struct finding *finding)
{
	g_autofree char *gain = wording_gain(page->advice, finding);
	g_autofree char *data = wording_data(finding);
	FILE *out = page->out;

	html_printf(out,
		    "<section class=\"finding %s\" id=\"finding-%td\">\n"
		    "<h2><span class=\"tag\">%s</span> ",
		    page_colour(page, finding), finding - page->advice->findings.at + 1,
		    finding->pathology);
	print_prose(out, finding->headline);
	fputs(finding->level == LEVEL_DENY ? " <span class=\"denied\">(denied)</span></h2>\n"
					   : "</h2>\n",
	      out);
	print_place(out, finding);
	page_source(page, finding);
	print_remark(out, "Data", data);
	print_remark(out, "Gain", gain);
	print_remark(out, "Fix", finding->help);
	page_evidence(page, finding);
	if (finding->stack.n > 1) {
		fputs("<details><summary>Callers</summary><p>", out);
		print_list(out, finding->stack.at, finding->stack.n, " ← ");
		fputs("</p></details>\n", out);
	}
	if (finding->found_in.n) {
		fputs("<p class=\"muted\">Found in ", out);
		print_list(out, finding->found_in.at, finding->found_in.n, ", ");
		fputs("</p>\n", out);
	}
	fputs("</section>\n", out);
}

static void print_coverage(FILE *out, const struct advice *advice)
{
	fputs("<section id=\"coverage\">\n<h2>What was checked</h2>\n", out);
	if (advice->model_origin && advice->model_cpu)
		html_printf(out, "<p>Judged by the %s model for %s.</p>\n", advice->model_origin,
			    advice->model_cpu);
	if (advice->abstained_share >= 0.005)
		fprintf(out,
			"<p>%.0f%% of the time was not judged: it is too thinly sampled, or unlike "
			"the training data.</p>\n",
			100 * advice->abstained_share);
	if (advice->allowed)
		fprintf(out, "<p>Findings that are allowed, and not shown: %zu.</p>\n",
			advice->allowed);
	if (advice->hidden)
		fprintf(out, "<p>Findings with too small a gain to show: %zu.</p>\n",
			advice->hidden);
	ARRAY_EACH(note, advice->notes)
		print_remark(out, "Note", *note);
	if (advice->ruled_out.n) {
		fprintf(out, "<h3>Ruled out (%zu)</h3>\n<p>", advice->ruled_out.n);
		print_list(out, advice->ruled_out.at, advice->ruled_out.n, ", ");
		fputs("</p>\n", out);
	}
	if (advice->not_checked.n)
		fprintf(out, "<h3>Not checked (%zu)</h3>\n", advice->not_checked.n);
	ARRAY_EACH(unchecked, advice->not_checked)
		print_remark(out, unchecked->pathology, unchecked->reason);
	fputs("</section>\n", out);
}

int report_html(FILE *out, const struct advice *advice, const struct recording *recording)
{
	const struct page page = { out, advice, recording };
	g_autofree char *title = command_line(advice);

	html_begin(out, title, report_css);
	print_header(out, advice, title);
	ARRAY_EACH(finding, advice->findings)
		print_finding(&page, finding);
	if (recording) {
		page_flame_graph(&page);
		page_timeline(&page);
	}
	print_coverage(out, advice);
	return html_end(out);
}
