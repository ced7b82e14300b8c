#include <math.h>

#include "base/json.h"
#include "report/trials.h"

const char *trial_verdict_name(enum trial_verdict verdict)
{
	static const char *const names[] = {
		[TRIAL_OPEN] = "same",
		[TRIAL_FASTER] = "faster",
		[TRIAL_SAME] = "same",
		[TRIAL_SLOWER] = "slower",
		[TRIAL_DIFFERS] = "differs",
		[TRIAL_FAILED] = "failed",
		[TRIAL_UNAVAILABLE] = "unavailable",
	};

	return names[verdict];
}

const char *trials_excuse(const struct remedy *remedy)
{
	return remedy->standing == REMEDY_WANTED ? "there was no time for it" : remedy->excuse;
}

char *trial_command(const struct trial *trial)
{
	if (!trial->build_line)
		return g_strdup(trial->run_line);
	return g_strconcat(trial->build_line, " &&\n", trial->run_line, NULL);
}

static json_t *speedup_json(const struct entrant *entrant)
{
	struct speedup speedup = gain_speedup(&entrant->gain);

	if (entrant_is_out(entrant) || isnan(speedup.expected))
		return json_null();
	return json_pack("{s:o,s:o,s:o}", "low", json_measure(speedup.low), "expected",
			 json_measure(speedup.expected), "high", json_measure(speedup.high));
}

/* Adds what every trial has to `json`, and returns that. */
static json_t *with_measures(json_t *json, const struct trial *trial)
{
	const struct entrant *entrant = &trial->entrant;
	const struct attempt *result = &entrant->result;
	bool timed = entrant->runs && !entrant_is_out(entrant);
	g_autofree char *command = trial_command(trial);

	json_object_update_new(
		json,
		json_pack("{s:i,s:o,s:o,s:b,s:o,s:o,s:o}", "runs", (int)entrant->runs, "seconds",
			  json_measure(timed ? result->seconds : NAN), "peak_bytes",
			  timed ? json_integer((json_int_t)result->peak.bytes) : json_null(),
			  "peak_is_upper_bound", timed && result->peak.at_most, "command",
			  json_text(command), "build", json_text(trial->build_line), "run",
			  json_text(trial->run_line)));
	return json;
}

static json_t *single_json(const struct trial *trial)
{
	const struct attempt *result = &trial->entrant.result;
	const struct remedy *remedy = trial->entrant.recipe.at[0];

	return with_measures(
		json_pack("{s:o,s:s,s:o,s:b,s:o,s:o}", "remedy", json_text(remedy->name), "verdict",
			  trial_verdict_name(result->verdict), "speedup",
			  speedup_json(&trial->entrant), "decided", result->verdict != TRIAL_OPEN,
			  "reason", json_text(*result->reason ? result->reason : NULL), "caution",
			  json_text(remedy->caution)),
		trial);
}

static json_t *best_json(const struct trials *trials)
{
	const struct recipe *recipe = &trials->best.entrant.recipe;

	if (!recipe->n)
		return json_null();

	json_t *names = json_array(), *cautions = json_array();

	for (size_t i = 0; i < recipe->n; i++) {
		json_array_append_new(names, json_text(recipe->at[i]->name));
		if (recipe->at[i]->caution)
			json_array_append_new(cautions, json_text(recipe->at[i]->caution));
	}
	return with_measures(json_pack("{s:o,s:o,s:b,s:o}", "remedies", names, "speedup",
				       speedup_json(&trials->best.entrant), "confirmed",
				       trials->confirmed, "cautions", cautions),
			     &trials->best);
}

void trials_print_json(FILE *stream, const struct trials *trials)
{
	static const char *const stops[] = { [TRIALS_FINISHED] = NULL,
					     [TRIALS_OUT_OF_TIME] = "budget",
					     [TRIALS_INTERRUPTED] = "interrupt" };
	json_t *singles = json_array(), *not_tried = json_array();

	ARRAY_EACH(trial, trials->singles)
		json_array_append_new(singles, single_json(trial));
	ARRAY_EACH(remedy, trials->remedies)
		if (!trials_find(trials, remedy))
			json_array_append_new(
				not_tried, json_pack("{s:o,s:s}", "remedy", json_text(remedy->name),
						     "reason", trials_excuse(remedy)));
	json_print(stream,
		   json_pack("{s:i,s:o,s:o,s:o,s:o,s:i,s:i,s:f,s:s?,s:b,s:o}", "schema", 1,
			     "trials", singles, "best", best_json(trials), "plain",
			     with_measures(json_object(), &trials->plain), "not_tried", not_tried,
			     "runs", (int)trials->runs, "builds", (int)trials->builds, "seconds",
			     trials->seconds, "stopped", stops[trials->stop], "output_compared",
			     trials->output_compared, "notes",
			     json_texts(trials->notes.at, trials->notes.n)));
}
