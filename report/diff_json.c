#include <math.h>

#include "base/json.h"
#include "report/advice_json.h"
#include "report/diff.h"
#include "report/diff_functions.h"

static json_t *run_to_json(const struct advice *advice)
{
	return json_pack("{so so sb}", "seconds", json_measure(advice->seconds), "cpu_seconds",
			 json_measure(advice->cpu_seconds), "too_few_samples",
			 advice->too_few_samples);
}

static json_t *costs_to_json(const struct diff *diff)
{
	json_t *array = json_array();

	ARRAY_EACH(change, diff->costs)
		json_array_append_new(array, json_pack("{so ss so so}", "pathology",
						       json_text(change->pathology), "change",
						       change_name(change->kind), "before",
						       json_measure(change->before), "after",
						       json_measure(change->after)));
	return array;
}

/* "stayed" has all that is a finding in both runs, also if it grew or shrank. */
static void add_change(json_t *json, const struct change *change)
{
	json_t *finding = finding_to_json(change->after ? change->after : change->before);

	json_object_set_new(finding, "run", json_string(change->after ? "after" : "before"));
	if (change->before && change->after && change->kind != CHANGE_STAYED)
		json_array_append(json_object_get(json, change_name(CHANGE_STAYED)), finding);
	json_array_append_new(json_object_get(json, change_name(change->kind)), finding);
}

void diff_print_json(FILE *stream, const struct diff *diff)
{
	json_t *json = json_pack("{si so so}", "schema", REPORT_SCHEMA, "before",
				 run_to_json(diff->before), "after", run_to_json(diff->after));
	json_t *predicted = isnan(diff->predicted_high)
				    ? json_null()
				    : json_pack("{so so}", "low", json_measure(diff->predicted_low),
						"high", json_measure(diff->predicted_high));

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		json_object_set_new(json, change_name(kind), json_array());
	ARRAY_EACH(change, diff->changes)
		add_change(json, change);
	json_object_set_new(json, "costs", costs_to_json(diff));
	json_object_set_new(json, "per_cpu_second", json_boolean(diff->of_cpu_time));
	json_object_set_new(json, "measured_speedup", json_measure(diff->measured));
	json_object_set_new(json, "predicted_speedup", predicted);
	json_object_set_new(json, "functions", function_changes_to_json(diff));
	json_object_set_new(json, "functions_per_second_watched",
			    json_boolean(diff->per_second_watched));
	json_object_set_new(json, "functions_not_compared", json_text(diff->why_no_functions));
	json_print(stream, json);
}
