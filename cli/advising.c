#include "cli/advising.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "db/recording_file.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_sarif.h"
#include "report/advice_text.h"
#include "workflow/lookup.h"

struct advising advising = { .sources = SOURCE_ALL, .format = FORMAT_BY_NAME, .least_gain = 5 };

/* The names of -A, -W and -D. They are looked up later, since a model may bring its own. */
static ARRAY(char *) rule_names;

int option_level(const struct command_option *option, const char *text)
{
	struct policy *policy = option->target;
	enum level level = option->letter == 'A'   ? LEVEL_ALLOW
			   : option->letter == 'D' ? LEVEL_DENY
						   : LEVEL_WARN;
	g_auto(GStrv) names = g_strsplit(*text ? text : " ", ",", -1);

	for (char **given = names; *given; given++) {
		char *name = g_strdelimit(g_ascii_strdown(g_strstrip(*given), -1), "_ ", '-');

		*ARRAY_ADD(rule_names) = name;
		*ARRAY_ADD(policy->rules) =
			(struct level_rule){ strcmp(name, "all") ? name : NULL, level };
	}
	return 0;
}

static int check_rules(void)
{
	const struct pathology *pathology;

	ARRAY_EACH(rule, advising.policy.rules)
		if (rule->pathology && pathology_lookup(rule->pathology, &pathology) &&
		    !model_chooser_knows(advising.chooser, rule->pathology))
			return pathology_lookup(rule->pathology, &pathology);
	return 0;
}

static enum format format_by_name(const char *path)
{
	static const char *const endings[] = {
		[FORMAT_JSON] = ".json", [FORMAT_SARIF] = ".sarif", [FORMAT_HTML] = ".html"
	};

	for (enum format format = FORMAT_JSON; path && format <= FORMAT_HTML; format++)
		if (g_str_has_suffix(path, endings[format]))
			return format;
	return FORMAT_TEXT;
}

int advising_begin(void)
{
	int err = model_chooser_new(&advising.chooser, advising.model_path, &to_stderr);

	if (advising.format == FORMAT_BY_NAME)
		advising.format = format_by_name(advising.output_path);
	if (!err)
		err = check_rules();
	if (!err && advising.baseline_path)
		err = advising_load(&advising.policy.baseline, advising.baseline_path);
	return err;
}

int advising_end(int status)
{
	policy_clear(&advising.policy);
	ARRAY_FREE_TEXTS(rule_names);
	model_chooser_free(advising.chooser);
	return status;
}

int advising_judge(struct advice **out, const struct recording *recording)
{
	struct model_choice choice;
	int err = model_choose(advising.chooser, &recording->cpu,
			       recording->sources & advising.sources, recording->access, &choice);

	if (err)
		return err;

	const struct advice_options options = {
		.least_gain = advising.least_gain / 100,
		.sources = choice.sources,
		.model_origin = choice.origin,
	};

	err = advice_new(out, recording, choice.model, &options);
	if (!err && choice.other_cpu)
		*ARRAY_ADD((*out)->notes) = g_strdup_printf(
			"the model is from another CPU (%s), so it uses no hardware events and its gains are rougher",
			choice.model->cpu.name);
	return err;
}

int advising_load(struct advice **out, const char *path)
{
	g_autofree char *data = NULL;
	struct recording *recording = NULL;
	size_t size;
	int err = file_load(path, RECORDING_FILE_LIMIT, &data, &size);

	if (err)
		return err;
	if (!g_str_has_prefix(data, "SQLite"))
		return advice_from_json(out, data, size, path);
	err = recording_parse(&recording, data, size, path);
	if (!err)
		err = advising_judge(out, recording);
	recording_free(recording);
	return err;
}

int advising_report(FILE *stream, struct advice *advice, const struct recording *recording)
{
	size_t denied = policy_apply(&advising.policy, advice);
	struct text_style style = text_style_for(stream);
	int err = 0;

	style.verbose = advising.verbose;
	if (advising.format == FORMAT_JSON)
		report_json(stream, advice);
	else if (advising.format == FORMAT_SARIF)
		report_sarif(stream, advice);
	else if (advising.format == FORMAT_HTML)
		err = report_html(stream, advice, recording);
	else
		report_text(stream, advice, &style);
	return err ? err : denied ? EXIT_DENIED : 0;
}
