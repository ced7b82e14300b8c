#include "cli/advising.h"

#include <string.h>

#include "base/error.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_sarif.h"
#include "report/advice_text.h"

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
	static const char *const endings[] = {
		[FORMAT_JSON] = ".json", [FORMAT_SARIF] = ".sarif", [FORMAT_HTML] = ".html"
	};

	if (reporting->format != FORMAT_BY_NAME)
		return reporting->format;
	for (enum format format = FORMAT_JSON; reporting->path && format <= FORMAT_HTML; format++)
		if (g_str_has_suffix(reporting->path, endings[format]))
			return format;
	return FORMAT_TEXT;
}

int reporting_print(const struct reporting *reporting, FILE *stream, const struct judged *judged)
{
	enum format format = reporting_format(reporting);
	struct text_style style = text_style_for(stream);

	style.verbose = reporting->verbose;
	if (format == FORMAT_HTML)
		return report_html(stream, judged->advice, judged->recording);
	if (format == FORMAT_JSON)
		report_json(stream, judged->advice);
	else if (format == FORMAT_SARIF)
		report_sarif(stream, judged->advice);
	else
		report_text(stream, judged->advice, &style);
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
