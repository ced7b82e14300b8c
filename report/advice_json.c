#include "report/advice_json.h"

#include <math.h>

#include "base/json.h"
#include "report/account_json.h"
#include "report/wording.h"

static json_t *evidence_to_json(const struct finding *finding)
{
	json_t *array = json_array();

	ARRAY_EACH(evidence, finding->evidence) {
		json_t *json = json_object();

		json_object_set_new(json, "event", json_text(evidence->event));
		json_object_set_new(json, "description", json_text(evidence->description));
		json_object_set_new(json, "value", json_measure(evidence->value));
		json_object_set_new(json, "unit", json_text(evidence->unit));
		json_object_set_new(json, "healthy", json_measure(evidence->healthy));
		json_object_set_new(json, "healthy_low", json_measure(evidence->healthy_low));
		json_object_set_new(json, "healthy_high", json_measure(evidence->healthy_high));
		json_object_set_new(json, "weight", json_measure(evidence->weight));
		json_object_set_new(json, "error", json_measure(evidence->error));
		json_object_set_new(json, "counted", json_measure(evidence->counted));
		json_array_append_new(array, json);
	}
	return array;
}

static json_t *places_to_json(const struct finding *finding)
{
	json_t *array = json_array();

	ARRAY_EACH(place, finding->places) {
		json_t *json = place_to_json(&place->frame);

		json_object_set_new(json, "runtime", json_text(place->runtime));
		json_object_set_new(json, "share", json_measure(place->share));
		json_array_append_new(array, json);
	}
	return array;
}

static json_t *paths_to_json(char *const *paths, size_t n)
{
	json_t *array = json_array();

	for (size_t i = 0; i < n; i++)
		json_array_append_new(array, json_text(path_shown(paths[i])));
	return array;
}

json_t *finding_to_json(const struct finding *finding)
{
	const struct frame *place = &finding->place;
	g_autofree char *offset =
		place->module ? g_strdup_printf("0x%" G_GINT64_MODIFIER "x", place->offset) : NULL;
	json_t *json = json_object();

	json_object_set_new(json, "pathology", json_text(finding->pathology));
	json_object_set_new(json, "level",
			    json_string(finding->level == LEVEL_DENY ? "deny" : "warn"));
	json_object_set_new(json, "in_baseline", json_boolean(finding->in_baseline));
	json_object_set_new(json, "headline", json_text(finding->headline));
	json_object_set_new(json, "help", json_text(finding->help));
	json_object_set_new(json, "confidence", json_measure(finding->confidence));
	json_object_set_new(json, "time_share", json_measure(finding->time_share));
	json_object_set_new(json, "cost", cost_to_json(finding->cost));
	json_object_set_new(json, "speedup",
			    json_pack("{so so so}", "low", json_measure(finding->speedup_low),
				      "expected", json_measure(finding->speedup), "high",
				      json_measure(finding->speedup_high)));
	json_object_set_new(json, "process", json_text(finding->process));
	json_object_set_new(json, "pid", positive_or_null(finding->pid));
	json_object_update_new(json, place_to_json(place));
	json_object_set_new(json, "column", positive_or_null(place->column));
	json_object_set_new(json, "inlined", json_text(finding->inlined));
	json_object_set_new(json, "callee", json_text(finding->callee));
	json_object_set_new(json, "runtime", json_text(finding->runtime));
	json_object_set_new(json, "offset", json_text(offset));
	json_object_set_new(json, "place_in_doubt", json_boolean(finding->place_in_doubt));
	json_object_set_new(json, "functions", positive_or_null((json_int_t)finding->functions));
	json_object_set_new(json, "places", places_to_json(finding));
	json_object_set_new(json, "stack", json_texts(finding->stack.at, finding->stack.n));
	json_object_set_new(json, "object", json_text(path_shown(finding->object)));
	json_object_set_new(json, "detail", json_text(finding->detail));
	json_object_set_new(json, "evidence", evidence_to_json(finding));
	json_object_set_new(json, "found_in",
			    paths_to_json(finding->found_in.at, finding->found_in.n));
	return json;
}

static json_t *model_used(const struct advice *advice)
{
	json_t *sources = json_array();

	SOURCE_EACH(source)
		if (advice->sources & source)
			json_array_append_new(sources, json_string(source_name(source)));
	return json_pack("{so so so so}", "id", positive_or_null(advice->model_id), "cpu",
			 json_text(advice->model_cpu), "origin", json_text(advice->model_origin),
			 "sources", sources);
}

static json_t *notes_to_json(const struct advice *advice)
{
	json_t *notes = json_texts(advice->notes.at, advice->notes.n);
	g_autofree char *outliving = wording_outliving(advice);
	g_autofree char *other_cpu = wording_other_cpu(advice);

	if (outliving)
		json_array_append_new(notes, json_text(outliving));
	if (other_cpu)
		json_array_append_new(notes, json_text(other_cpu));
	return notes;
}

static void add_coverage(json_t *json, const struct advice *advice)
{
	json_t *unjudged = json_array(), *not_checked = json_array();

	ARRAY_EACH(part, advice->unjudged)
		json_array_append_new(unjudged,
				      json_pack("{so so}", "share", json_measure(part->share),
						"cause", json_text(part->cause)));
	ARRAY_EACH(unchecked, advice->not_checked)
		json_array_append_new(
			not_checked,
			json_pack(
				"{so so so}", "pathology", json_text(unchecked->pathology),
				"reason", json_text(unchecked->reason), "may_cost",
				json_measure(unchecked->may_cost > 0 ? unchecked->may_cost : NAN)));
	json_object_set_new(json, "too_few_samples", json_boolean(advice->too_few_samples));
	json_object_set_new(json, "abstained_share", json_measure(advice->abstained_share));
	json_object_set_new(json, "unjudged", unjudged);
	json_object_set_new(json, "outliving", json_integer(advice->outliving));
	json_object_set_new(json, "inconclusive", json_text(advice->inconclusive));
	json_object_set_new(json, "warnings", json_texts(advice->warnings.at, advice->warnings.n));
	json_object_set_new(json, "ruled_out",
			    json_texts(advice->ruled_out.at, advice->ruled_out.n));
	json_object_set_new(json, "not_checked", not_checked);
}

void report_json(FILE *stream, const struct advice *advice)
{
	json_t *json = json_object(), *findings = json_array();

	ARRAY_EACH(finding, advice->findings)
		json_array_append_new(findings, finding_to_json(finding));
	json_object_set_new(json, "schema", json_integer(REPORT_SCHEMA));
	json_object_set_new(json, "command", paths_to_json(advice->command.at, advice->command.n));
	json_object_set_new(json, "part", json_text(advice->part));
	json_object_set_new(json, "exit_status",
			    advice->exit_status < 0 ? json_null()
						    : json_integer(advice->exit_status));
	json_object_set_new(json, "signal", positive_or_null(advice->signal));
	json_object_set_new(json, "seconds", json_measure(advice->seconds));
	json_object_set_new(json, "cpu_seconds", json_measure(advice->cpu_seconds));
	json_object_set_new(json, "per_cpu_second", json_boolean(advice->per_cpu_second));
	json_object_set_new(json, "cost_seconds", json_measure(advice->whole));
	json_object_set_new(json, "recordings", json_integer((json_int_t)advice->recordings));
	json_object_set_new(json, "model", model_used(advice));
	json_object_set_new(json, "access", json_string(access_name(advice->access)));
	json_object_set_new(json, "samples", json_measure(round(advice->samples)));
	json_object_set_new(json, "findings", findings);
	json_object_set_new(json, "hidden", json_integer((json_int_t)advice->hidden));
	json_object_set_new(json, "allowed", json_integer((json_int_t)advice->allowed));
	add_coverage(json, advice);
	json_object_set_new(json, "notes", notes_to_json(advice));
	json_object_update_new(json, account_to_json(advice));
	json_print(stream, json);
}
