/* What a run of `advise try` gives, and whether that is what the plain program gives: its two
 * streams, and the files that it writes. Those are looked for in its arguments, in the folders that
 * they name, and in the working folder. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

struct try_output {
	char *path;
	bool named;	/* by an argument; another file may be some other process's */
	uint64_t stamp; /* of the file before the latest run; writing it changes that */

	/* Of the latest run with a remedy. */
	uint64_t checksum;
	bool written;

	/* Of the plain runs. */
	uint64_t plain_checksum;
	bool varies, seldom_written;
};

/* It starts zeroed, but for the paths of the streams, which it owns. */
struct try_outputs {
	struct try_output out, errors;
	ARRAY(struct try_output) files;
	bool known;	    /* a plain run has been learnt */
	GHashTable *stamps; /* until then: of every file that may be written, by path */
};

/* Before a run. */
void try_outputs_watch(struct try_outputs *outputs, char *const *command);
/* After a plain one. */
void try_outputs_learn(struct try_outputs *outputs, char *const *command);
/* After one with a remedy. */
void try_outputs_read(struct try_outputs *outputs);

enum comparison {
	COMPARE_ALL,
	COMPARE_WITHOUT_STDERR,
	COMPARE_ANSWER, /* what is in stdout and in the named files */
};

/* How the run that was read differs from the plain ones, in words that the caller g_free()s; or
 * NULL. */
char *try_outputs_difference(const struct try_outputs *outputs, enum comparison comparison);

/* "stdout" or a file's path, if that differs between plain runs; else NULL. */
const char *try_outputs_varying(const struct try_outputs *outputs);

void try_outputs_clear(struct try_outputs *outputs);
