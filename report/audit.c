#include "report/audit.h"

#include <math.h>

#include "base/json.h"
#include "base/wrap.h"

enum {
	DETAIL_COLUMN = 12,
};

static const char *const verdicts[] = {
	[AUDIT_NO_CLAIM] = NULL,
	[AUDIT_UNCHECKED] = "unchecked",
	[AUDIT_TRUE] = "true",
	[AUDIT_MISLEADING] = "misleading",
	[AUDIT_UNRELIABLE] = "unreliable",
	[AUDIT_SILENT] = "silent",
};

static json_t *event_json(const struct audit_report *report, const struct audited_event *audited)
{
	const struct audit *audit = report->audit;
	const struct event *events = audit->sweep->events.at, *event = &events[audited->event];
	bool has_better = audited->better != NONE;
	g_autofree char *counts = audit_text(audit, audited);
	const char *selector = report->selectors[audited->event];
	const char *better_selector = has_better ? report->selectors[audited->better] : NULL;
	json_t *weights = audited->explained ? json_object() : json_null();

	for (size_t i = 0; audited->explained && i < audit->n_operations; i++)
		if (audited->weights[i] != 0)
			json_object_set_new(weights, audit->operations[i],
					    json_measure(audited->weights[i]));
	return json_pack("{so so so so so so so so so}", "event", json_text(event->name),
			 "selector", json_text(selector), "claim", json_text(event->claim),
			 "verdict", json_text(verdicts[audited->verdict]), "error",
			 json_measure(audited->error), "counts", json_text(counts), "weights",
			 weights, "better",
			 json_text(has_better ? events[audited->better].name : NULL),
			 "better_selector", json_text(better_selector));
}

void audit_print_json(FILE *out, const struct audit_report *report)
{
	const struct audit *audit = report->audit;
	json_t *events = json_array();

	ARRAY_EACH(audited, audit->events)
		json_array_append_new(events, event_json(report, audited));
	json_print(out,
		   json_pack("{si so sI so}", "schema", 1, "cpu", json_text(audit->sweep->cpu.id),
			     "runs", (json_int_t)audit->rows.n, "events", events));
}

static void print_better(FILE *out, const struct audit_report *report, size_t better)
{
	const struct audit *audit = report->audit;
	const struct event *event = &audit->sweep->events.at[better];
	const char *selector = report->selectors[better];
	g_autofree char *line = selector ? g_strdup_printf("use %s instead (perf stat -e %s)",
							   event->name, selector)
					 : g_strdup_printf("use %s instead", event->name);

	fprintf(out, "%*s", DETAIL_COLUMN, "");
	wrap_print(out, line, DETAIL_COLUMN, DETAIL_COLUMN, 0);
}

static void print_event(FILE *out, const struct audit_report *report,
			const struct audited_event *audited)
{
	const struct audit *audit = report->audit;
	const struct event *event = &audit->sweep->events.at[audited->event];
	g_autofree char *counts = audit_text(audit, audited);
	g_autoptr(GString) line = g_string_new(event->name);

	if (event->claim)
		g_string_append_printf(line, " claims %s;", event->claim);
	if (audited->verdict == AUDIT_UNCHECKED)
		g_string_append(line, " no kernel on which it was counted knows their number");
	else if (audited->verdict == AUDIT_SILENT)
		g_string_append(line, " it stays at zero");
	else if (counts)
		g_string_append_printf(line, "%s counts %s", event->claim ? " it" : "", counts);
	else
		g_string_append_printf(line, " it is off by up to %.0f%%", 100 * audited->error);
	fprintf(out, "%-*s", DETAIL_COLUMN, event->claim ? verdicts[audited->verdict] : "no claim");
	wrap_print(out, line->str, DETAIL_COLUMN, DETAIL_COLUMN, wrap_width(out));
	if (audited->better != NONE)
		print_better(out, report, audited->better);
}

void audit_print_text(FILE *out, const struct audit_report *report)
{
	const struct audit *audit = report->audit;
	g_autoptr(GString) summary = g_string_new(NULL);
	size_t checked = 0, held = 0, unshown = 0;
	bool hardware = false;

	ARRAY_EACH(audited, audit->events) {
		if (report->all || audited->verdict != AUDIT_NO_CLAIM)
			print_event(out, report, audited);
		else
			unshown++;
		checked += !isnan(audited->error);
		held += audited->verdict == AUDIT_TRUE;
	}
	ARRAY_EACH(event, audit->sweep->events)
		hardware |= event->source == SOURCE_PMU;
	g_string_printf(
		summary,
		"%zu of %zu checked events count what their names say, in %zu runs of kernels "
		"with known operations on %s.",
		held, checked, audit->rows.n, audit->sweep->cpu.name);
	if (unshown)
		g_string_append_printf(summary, " --all shows what %zu more count%s.", unshown,
				       unshown == 1 ? "s" : "");
	if (!hardware)
		g_string_append(summary,
				" No hardware event could be counted; see `advise doctor`.");
	fputc('\n', out);
	wrap_print(out, summary->str, 0, 0, wrap_width(out));
}
