#include "advisor/advice_reader.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/json.h"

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

int advice_from_json(struct advice **out, const char *text, size_t size, const char *name)
{
	json_t *json;

	if (json_parse(&json, text, size, 0, name) == -ENOMEM)
		return -ENOMEM;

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
			name, json ? "it lacks a report's fields" : error_text());
	json_decref(json);
	if (err)
		advice_free(advice);
	else
		*out = advice;
	return err;
}
