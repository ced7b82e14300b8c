/* The ranking for programs: JSON and CSV. */
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "report/rank/rank_report.h"

static json_t *with_score(json_t *object, struct score score, struct levels levels)
{
	json_object_update_new(
		object,
		json_pack("{so so so sI ss so so}", "score", json_measure(score.value), "low",
			  json_measure(score.low), "high", json_measure(score.high), "families",
			  (json_int_t)score.faulty, "direction", rank_direction(levels),
			  "with_fault", json_measure(levels.present), "without_fault",
			  json_measure(levels.absent)));
	return object;
}

static json_t *names_json(const struct rank_report *report, const size_t *events, size_t n)
{
	json_t *names = json_array();

	for (size_t i = 0; i < n; i++)
		json_array_append_new(
			names, json_text(report->rankings->sweep->events.at[events[i]].name));
	return names;
}

static json_t *event_json(const struct rank_report *report, const struct ranked_event *ranked)
{
	const struct event *event = &report->rankings->sweep->events.at[ranked->event];

	return with_score(json_pack("{so so so so sb so}", "event", json_text(event->name),
				    "selector", json_text(report->selectors[ranked->event]), "unit",
				    json_text(event->unit), "q", json_measure(ranked->q),
				    "significant", ranked->significant, "folded",
				    names_json(report, ranked->folded.at, ranked->folded.n)),
			  ranked->score, ranked->levels);
}

static json_t *combination_json(const struct rank_report *report, const struct combination *one)
{
	g_autofree char *text = formula_text(&one->formula, &report->rankings->sweep->events);

	return with_score(json_pack("{so so so}", "expression", json_text(text), "events",
				    names_json(report, one->formula.events, one->formula.n),
				    "best_single", json_measure(one->best_single)),
			  one->score, one->levels);
}

static json_t *ranking_json(const struct rank_report *report, const struct ranking *ranking)
{
	json_t *events = json_array(), *combinations = json_array();

	RANK_REPORT_EACH_EVENT(event, report, ranking)
	json_array_append_new(events, event_json(report, event));
	ARRAY_EACH(combination, ranking->combinations)
		json_array_append_new(combinations, combination_json(report, combination));
	return json_pack("{so sI sI so so so}", "pathology", json_text(ranking->pathology),
			 "families", (json_int_t)ranking->faulty, "tested",
			 (json_int_t)ranking->tested, "not_ranked",
			 json_text(ranking->events.n ? NULL : rank_why_empty(ranking)), "events",
			 events, "combinations", combinations);
}

void rank_print_json(FILE *out, const struct rank_report *report)
{
	json_t *json = json_pack("{si so}", "schema", 1, "cpu",
				 json_text(report->rankings->sweep->cpu.id));

	if (report->only) {
		json_object_update_new(json, ranking_json(report, report->only));
	} else {
		json_t *all = json_array();

		ARRAY_EACH(ranking, *report->rankings)
			json_array_append_new(all, ranking_json(report, ranking));
		json_object_set_new(json, "pathologies", all);
	}
	json_print(out, json);
}

/* Quoted as RFC 4180 has it. An apostrophe keeps a spreadsheet from running it as a formula. */
static void print_field(FILE *out, const char *text, const char *after)
{
	g_autofree char *safe = text_printable(text);
	g_autoptr(GString) field = g_string_new(safe);
	char first = safe[strspn(safe, " ")];

	g_string_replace(field, "\"", "\"\"", 0);
	fprintf(out, "\"%s%s\"%s", first && strchr("=+-@", first) ? "'" : "", field->str, after);
}

static void print_number(FILE *out, double number)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];

	fprintf(out, "%s,",
		isfinite(number) ? g_ascii_formatd(text, sizeof(text), "%.4g", number) : "");
}

static void print_start(FILE *out, const struct ranking *ranking, const char *kind,
			const char *name, struct score score, struct levels levels)
{
	print_field(out, ranking->pathology, ",");
	fprintf(out, "%s,", kind);
	print_field(out, name, ",");
	print_number(out, score.value);
	print_number(out, score.low);
	print_number(out, score.high);
	print_number(out, levels.present);
	print_number(out, levels.absent);
}

static void print_event(FILE *out, const struct rank_report *report, const struct ranking *ranking,
			const struct ranked_event *ranked)
{
	const struct event *events = report->rankings->sweep->events.at;
	g_autoptr(GString) folded = g_string_new(NULL);

	ARRAY_EACH(twin, ranked->folded)
		g_string_append_printf(folded, "%s%s", folded->len ? " " : "", events[*twin].name);
	print_start(out, ranking, "event", events[ranked->event].name, ranked->score,
		    ranked->levels);
	print_number(out, ranked->q);
	fputs(ranked->significant ? "true," : "false,", out);
	print_field(out, events[ranked->event].unit, ",");
	print_field(out, report->selectors[ranked->event], ",");
	print_field(out, folded->str, "\r\n");
}

void rank_print_csv(FILE *out, const struct rank_report *report)
{
	fputs("pathology,kind,name,score,low,high,with_fault,without_fault,"
	      "q,significant,unit,selector,folded\r\n",
	      out);
	RANK_REPORT_EACH(ranking, report)
	{
		RANK_REPORT_EACH_EVENT(event, report, ranking)
		print_event(out, report, ranking, event);
		ARRAY_EACH(one, ranking->combinations) {
			g_autofree char *text =
				formula_text(&one->formula, &report->rankings->sweep->events);

			print_start(out, ranking, "combination", text, one->score, one->levels);
			fputs(",,,,\r\n", out);
		}
	}
}
