#include "report/advice_html.h"

#include "advisor/policy.h"
#include "base/embed.h"
#include "report/html/page.h"
#include "report/wording.h"

#define PLACES_LISTED 8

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
		html_printf(out, "%s<code>%s</code>", i ? separator : "", path_shown(names[i]));
}

static char *command_line(const struct advice *advice)
{
	GString *line = g_string_new("advise");

	ARRAY_EACH(word, advice->command)
		g_string_append_printf(line, " %s", path_shown(*word));
	return g_string_free(line, FALSE);
}

static void print_header(FILE *out, const struct advice *advice, const char *title)
{
	g_autofree char *too_few = wording_too_few(advice), *suspicion = wording_suspicion(advice);

	html_printf(out, "<header>\n<h1><code>%s</code></h1>\n<p class=\"muted\"><b>", title);
	if (advice->too_few_samples)
		fputs("Too few samples to judge.", out);
	else if (advice->findings.n)
		fprintf(out, "%zu finding%s.", advice->findings.n,
			advice->findings.n == 1 ? "" : "s");
	else
		fputs(advice->ruled_out.n || advice_is_conclusive(advice) ? "No findings."
									  : "No verdict.",
		      out);
	fprintf(out, "</b> %.2f s, %.2f s of CPU, %.0f samples", advice->seconds,
		advice->cpu_seconds, advice->samples);
	if (advice->recordings > 1)
		fprintf(out, " in %zu recordings", advice->recordings);
	if (advice->part)
		html_printf(out, "; only %s", advice->part);
	if (advice->signal)
		fprintf(out, "; <b class=\"denied\">ended by signal %d</b>", advice->signal);
	else if (advice->exit_status > 0)
		fprintf(out, "; <b class=\"denied\">exit status %d</b>", advice->exit_status);
	fputs(".</p>\n", out);
	print_remark(out, "Too few samples", advice->too_few_samples ? too_few : NULL);
	print_remark(out, "Error", advice->inconclusive);
	ARRAY_EACH(known, advice->costs) {
		g_autofree char *growth = wording_growth(advice, known);

		print_remark(out, "Error", growth);
	}
	print_remark(out, "Suspicion", suspicion);
	ARRAY_EACH(warning, advice->warnings)
		print_remark(out, "Warning", *warning);
	fputs("</header>\n", out);
}

static void print_place(FILE *out, const struct finding *finding)
{
	g_autofree char *place = wording_place(finding), *baseline = wording_baseline(finding);

	html_printf(out, "<p><b><code title=\"%s\">%s</code></b>",
		    finding->place.function ? finding->place.function : "", place);
	if (finding->callee)
		html_printf(out, ", calling <code>%s</code>", finding->callee);
	if (finding->process)
		html_printf(out, ", in process <code>%s</code>", finding->process);
	if (baseline)
		html_printf(out, "; %s", baseline);
	if (finding->place_in_doubt)
		fputs("; the cause may lie shortly before this place", out);
	fputs("</p>\n", out);
}

static void print_finding(const struct page *page, const struct finding *finding)
{
	g_autofree char *cost = wording_cost(page->advice, finding);
	g_autofree char *places = wording_places(finding, PLACES_LISTED);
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
	print_remark(out, "Cost", cost);
	print_remark(out, "Places", finding_is_spread(finding) ? places : NULL);
	print_remark(out, "Help", finding->help);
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

static void print_notes(FILE *out, const struct advice *advice)
{
	g_autofree char *outliving = wording_outliving(advice);
	g_autofree char *other_cpu = wording_other_cpu(advice);

	ARRAY_EACH(unjudged, advice->unjudged) {
		g_autofree char *text = wording_unjudged(advice, unjudged);

		if (!advice->too_few_samples && unjudged->share >= LEAST_UNJUDGED)
			print_remark(out, "Note", text);
	}
	print_remark(out, "Note", outliving);
	ARRAY_EACH(note, advice->notes)
		print_remark(out, "Note", *note);
	print_remark(out, "Note", wording_no_lines(advice));
	print_remark(out, "Note",
		     advice->sources & SOURCE_PMU ? NULL : "no hardware counters were used");
	print_remark(out, "Note", other_cpu);
}

static void print_coverage(FILE *out, const struct advice *advice)
{
	fputs("<section id=\"coverage\">\n<h2>What was checked</h2>\n", out);
	if (advice->model_origin && advice->model_cpu)
		html_printf(out, "<p>Judged by the %s model for %s.</p>\n", advice->model_origin,
			    advice->model_cpu);
	print_notes(out, advice);
	if (advice->allowed)
		fprintf(out, "<p>Findings that are allowed, and not shown: %zu.</p>\n",
			advice->allowed);
	if (advice->hidden)
		fprintf(out, "<p>Findings with too small a gain to show: %zu.</p>\n",
			advice->hidden);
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

static const struct finding **findings_by_region(const struct advice *advice,
						 const struct recording *recording)
{
	if (!recording)
		return NULL;

	const struct finding **by_region = g_new0(const struct finding *, recording->regions.n + 1);

	ARRAY_EACH(finding, advice->findings)
		ARRAY_EACH(region, finding->regions)
			by_region[*region] = finding;
	return by_region;
}

int report_html(FILE *out, const struct advice *advice, const struct recording *recording)
{
	g_autofree const struct finding **by_region = findings_by_region(advice, recording);
	const struct page page = { out, advice, recording, by_region };
	g_autofree char *title = command_line(advice);

	html_begin(out, title, report_css);
	print_header(out, advice, title);
	ARRAY_EACH(finding, advice->findings)
		print_finding(&page, finding);
	page_account(&page);
	if (recording) {
		page_flame_graph(&page);
		page_timeline(&page);
	}
	print_coverage(out, advice);
	return html_end(out);
}
