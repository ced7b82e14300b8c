#include "report/account_json.h"

#include <math.h>

#include "advisor/advice_reader.h"
#include "advisor/coverage.h"
#include "base/json.h"
#include "report/wording.h"

/* A large program has thousands of functions with one sample each. */
#define LEAST_FUNCTION_SHARE 0.001
#define LEAST_COST 0.001

enum {
	MOST_FUNCTIONS = 2000,
	MOST_LISTED = 200, /* of hot spots, system calls and waits */
};

json_t *positive_or_null(json_int_t value)
{
	return value > 0 ? json_integer(value) : json_null();
}

/* A sum of shares can pass 1 by a rounding error. */
static json_t *share_to_json(double share)
{
	return json_measure(fmin(share, 1));
}

json_t *cost_to_json(struct cost cost)
{
	return json_pack("{so so so}", "low", share_to_json(cost.low), "expected",
			 share_to_json(cost.expected), "high", share_to_json(cost.high));
}

json_t *place_to_json(const struct frame *place)
{
	return json_pack("{so so so so so}", "function", json_text(place->function), "fingerprint",
			 json_text(place->fingerprint), "module",
			 json_text(path_shown(place->module)), "file",
			 json_text(path_shown(place->file)), "line", positive_or_null(place->line));
}

static json_t *split_to_json(const struct advice *advice)
{
	const struct account *account = advice->account;
	double scale = advice_account_scale(advice);
	json_t *costs = json_array();

	ARRAY_EACH(known, advice->costs) {
		if (known->cost.expected < LEAST_COST)
			continue;

		json_t *json = json_pack("{so}", "pathology", json_text(known->pathology));

		json_object_update_new(
			json, cost_to_json(cost_scaled(coverage_stated_cost(known), scale)));
		json_object_set_new(json, "noise", json_measure(scale * known->noise));
		json_object_set_new(json, "doubtful", share_to_json(scale * known->doubtful));
		json_object_set_new(json, "denied", json_boolean(known->level == LEVEL_DENY));
		json_array_append_new(costs, json);
	}
	return json_pack("{so so so so so so so so}", "seconds", json_measure(account->seconds),
			 "samples", json_measure(round(account->samples)), "user",
			 share_to_json(account->user), "kernel", share_to_json(account->kernel),
			 "blocked", share_to_json(account->blocked), "unjudged",
			 share_to_json(account->unjudged), "explained",
			 share_to_json(scale * advice_explained(advice)), "costs", costs);
}

static json_t *hot_spot_to_json(const struct advice *advice, const struct hot_spot *spot)
{
	const struct finding *finding = advice_finding_at(advice, &spot->place, NULL);
	json_t *json = place_to_json(&spot->place);

	json_object_set_new(json, "inlined", json_text(spot->inlined));
	json_object_set_new(json, "callee", json_text(spot->callee));
	json_object_set_new(json, "process", json_text(spot->process));
	json_object_set_new(json, "share", share_to_json(spot->share));
	json_object_set_new(json, "kernel", share_to_json(spot->kernel));
	json_object_set_new(json, "blocked", share_to_json(spot->blocked));
	json_object_set_new(json, "pathology", json_text(finding ? finding->pathology : NULL));
	return json;
}

static json_t *function_to_json(const struct function_time *function)
{
	json_t *json = place_to_json(&function->frame);

	json_object_del(json, "line");
	json_object_set_new(json, "system", json_boolean(function->frame.system));
	json_object_set_new(json, "script", json_boolean(function->frame.script));
	json_object_set_new(json, "self", share_to_json(function->self));
	json_object_set_new(json, "total", share_to_json(function->total));
	json_object_set_new(json, "self_samples", json_measure(function->self_samples));
	json_object_set_new(json, "total_samples", json_measure(function->total_samples));
	return json;
}

static json_t *system_call_to_json(const struct system_call_time *call)
{
	json_t *json =
		json_pack("{so so so}", "name", json_text(call->name), "share",
			  share_to_json(call->share), "blocked", share_to_json(call->blocked));

	json_object_update_new(json, place_to_json(&call->caller));
	return json;
}

static json_t *wait_to_json(const struct wait_time *wait)
{
	json_t *json = json_pack("{ss so so so}", "for", wait_kind_words(wait->kind), "system_call",
				 json_text(wait->system_call), "share", share_to_json(wait->share),
				 "seconds", json_measure(wait->seconds));

	json_object_update_new(json, place_to_json(&wait->place));
	return json;
}

json_t *account_to_json(const struct advice *advice)
{
	const struct account *account = advice->account;
	json_t *spots = json_array(), *runtimes = json_array(), *functions = json_array();
	json_t *calls = json_array(), *waits = json_array();

	for (size_t i = 0; i < MIN(account->hot_spots.n, MOST_LISTED); i++)
		json_array_append_new(spots, hot_spot_to_json(advice, &account->hot_spots.at[i]));
	ARRAY_EACH(runtime, account->runtimes)
		json_array_append_new(runtimes,
				      json_pack("{so so}", "name", json_text(runtime->name),
						"share", share_to_json(runtime->share)));
	ARRAY_EACH(function, account->functions)
		if (function->total >= LEAST_FUNCTION_SHARE &&
		    json_array_size(functions) < MOST_FUNCTIONS)
			json_array_append_new(functions, function_to_json(function));
	for (size_t i = 0; i < MIN(account->system_calls.n, MOST_LISTED); i++)
		json_array_append_new(calls, system_call_to_json(&account->system_calls.at[i]));
	for (size_t i = 0; i < MIN(account->waits.n, MOST_LISTED); i++)
		json_array_append_new(waits, wait_to_json(&account->waits.at[i]));
	return json_pack("{so so so so so so}", "account", split_to_json(advice), "hot_spots",
			 spots, "runtimes", runtimes, "functions", functions, "system_calls", calls,
			 "waits", waits);
}
