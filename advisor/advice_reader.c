#include "advisor/advice_reader.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "advisor/coverage.h"
#include "base/error.h"
#include "base/json.h"

enum {
	MOST_COSTS = 4096, /* far more than any model has pathologies */
};

static char *text_at(const json_t *json, const char *key)
{
	return g_strdup(json_string_value(json_object_get(json, key)));
}

static double number_at(const json_t *json, const char *key)
{
	const json_t *value = json_object_get(json, key);

	return json_is_number(value) ? json_number_value(value) : NAN;
}

static double share_at(const json_t *json, const char *key)
{
	return fmin(fmax(number_at(json, key), 0), 1);
}

static uint64_t offset_at(const json_t *json, const char *key)
{
	const char *offset = json_string_value(json_object_get(json, key));

	return offset ? g_ascii_strtoull(offset, NULL, 16) : 0;
}

static struct frame read_frame(const json_t *json)
{
	return (struct frame){
		.function = text_at(json, "function"),
		.fingerprint = text_at(json, "fingerprint"),
		.file = text_at(json, "file"),
		.line = json_integer_value(json_object_get(json, "line")),
		.column = json_integer_value(json_object_get(json, "column")),
		.module = text_at(json, "module"),
		.offset = offset_at(json, "offset"),
		.system = json_is_true(json_object_get(json, "system")),
		.script = json_is_true(json_object_get(json, "script")),
	};
}

/* From the speed-ups, which every report has. */
static struct cost read_cost(const json_t *speedup)
{
	return (struct cost){ 1 - 1 / fmax(number_at(speedup, "low"), 1),
			      1 - 1 / fmax(number_at(speedup, "expected"), 1),
			      1 - 1 / fmax(number_at(speedup, "high"), 1) };
}

static bool read_finding(struct finding *finding, const json_t *json)
{
	const json_t *item;
	size_t i;

	*finding = (struct finding){
		.pathology = text_at(json, "pathology"),
		.headline = text_at(json, "headline"),
		.help = text_at(json, "help"),
		.confidence = number_at(json, "confidence"),
		.time_share = number_at(json, "time_share"),
		.process = text_at(json, "process"),
		.place = read_frame(json),
		.inlined = text_at(json, "inlined"),
		.callee = text_at(json, "callee"),
		.runtime = text_at(json, "runtime"),
		.first_offset = offset_at(json, "offset"),
		.last_offset = offset_at(json, "offset"),
		.object = text_at(json, "object"),
		.detail = text_at(json, "detail"),
	};
	finding_set_cost(finding, read_cost(json_object_get(json, "speedup")));
	json_array_foreach(json_object_get(json, "places"), i, item)
	{
		*ARRAY_ADD(finding->places) =
			(struct place){ read_frame(item), text_at(item, "runtime"),
					share_at(item, "share") };
	}
	finding_sort_places(finding);
	return finding->pathology;
}

/* Its split and its functions. It is empty if the report has none. */
static struct account *read_account(const json_t *json)
{
	const json_t *split = json_object_get(json, "account"), *item;
	struct account *account = g_new(struct account, 1);
	size_t i;

	*account = (struct account){
		.seconds = fmax(number_at(split, "seconds"), 0),
		.samples = fmax(number_at(split, "samples"), 0),
		.user = share_at(split, "user"),
		.kernel = share_at(split, "kernel"),
		.blocked = share_at(split, "blocked"),
		.unjudged = share_at(split, "unjudged"),
	};
	json_array_foreach(json_object_get(json, "functions"), i, item)
	{
		*ARRAY_ADD(account->functions) = (struct function_time){
			.frame = read_frame(item),
			.self = share_at(item, "self"),
			.total = share_at(item, "total"),
			.self_samples = fmax(number_at(item, "self_samples"), 0),
			.total_samples = fmax(number_at(item, "total_samples"), 0),
		};
	}
	return account;
}

double advice_account_scale(const struct advice *advice)
{
	return advice->per_cpu_second ? fmin(advice->whole / advice->account->seconds, 1) : 1;
}

/* Each pathology that the report knows gets an entry, unless it is one of the first, without
 * costs. */
static void read_costs(struct advice *advice, const json_t *costs)
{
	double scale = 1 / fmax(advice_account_scale(advice), 1e-9);
	const json_t *item;
	size_t i;

	json_array_foreach(costs, i, item)
	{
		const char *pathology = json_string_value(json_object_get(item, "pathology"));
		struct cost cost = { share_at(item, "low"), share_at(item, "expected"),
				     share_at(item, "high") };

		if (!pathology || i >= MOST_COSTS)
			continue;

		struct pathology_cost *known = coverage_of(advice, pathology);

		known->cost = cost_scaled(cost, scale);
		known->noise = scale * share_at(item, "noise");
		known->doubtful = scale * share_at(item, "doubtful");
	}
	for (i = 0; costs && i < MIN(advice->ruled_out.n, MOST_COSTS); i++)
		coverage_of(advice, advice->ruled_out.at[i]);
}

/* What comparing its costs with another run's depends on. */
static void read_basis(struct advice *advice, const json_t *json)
{
	const char *access = json_string_value(json_object_get(json, "access"));
	const json_t *item;
	size_t i;

	advice->samples = number_at(json, "samples");
	advice->whole = number_at(json, "cost_seconds");
	if (isnan(advice->whole))
		advice->whole = advice->per_cpu_second ? advice->cpu_seconds
						       : fmax(advice->cpu_seconds, advice->seconds);
	advice->model_id =
		json_integer_value(json_object_get(json_object_get(json, "model"), "id"));
	for (enum access level = 0; level < ACCESS_LEVELS; level++)
		if (!g_strcmp0(access, access_name(level)))
			advice->access = level;
	json_array_foreach(json_object_get(json, "ruled_out"), i, item)
	{
		if (json_is_string(item))
			*ARRAY_ADD(advice->ruled_out) = g_strdup(json_string_value(item));
	}
	read_costs(advice, json_object_get(json_object_get(json, "account"), "costs"));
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
	advice->account = read_account(json);
	advice->per_cpu_second = json_is_true(json_object_get(json, "per_cpu_second"));
	advice->too_few_samples = json_is_true(json_object_get(json, "too_few_samples"));
	advice->abstained_share = share_at(json, "abstained_share");
	advice->outliving = json_integer_value(json_object_get(json, "outliving"));
	read_basis(advice, json);
	json_array_foreach(findings, i, item)
	{
		if (!read_finding(ARRAY_ADD(advice->findings), item))
			return false;
	}
	json_array_foreach(json_object_get(json, "not_checked"), i, item)
	{
		struct unchecked *unchecked = ARRAY_ADD(advice->not_checked);

		*unchecked =
			(struct unchecked){ text_at(item, "pathology"), text_at(item, "reason"),
					    share_at(item, "may_cost") };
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
