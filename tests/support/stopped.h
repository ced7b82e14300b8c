/* Builds a program from tests/fixtures/symbols and holds it at its trap, to try symbols.h on. */
#pragma once

#include "collector/symbols/symbols.h"

struct stopped {
	char *folder; /* scratch, in which commands and the program run */
	pid_t pid;
	struct symbols *symbols;
	struct address_space *space;
	struct snapshot snapshot;
};

/* For cmocka: *state is a struct stopped. */
int stopped_setup(void **state);
int stopped_teardown(void **state);
#define STOPPED_TEST(test) cmocka_unit_test_setup_teardown(test, stopped_setup, stopped_teardown)

/* Runs a shell command, in which $F is the folder of the fixtures. Returns whether it succeeded. */
bool stopped_shell(struct stopped *program, const char *command);
/* Skips the test if the program is not installed. */
void stopped_needs(const char *tool);
/* Runs the shell command `build`, then ./program up to a SIGTRAP, with fresh symbols. */
void stopped_start(struct stopped *program, const char *build);
/* Resumes it with PTRACE_CONT or PTRACE_SINGLESTEP up to the next SIGTRAP. False if it ended. */
bool stopped_resume(struct stopped *program, int request);
/* Ends the process. Its symbols stay. */
void stopped_end(struct stopped *program);

/* The backtrace as "inner* outer (system) ...": a star marks an inlined function and brackets a
 * system frame. It lasts until the next call. */
const char *stopped_backtrace(struct stopped *program);
/* The innermost frame of the backtrace that has this function. */
const struct frame *stopped_frame(struct stopped *program, const char *function);

#define assert_matches(text, pattern)                                                              \
	do {                                                                                       \
		const char *text_ = (text);                                                        \
		if (!text_ || !g_regex_match_simple(pattern, text_, 0, 0))                         \
			fail_msg("\"%s\" does not match /%s/", text_ ? text_ : "NULL", pattern);   \
	} while (0)
