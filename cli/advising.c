#include "cli/advising.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_sarif.h"
#include "report/advice_text.h"
#include "report/folded.h"
#include "report/pprof.h"

int option_level(const struct command_option *option, const char *text)
{
	struct judging_request *judging = option->target;
	enum level level = option->letter == 'A'   ? LEVEL_ALLOW
			   : option->letter == 'D' ? LEVEL_DENY
						   : LEVEL_WARN;
	g_auto(GStrv) names = g_strsplit(*text ? text : " ", ",", -1);

	for (char **given = names; *given; given++) {
		g_autofree char *name =
			g_strdelimit(g_ascii_strdown(g_strstrip(*given), -1), "_ ", '-');

		*ARRAY_ADD(judging->rules) =
			(struct level_rule){ strcmp(name, "all") ? g_intern_string(name) : NULL,
					     level };
	}
	return 0;
}

enum format reporting_format(const struct reporting *reporting)
{
	static const struct {
		const char *ending;
		enum format format;
	} known[] = {
		{ ".json", FORMAT_JSON },   { ".sarif", FORMAT_SARIF },
		{ ".html", FORMAT_HTML },   { ".folded", FORMAT_FOLDED },
		{ ".pprof", FORMAT_PPROF }, { ".pb.gz", FORMAT_PPROF },
	};
	g_autofree char *name = g_ascii_strdown(reporting->path ? reporting->path : "", -1);

	if (reporting->format != FORMAT_BY_NAME)
		return reporting->format;
	for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
		if (g_str_has_suffix(name, known[i].ending))
			return known[i].format;
	return FORMAT_TEXT;
}

bool reporting_is_profile(const struct reporting *reporting)
{
	enum format format = reporting_format(reporting);

	return format == FORMAT_FOLDED || format == FORMAT_PPROF;
}

int reporting_open(const struct reporting *reporting, const struct judging_request *judging,
		   struct output *output, FILE *standard)
{
	bool to_stdout = reporting->path ? !strcmp(reporting->path, "-") : standard == stdout;

	if (reporting_is_profile(reporting) && (judging->rules.n || judging->baseline_path))
		return error_set(
			-EINVAL,
			"a profile holds no findings for -A, -W, -D or --baseline to act on; leave them out, or choose another --format");
	if (reporting_format(reporting) == FORMAT_PPROF &&
	    (to_stdout ? isatty(STDOUT_FILENO) : !reporting->path))
		return error_set(-EINVAL,
				 "the pprof format is binary; write it to a file with -o FILE");
	return output_open(output, reporting->path, standard);
}

int reporting_print(const struct reporting *reporting, FILE *stream, const struct judged *judged)
{
	const struct recording *const *recordings =
		(const struct recording *const *)judged->recordings.at;
	struct text_style style = text_style_for(stream);

	style.verbose = reporting->verbose;
	switch (reporting_format(reporting)) {
	case FORMAT_TEXT:
		report_text(stream, judged->advice, &style);
		break;
	case FORMAT_JSON:
		report_json(stream, judged->advice);
		break;
	case FORMAT_SARIF:
		report_sarif(stream, judged->advice);
		break;
	case FORMAT_HTML:
		return report_html(stream, judged->advice, recordings ? *recordings : NULL);
	case FORMAT_FOLDED:
		report_folded(stream, recordings, judged->recordings.n);
		break;
	case FORMAT_PPROF:
		report_pprof(stream, recordings, judged->recordings.n);
		break;
	}
	return 0;
}

void reporting_say_doubts(const struct advice *advice, const char *name)
{
	g_autofree char *prefix = name ? g_strconcat(name, ": ", NULL) : g_strdup("");

	ARRAY_EACH(warning, advice->warnings)
		error_print("%s%s", prefix, *warning);
	if (advice->inconclusive)
		error_print("%s%s", prefix, advice->inconclusive);
}

int outcome_status(enum outcome outcome)
{
	return outcome == OUTCOME_INCONCLUSIVE ? EXIT_TROUBLE
	       : outcome == OUTCOME_DENIED     ? EXIT_DENIED
					       : 0;
}
