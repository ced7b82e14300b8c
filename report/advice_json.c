#include "report/advice_json.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/json.h"

static json_t *positive_or_null(json_int_t value)
{
	return value > 0 ? json_integer(value) : json_null();
}

static json_t *evidence_to_json(const struct finding *finding)
{
	json_t *array = json_array();

	ARRAY_EACH(evidence, finding->evidence) {
		json_t *json = json_object();

		json_object_set_new(json, "event", json_text(evidence->event));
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
	json_object_set_new(json, "speedup",
			    json_pack("{so so so}", "low", json_measure(finding->speedup_low),
				      "expected", json_measure(finding->speedup), "high",
				      json_measure(finding->speedup_high)));
	json_object_set_new(json, "process", json_text(finding->process));
	json_object_set_new(json, "pid", positive_or_null(finding->pid));
	json_object_set_new(json, "function", json_text(place->function));
	json_object_set_new(json, "inlined", json_text(finding->inlined));
	json_object_set_new(json, "file", json_text(place->file));
	json_object_set_new(json, "line", positive_or_null(place->line));
	json_object_set_new(json, "column", positive_or_null(place->column));
	json_object_set_new(json, "module", json_text(place->module));
	json_object_set_new(json, "offset", json_text(offset));
	json_object_set_new(json, "place_in_doubt", json_boolean(finding->place_in_doubt));
	json_object_set_new(json, "functions", positive_or_null((json_int_t)finding->functions));
	json_object_set_new(json, "stack", json_texts(finding->stack.at, finding->stack.n));
	json_object_set_new(json, "object", json_text(finding->object));
	json_object_set_new(json, "detail", json_text(finding->detail));
	json_object_set_new(json, "evidence", evidence_to_json(finding));
	json_object_set_new(json, "found_in",
			    json_texts(finding->found_in.at, finding->found_in.n));
	return json;
}

static json_t *model_used(const struct advice *advice)
{
	json_t *sources = json_array();

	for (unsigned source = SOURCE_PMU; source <= SOURCE_PROBE; source <<= 1)
		if (advice->sources & source)
			json_array_append_new(sources, json_string(source_name(source)));
	return json_pack("{so so so}", "cpu", json_text(advice->model_cpu), "origin",
			 json_text(advice->model_origin), "sources", sources);
}

void report_json(FILE *stream, const struct advice *advice)
{
	json_t *json = json_object(), *findings = json_array(), *not_checked = json_array();

	ARRAY_EACH(finding, advice->findings)
		json_array_append_new(findings, finding_to_json(finding));
	ARRAY_EACH(unchecked, advice->not_checked)
		json_array_append_new(not_checked,
				      json_pack("{so so}", "pathology",
						json_text(unchecked->pathology), "reason",
						json_text(unchecked->reason)));
	json_object_set_new(json, "schema", json_integer(REPORT_SCHEMA));
	json_object_set_new(json, "command", json_texts(advice->command.at, advice->command.n));
	json_object_set_new(json, "exit_status",
			    advice->exit_status < 0 ? json_null()
						    : json_integer(advice->exit_status));
	json_object_set_new(json, "signal", positive_or_null(advice->signal));
	json_object_set_new(json, "seconds", json_measure(advice->seconds));
	json_object_set_new(json, "cpu_seconds", json_measure(advice->cpu_seconds));
	json_object_set_new(json, "per_cpu_second", json_boolean(advice->per_cpu_second));
	json_object_set_new(json, "recordings", json_integer((json_int_t)advice->recordings));
	json_object_set_new(json, "model", model_used(advice));
	json_object_set_new(json, "access", json_string(access_name(advice->access)));
	json_object_set_new(json, "samples", json_measure(round(advice->samples)));
	json_object_set_new(json, "too_few_samples", json_boolean(advice->too_few_samples));
	json_object_set_new(json, "abstained_share", json_measure(advice->abstained_share));
	json_object_set_new(json, "findings", findings);
	json_object_set_new(json, "hidden", json_integer((json_int_t)advice->hidden));
	json_object_set_new(json, "allowed", json_integer((json_int_t)advice->allowed));
	json_object_set_new(json, "ruled_out",
			    json_texts(advice->ruled_out.at, advice->ruled_out.n));
	json_object_set_new(json, "not_checked", not_checked);
	json_object_set_new(json, "notes", json_texts(advice->notes.at, advice->notes.n));
	json_print(stream, json);
}

static char *text_at(const json_t *json, const char *key)
{
	return g_strdup(json_string_value(json_object_get(json, key)));
}

static double number_at(const json_t *json, const char *key)
{
	const json_t *value = json_object_get(json, key);

	return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool read_finding(struct finding *finding, const json_t *json)
{
	const json_t *speedup = json_object_get(json, "speedup");
	const char *offset = json_string_value(json_object_get(json, "offset"));

	*finding = (struct finding){
		.pathology = text_at(json, "pathology"),
		.headline = text_at(json, "headline"),
		.help = text_at(json, "help"),
		.confidence = number_at(json, "confidence"),
		.time_share = number_at(json, "time_share"),
		.speedup = number_at(speedup, "expected"),
		.speedup_low = number_at(speedup, "low"),
		.speedup_high = number_at(speedup, "high"),
		.process = text_at(json, "process"),
		.place = { .function = text_at(json, "function"),
			   .file = text_at(json, "file"),
			   .line = json_integer_value(json_object_get(json, "line")),
			   .column = json_integer_value(json_object_get(json, "column")),
			   .module = text_at(json, "module"),
			   .offset = offset ? g_ascii_strtoull(offset, NULL, 16) : 0 },
		.inlined = text_at(json, "inlined"),
		.object = text_at(json, "object"),
		.detail = text_at(json, "detail"),
	};
	return finding->pathology;
}

static bool read_advice(struct advice *advice, const json_t *json)
{
	const json_t *findings = json_object_get(json, "findings");
	const json_t *status = json_object_get(json, "exit_status");
	const json_t *item;
	size_t i;

	advice->exit_status = json_is_integer(status) ? (int)json_integer_value(status) : -1;
	advice->seconds = number_at(json, "seconds");
	advice->cpu_seconds = number_at(json, "cpu_seconds");
	advice->per_cpu_second = json_is_true(json_object_get(json, "per_cpu_second"));
	advice->too_few_samples = json_is_true(json_object_get(json, "too_few_samples"));
	json_array_foreach(findings, i,
			   item) if (!read_finding(ARRAY_ADD(advice->findings), item)) return false;
	json_array_foreach(json_object_get(json, "not_checked"), i, item)
	{
		struct unchecked *unchecked = ARRAY_ADD(advice->not_checked);

		*unchecked =
			(struct unchecked){ text_at(item, "pathology"), text_at(item, "reason") };
		if (!unchecked->pathology || !unchecked->reason)
			return false;
	}
	return json_is_array(findings);
}

int report_json_parse(struct advice **out, const char *text, size_t size, const char *name)
{
	size_t mark = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
	json_error_t error;
	json_t *json = json_loadb(text + mark, size - mark, 0, &error);
	struct advice *advice = g_new0(struct advice, 1);
	json_int_t schema = json_integer_value(json_object_get(json, "schema"));
	int err = 0;

	if (schema > REPORT_SCHEMA)
		err = error_set(
			-ENOTSUP,
			"%s is a report of a newer schema than the %d that this advise reads; upgrade advise",
			name, REPORT_SCHEMA);
	else if (schema != REPORT_SCHEMA || !read_advice(advice, json))
		err = error_set(
			-EINVAL,
			"%s is neither a recording nor a JSON report (%s); make one with `advise --format json -o FILE PROGRAM`",
			name, json ? "it lacks a report's fields" : error.text);
	json_decref(json);
	if (err)
		advice_free(advice);
	else
		*out = advice;
	return err;
}
