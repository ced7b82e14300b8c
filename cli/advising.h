/* What the commands that give advice share: their options, judging and reporting.
 * Every int result is 0 or a negative errno, unless it says otherwise. */
#pragma once

#include "advisor/policy.h"
#include "cli/options.h"
#include "cli/output.h"
#include "workflow/model_choice.h"

struct advising {
	const char *model_path, *baseline_path, *output_path;
	unsigned sources;
	unsigned format;   /* an enum format, or FORMAT_BY_NAME */
	double least_gain; /* percent */
	bool verbose;
	struct policy policy;
	struct model_chooser *chooser;
};

#define FORMAT_BY_NAME UINT_MAX

/* A process runs one command, so there is one of these. */
extern struct advising advising;

/* Adds a rule to a struct policy; the option's letter is the level. */
int option_level(const struct command_option *option, const char *text);

#define OPTION_LEVEL(name, letter, help)                                                           \
	{                                                                                          \
		(name), (letter), "PATHOLOGY", (help), option_level, .target = &advising.policy    \
	}

#define OPTIONS_MODEL                                                                              \
	OPTION_TEXT("model", "FILE", advising.model_path, "use this model and no other"),          \
		OPTION_SOURCES(advising.sources)

#define OPTIONS_JUDGING                                                                            \
	OPTION_LEVEL("allow", 'A', "leave out these findings; `all` names every pathology"),       \
		OPTION_LEVEL("warn", 'W',                                                          \
			     "report these findings; of -A, -W and -D the last one wins"),         \
		OPTION_LEVEL("deny", 'D', "exit with status 1 on these findings"),                 \
		OPTION_DOUBLE("least-gain", "PERCENT", advising.least_gain, 0, 10000,              \
			      "hide findings that would gain less (default 5)"),                   \
		OPTIONS_MODEL

#define OPTIONS_REPORTING                                                                          \
	OPTION_CHOICE("format", "FORMAT", advising.format, "text|json|sarif|html",                 \
		      "how to write the advice, if not as the ending of -o says"),                 \
		OPTION_OUTPUT(advising.output_path),                                               \
		{ "verbose",   'v',                                                                \
		  NULL,	       "show every finding in full, with all its evidence",                \
		  option_bool, .target = &advising.verbose },                                      \
		OPTION_TEXT("baseline", "FILE", advising.baseline_path,                            \
			    "deny only what this earlier JSON report or recording lacks"),         \
		OPTIONS_JUDGING

/* Reads --model and --baseline. Call advising_end() whatever it returns. */
int advising_begin(void);
/* Returns `status`. */
int advising_end(int status);

int advising_judge(struct advice **out, const struct recording *recording);
/* The advice in a JSON report, or on a recording. */
int advising_load(struct advice **out, const char *path);

/* Applies the policy and writes the report. `recording` is NULL for merged advice.
 * Returns EXIT_DENIED, 0 or a negative errno. */
int advising_report(FILE *stream, struct advice *advice, const struct recording *recording);
