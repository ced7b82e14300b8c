#include "report/advice_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "advisor/policy.h"
#include "base/wrap.h"
#include "report/text/printer.h"
#include "report/wording.h"

/* Less unjudged time than this is named with --verbose, or if it keeps all from being ruled out. */
#define NOTABLE_UNJUDGED 0.03
/* With too few samples, more hot spots than this would be single samples. */
#define FEW_SPOTS 3

/* How much a report shows. */
struct layout {
	enum finding_form first, next, rest; /* `next` is for the second and third finding */
	size_t findings, spots;
};

static const struct layout verbose_layout = { FORM_FULL, FORM_FULL, FORM_FULL, SIZE_MAX, 20 };

/* The first of these that fits on the screen is used. */
static const struct layout layouts[] = {
	{ FORM_FULL, FORM_FULL, FORM_BRIEF, SIZE_MAX, 8 },
	{ FORM_FULL, FORM_FULL, FORM_BRIEF, SIZE_MAX, 5 },
	{ FORM_FULL, FORM_FULL, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_FULL, FORM_COMPACT, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_FULL, FORM_BRIEF, FORM_LINE, SIZE_MAX, 5 },
	{ FORM_FULL, FORM_BRIEF, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_TIGHT, FORM_BRIEF, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_TIGHT, FORM_HELP, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_COMPACT, FORM_BRIEF, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_COMPACT, FORM_HELP, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_FULL, FORM_LINE, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_TIGHT, FORM_LINE, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_COMPACT, FORM_LINE, FORM_LINE, SIZE_MAX, 3 },
	{ FORM_COMPACT, FORM_LINE, FORM_LINE, 5, 3 },
	{ FORM_COMPACT, FORM_LINE, FORM_LINE, 3, 3 },
};

struct text_style text_style_for(FILE *stream)
{
	const char *forbidden = g_getenv("NO_COLOR");

	return (struct text_style){
		.colour = isatty(fileno(stream)) && !(forbidden && *forbidden) &&
			  g_strcmp0(g_getenv("TERM"), "dumb"),
		.width = wrap_width(stream),
	};
}

/* What fails a build is always shown, with its help. Returns how many were left out. */
static size_t print_findings(const struct printer *printer, const struct layout *layout)
{
	const struct advice *advice = printer->advice;
	enum finding_form last = FORM_LINE;
	size_t left_out = 0;

	for (size_t i = 0; i < advice->findings.n; i++) {
		const struct finding *finding = &advice->findings.at[i];
		enum finding_form form = !i ? layout->first : i < 3 ? layout->next : layout->rest;

		if (finding->level == LEVEL_DENY) {
			form = MAX(form, FORM_HELP);
		} else if (i >= layout->findings) {
			left_out++;
			continue;
		}
		if (i && (form >= FORM_BRIEF || last >= FORM_BRIEF))
			fputc('\n', printer->stream);
		print_finding(*printer, finding, form);
		last = form;
	}
	if (advice->findings.n)
		fputc('\n', printer->stream);
	return left_out;
}

static bool is_stated(const struct printer *printer, const struct unjudged *unjudged)
{
	const struct advice *advice = printer->advice;

	if (advice->too_few_samples || unjudged->share < LEAST_UNJUDGED)
		return false;
	return printer->style->verbose || unjudged->share >= NOTABLE_UNJUDGED ||
	       (unjudged == advice->unjudged.at && !advice->ruled_out.n && !advice->outliving);
}

/* The capture may have noted what is also the cause of unjudged time. */
static bool is_said_elsewhere(const struct printer *printer, const char *note)
{
	ARRAY_EACH(unjudged, printer->advice->unjudged)
		if (!strcmp(unjudged->cause, note) && is_stated(printer, unjudged))
			return true;
	return !g_strcmp0(printer->advice->why_too_few, note);
}

static void print_run_notes(const struct printer *printer)
{
	const struct advice *advice = printer->advice;
	g_autofree char *outliving = wording_outliving(advice);

	if (advice->part)
		printer_remarkf(printer, "note", "this covers only %s", advice->part);
	if (advice->signal)
		printer_remarkf(
			printer, "note",
			"the program was ended by signal %d (%s); this covers the run until then",
			advice->signal, g_strsignal(advice->signal));
	else if (advice->exit_status > 0)
		printer_remarkf(printer, "note", "the program exited with status %d",
				advice->exit_status);
	ARRAY_EACH(note, advice->notes)
		if (!is_said_elsewhere(printer, *note))
			printer_remark(printer, "note", *note);
	ARRAY_EACH(unjudged, advice->unjudged) {
		g_autofree char *text = wording_unjudged(advice, unjudged);

		if (is_stated(printer, unjudged))
			printer_remark(printer, "note", text);
	}
	printer_remark(printer, "note", outliving);
	if (!advice->too_few_samples)
		printer_remark(printer, "note", wording_no_lines(advice));
}

static void print_model_notes(const struct printer *printer)
{
	const struct advice *advice = printer->advice;
	bool verbose = printer->style->verbose;
	bool shipped = !g_strcmp0(advice->model_origin, "shipped");
	const char *counters = advice->sources & SOURCE_PMU ? NULL : "no hardware counters";
	const char *model =
		shipped && advice->other_cpu ? "shipped model from another CPU (see `advise train`)"
		: shipped		     ? "judged by the shipped model (see `advise train`)"
		: advice->other_cpu	     ? "the model is from another CPU (see `advise train`)"
					     : NULL;

	if (advice->too_few_samples && !verbose)
		return;
	if (counters && model)
		printer_remarkf(printer, "note", "%s; %s", counters, model);
	else
		printer_remark(printer, "note",
			       counters ? "no hardware counters were used" : model);
	if (verbose && advice->model_origin)
		printer_remarkf(printer, "note", "judged by the %s model of %s",
				advice->model_origin, advice->model_cpu);
	if (verbose && advice->access == ACCESS_USER && advice->account->system_calls.n)
		printer_remark(
			printer, "note",
			"the kernel could not be sampled, so its time is divided by how often each system call is made");
	if (verbose)
		printer_remarkf(printer, "note", "%.0f samples in %.2f s, at access level %s",
				advice->samples, advice->seconds, access_name(advice->access));
}

/* Those with one reason share a line, where the first of them would be. */
static void print_unchecked(const struct printer *printer, const struct unchecked *first)
{
	g_autoptr(GString) names = g_string_new(first->pathology);

	ARRAY_EACH(other, printer->advice->not_checked) {
		if (other == first || strcmp(other->reason, first->reason) != 0)
			continue;
		if (other < first)
			return;
		g_string_append_printf(names, ", %s", other->pathology);
	}
	printer_remarkf(printer, "not checked", "%s: %s", names->str, first->reason);
}

static void print_coverage(const struct printer *printer)
{
	const struct advice *advice = printer->advice;
	g_autofree char *ruled_out =
		texts_joined(advice->ruled_out.at, advice->ruled_out.n, SIZE_MAX);

	printer_remark(printer, "ruled out", advice->ruled_out.n ? ruled_out : NULL);
	ARRAY_EACH(unchecked, advice->not_checked)
		print_unchecked(printer, unchecked);
}

static void print_summary(const struct printer *printer, size_t left_out)
{
	const struct advice *advice = printer->advice;
	size_t n = advice->findings.n;
	bool judged = n || advice->ruled_out.n || advice_is_conclusive(advice);
	g_autofree char *count = n ? g_strdup_printf("%zu finding%s", n, n == 1 ? "" : "s")
				   : g_strdup(judged ? "no findings" : "no verdict");
	g_autoptr(GString) rest = g_string_new(NULL);

	if (advice->recordings > 1)
		g_string_append_printf(rest, " in %zu recordings", advice->recordings);
	if (left_out)
		g_string_append_printf(rest, ", %zu not shown", left_out);
	if (advice->allowed)
		g_string_append_printf(rest, "; %zu allowed", advice->allowed);
	if (advice->hidden)
		g_string_append_printf(rest, "; %zu below --least-gain", advice->hidden);
	g_string_append_printf(rest, "; %zu %s ruled out", advice->ruled_out.n,
			       advice->ruled_out.n == 1 ? "pathology" : "pathologies");
	if (advice->not_checked.n)
		g_string_append_printf(rest, "; %zu not checked", advice->not_checked.n);
	if (!printer->style->verbose)
		g_string_append(rest, " (see -v)");
	wrap_print(printer->stream, rest->str,
		   printer_paint(printer, !n && advice->ruled_out.n ? GREEN : BOLD, count), 2,
		   printer->style->width);
}

static void print_report(const struct printer *printer, const struct layout *layout)
{
	const struct advice *advice = printer->advice;
	g_autofree char *too_few = wording_too_few(advice);
	g_autofree char *suspicion = wording_suspicion(advice);
	size_t left_out = print_findings(printer, layout);

	print_account(printer, advice->too_few_samples && !printer->style->verbose ? FEW_SPOTS
										   : layout->spots);
	if (printer->style->verbose)
		print_profile(printer);
	if (suspicion)
		printer_labelled(printer, 0, YELLOW, "suspicion", suspicion);
	print_run_notes(printer);
	print_model_notes(printer);
	if (printer->style->verbose && !advice->too_few_samples)
		print_coverage(printer);
	if (advice->too_few_samples)
		printer_labelled(printer, 0, YELLOW, "too few samples", too_few);
	else
		print_summary(printer, left_out);
	ARRAY_EACH(warning, advice->warnings)
		printer_labelled(printer, 0, YELLOW, "warning", *warning);
	ARRAY_EACH(known, advice->costs) {
		g_autofree char *growth = wording_growth(advice, known);

		if (growth)
			printer_labelled(printer, 0, RED, "error", growth);
	}
	if (advice->inconclusive)
		printer_labelled(printer, 0, RED, "error", advice->inconclusive);
}

/* Text that is not wrapped here may be read on a terminal too. */
static bool fits_screen(const struct advice *advice, const struct text_style *style,
			const struct layout *layout)
{
	const struct text_style plain = { .width = style->width ? style->width : SCREEN_COLUMNS };
	char *text = NULL;
	size_t size = 0, rows = 0;
	FILE *stream = open_memstream(&text, &size);

	if (!stream)
		return true;
	print_report(&(struct printer){ stream, &plain, advice, 0 }, layout);
	fclose(stream);
	for (size_t i = 0; i < size; i++)
		rows += text[i] == '\n';
	free(text);
	return rows <= SCREEN_ROWS;
}

void report_text(FILE *stream, const struct advice *advice, const struct text_style *style)
{
	const struct layout *layout = style->verbose ? &verbose_layout : layouts;

	while (!style->verbose && layout + 1 < layouts + G_N_ELEMENTS(layouts) &&
	       !fits_screen(advice, style, layout))
		layout++;
	print_report(&(struct printer){ stream, style, advice, 0 }, layout);
}
