#include "workflow/judging.h"

#include <errno.h>

#include "advisor/advice_reader.h"
#include "advisor/remedy_choice.h"
#include "base/error.h"
#include "base/file.h"
#include "db/recording_file.h"
#include "workflow/lookup.h"

static int adopt_rules(struct judging *judging)
{
	const struct pathology *pathology;

	ARRAY_EACH(rule, judging->request->rules) {
		if (rule->pathology && pathology_lookup(rule->pathology, &pathology) &&
		    !model_chooser_knows(judging->chooser, rule->pathology))
			return pathology_lookup(rule->pathology, &pathology);
		*ARRAY_ADD(judging->policy.rules) = *rule;
	}
	return 0;
}

int judging_begin(struct judging *judging, const struct judging_request *request,
		  const struct listener *listener)
{
	*judging = (struct judging){ .request = request };

	int err = model_chooser_new(&judging->chooser, request->model_path, listener);

	if (!err)
		err = adopt_rules(judging);
	if (!err && request->baseline_path)
		err = judging_load(judging, request->baseline_path, &judging->policy.baseline);
	return err;
}

void judging_end(struct judging *judging)
{
	policy_clear(&judging->policy);
	g_clear_pointer(&judging->chooser, model_chooser_free);
}

bool judging_insists_on_model(const struct judging *judging)
{
	return judging->request->model_path || judging->request->sources != SOURCE_ALL;
}

int judging_advise(struct judging *judging, const struct recording *recording, struct advice **out)
{
	struct model_choice choice = { 0 };
	int err = model_choose(judging->chooser, &recording->cpu,
			       advice_sources(recording, judging->request->sources),
			       recording->access, &choice);

	if (err && judging_insists_on_model(judging))
		return err;

	g_autofree char *why_no_model = err ? g_strdup(error_text()) : NULL;
	const struct advice_options options = {
		.least_gain = judging->request->least_gain_percent / 100,
		.sources = choice.sources,
		.model_origin = choice.origin,
		.other_cpu = choice.other_cpu,
		.keep_arguments = judging->request->keep_arguments,
	};

	err = advice_new(out, recording, choice.model, &options);
	if (!err)
		advice_mention_remedy(*out);
	if (!err && why_no_model)
		*ARRAY_ADD((*out)->notes) = g_steal_pointer(&why_no_model);
	return err;
}

static bool is_recording(const char *start)
{
	return g_str_has_prefix(start, "SQLite");
}

static size_t limit_for(const char *start)
{
	return is_recording(start) ? RECORDING_FILE_LIMIT : REPORT_FILE_LIMIT;
}

int judging_load(struct judging *judging, const char *path, struct advice **out)
{
	g_autofree char *data = NULL;
	struct recording *recording = NULL;
	size_t size;
	int err = file_load_by_kind(path, limit_for, &data, &size);

	if (err == -EFBIG)
		return error_set(
			err,
			"%s; name a JSON report of up to %d MiB, or a recording of up to %d MiB",
			error_text(), REPORT_FILE_LIMIT >> 20, RECORDING_FILE_LIMIT >> 20);
	if (err)
		return err;
	if (!is_recording(data)) {
		err = advice_from_json(out, data, size, path);
		if (!err)
			(*out)->least_gain = judging->request->least_gain_percent / 100;
		return err;
	}
	err = recording_parse(&recording, data, size, path);
	if (!err)
		err = judging_advise(judging, recording, out);
	recording_free(recording);
	return err;
}

enum outcome judging_conclude(const struct judging *judging, struct advice *advice)
{
	size_t denied = policy_apply(&judging->policy, advice);

	return advice->inconclusive ? OUTCOME_INCONCLUSIVE
	       : denied		    ? OUTCOME_DENIED
				    : OUTCOME_PASSED;
}

void judged_clear(struct judged *judged)
{
	g_clear_pointer(&judged->advice, advice_free);
	ARRAY_EACH(recording, judged->recordings)
		recording_free(*recording);
	ARRAY_FREE(judged->recordings);
}
