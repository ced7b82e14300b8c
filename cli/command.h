/* A command is one file that ends in COMMAND_REGISTER. Its tables drive parsing, --help, the man
 * page and shell completion. cli/explain.c is a short example. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/listener.h"

enum {
	EXIT_DENIED = 1,
	EXIT_TROUBLE = 125, /* advise itself failed */
	EXIT_NOT_RUNNABLE = 126,
	EXIT_NOT_FOUND = 127,
};

/* One row of a table of options; a zeroed row ends it. cli/options.h has parsers and shared rows.
 */
struct command_option {
	const char *name; /* without the dashes */
	char letter;	  /* or 0 */
	/* NULL for a flag. Completion knows "FILE", "PATHOLOGY" and "PID". The FILE of --output or
	 * --save is kept from replacing any other, so the target of each is a const char *, and
	 * that of a PID an unsigned. */
	const char *argument;
	const char *help; /* lower case, no full stop */
	/* Stores `text` (NULL for a flag) in *target. Returns 0, or error_set()'s negative errno.
	 */
	int (*parse)(const struct command_option *option, const char *text);
	void *target;
	double least, most;  /* of a number */
	const char *choices; /* "text|json", or NULL */
};

struct command_example {
	const char *line; /* NULL ends a list */
	const char *purpose;
};

struct command {
	const char *name; /* "" for the one that runs when none is named */
	/* As in a usage line, or NULL. Completion looks for "FILE", "PATHOLOGY" and "PROGRAM";
	 * with "PROGRAM", options end at the first operand. */
	const char *operands;
	int least_operands, most_operands;    /* INT_MAX for any number */
	const char *summary;		      /* one line: lower case, no full stop */
	const char *description;	      /* sentences, or NULL; "\n" parts paragraphs */
	const struct command_option *options; /* may be NULL; --help is added */
	const struct command_example *examples;
	/* Gets the operands, which end in NULL. Returns the exit status; or a negative errno, for
	 * which main() prints error_text() and exits with EXIT_TROUBLE. */
	int (*run)(int n, char **operands);
};

#define COMMAND_REGISTER(defined)                                                                  \
	static const struct command *const defined##_entry                                         \
		__attribute__((used, section("advise_commands"))) = &(defined)

/* Prints a workflow's warnings and progress. */
extern const struct listener to_stderr;

/* Every command, sorted by name; the nameless one is first. */
const struct command *const *command_list(size_t *n);
/* In any letter case. NULL if there is none. */
const struct command *command_find(const char *name);
/* The name of the command that `word` may be a misspelling of, or NULL. */
const char *command_nearest(const char *word);
/* Whether its operands include that word, such as "FILE". */
bool command_takes(const struct command *command, const char *operand);

// NOLINTBEGIN(bugprone-macro-parentheses): `option` is a name to declare
#define COMMAND_EACH_OPTION(option, command)                                                       \
	for (const struct command_option *option = (command)->options; (option) && (option)->name; \
	     (option)++)
// NOLINTEND(bugprone-macro-parentheses)
