/* What the commands that give advice share: their options, and handing advice to a report. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"
#include "workflow/judging.h"

struct reporting {
	const char *path;
	unsigned format; /* an enum format, or FORMAT_BY_NAME */
	bool verbose;
};

#define FORMAT_BY_NAME UINT_MAX
#define JUDGING_DEFAULTS                                                                           \
	{                                                                                          \
		.sources = SOURCE_ALL, .least_gain_percent = 5                                     \
	}

/* Adds a rule to a struct judging_request; the option's letter is the level. */
int option_level(const struct command_option *option, const char *text);

#define OPTION_LEVEL(name, letter, judging, help)                                                  \
	{                                                                                          \
		(name), (letter), "PATHOLOGY", (help), option_level, .target = &(judging)          \
	}

/* Into a struct judging_request, which starts as JUDGING_DEFAULTS. */
#define OPTIONS_MODEL(judging)                                                                     \
	OPTION_TEXT("model", "FILE", (judging).model_path, "use this model and no other"),         \
		OPTION_SOURCES((judging).sources)

#define OPTION_KEEP_ARGUMENTS(judging)                                                             \
	OPTION_FLAG(                                                                               \
		"keep-arguments", (judging).keep_arguments,                                        \
		"write the program's arguments, which may hold secrets, and not just its name")

#define OPTIONS_JUDGING(judging)                                                                   \
	OPTION_LEVEL("allow", 'A', judging,                                                        \
		     "leave out these findings; `all` names every pathology"),                     \
		OPTION_LEVEL("warn", 'W', judging,                                                 \
			     "report these findings; of -A, -W and -D the last one wins"),         \
		OPTION_LEVEL("deny", 'D', judging, "exit with status 1 on these findings"),        \
		OPTION_DOUBLE("least-gain", "PERCENT", (judging).least_gain_percent, 0, 10000,     \
			      "hide findings that would gain less (default 5)"),                   \
		OPTIONS_MODEL(judging)

/* Into a struct reporting, whose format starts as FORMAT_BY_NAME, and a struct judging_request. */
#define OPTIONS_REPORTING(reporting, judging)                                                      \
	OPTION_CHOICE("format", "FORMAT", (reporting).format, "text|json|sarif|html|folded|pprof", \
		      "how to write the advice or the profile, if not as the ending of -o says"),  \
		OPTION_OUTPUT((reporting).path),                                                   \
		{ "verbose",                                                                       \
		  'v',                                                                             \
		  NULL,                                                                            \
		  "show every finding in full, and the functions, system calls and waits",         \
		  option_bool,                                                                     \
		  .target = &(reporting).verbose },                                                \
		OPTION_TEXT("baseline", "FILE", (judging).baseline_path,                           \
			    "deny only what this earlier JSON report or recording lacks"),         \
		OPTION_KEEP_ARGUMENTS(judging), OPTIONS_JUDGING(judging)

/* The one that was asked for, or else the one that the file's ending names. */
enum format reporting_format(const struct reporting *reporting);

/* Whether that format holds the samples, and no advice. */
bool reporting_is_profile(const struct reporting *reporting);

/* Checks that the format suits the request and the stream, then acts as output_open(). */
int reporting_open(const struct reporting *reporting, const struct judging_request *judging,
		   struct output *output, FILE *standard);

/* Returns 0 or a negative errno. */
int reporting_print(const struct reporting *reporting, FILE *stream, const struct judged *judged);

/* Says on stderr what keeps a run from passing or failing. `name` is the run's, or NULL. */
void reporting_say_doubts(const struct advice *advice, const char *name);

int outcome_status(enum outcome outcome);
