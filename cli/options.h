/* Parsing a command line, the parsers for struct command_option, and rows that commands share. */
#pragma once

#include "cli/command.h"
#include "profile/event.h"

enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_SARIF,
	FORMAT_HTML,
	FORMAT_FOLDED,
	FORMAT_PPROF,
};

/* Each is named after what its target points to. Numbers must lie from `least` to `most`. SECONDS
 * and a PERCENT may have a unit. */
int option_bool(const struct command_option *option, const char *text);
int option_text(const struct command_option *option, const char *text); /* const char * */
int option_unsigned(const struct command_option *option, const char *text);
int option_double(const struct command_option *option, const char *text);
/* Stores the position among `choices` in an enum or unsigned. */
int option_choice(const struct command_option *option, const char *text);
/* Stores a mask of enum source in an unsigned. */
int option_sources(const struct command_option *option, const char *text);

#define OPTION_FLAG(name, variable, help)                                                          \
	{                                                                                          \
		(name), 0, NULL, (help), option_bool, .target = &(variable)                        \
	}
#define OPTION_TEXT(name, argument, variable, help)                                                \
	{                                                                                          \
		(name), 0, (argument), (help), option_text, .target = &(variable)                  \
	}
#define OPTION_UNSIGNED(name, argument, variable, low, high, help)                                 \
	{                                                                                          \
		(name), 0, (argument), (help), option_unsigned, &(variable), (low), .most = (high) \
	}
#define OPTION_DOUBLE(name, argument, variable, low, high, help)                                   \
	{                                                                                          \
		(name), 0, (argument), (help), option_double, &(variable), (low), .most = (high)   \
	}
#define OPTION_CHOICE(name, argument, variable, words, help)                                       \
	{                                                                                          \
		(name), 0, (argument), (help), option_choice, &(variable), .choices = (words)      \
	}

/* Into an enum format. */
#define OPTION_FORMAT(variable)                                                                    \
	OPTION_CHOICE("format", "FORMAT", variable, "text|json", "how to write the result")
/* Into a const char *, for output_open(). */
#define OPTION_OUTPUT(variable)                                                                    \
	{                                                                                          \
		"output", 'o', "FILE", "write to FILE, which is replaced whole or not at all",     \
			option_text, .target = &(variable)                                         \
	}
/* Into an unsigned, which starts as SOURCE_ALL. */
#define OPTION_SOURCES(variable)                                                                   \
	{                                                                                          \
		"sources", 0, "LIST", "use only these event sources, separated by commas",         \
			option_sources, &(variable), .choices = SOURCE_CHOICES                     \
	}
/* Into an enum access, which starts as ACCESS_KERNEL. */
#define OPTION_ACCESS(variable)                                                                    \
	OPTION_CHOICE("access", "LEVEL", variable, "timer|user|kernel",                            \
		      "sample with no more than this level of access")

/* Into a const char *, for stored_sweep_read(). */
#define OPTION_CPU(variable)                                                                       \
	OPTION_TEXT("cpu", "ID", variable, "use the sweep of another core type, or an imported one")

/* Into a struct plan_options. */
#define OPTIONS_GROUPING(plan)                                                                     \
	OPTION_FLAG("no-group", (plan).no_group,                                                   \
		    "count a hardware event apart from its denominator"),                          \
		OPTION_FLAG("no-merge", (plan).no_merge,                                           \
			    "give each ratio of hardware events a group of its own")

/* Parses argv[1] onwards into the options' targets. Returns the index of the first operand, 0 if
 * --help was asked for, or a negative errno. */
int options_parse(const struct command *command, int argc, char **argv);
