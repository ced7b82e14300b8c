/* A workload of outside commands, and single runs of them. docs/workloads.md has the terms. */
#pragma once

#include "collector/recorder.h"
#include "kernels/kernel.h"

struct command_line {
	char **words;	 /* NULL if there is no such command */
	char **settings; /* NAME=value, on top of our environment */
};

struct command_pair {
	char *file, *name; /* for messages */
	char *folder, *input, *lineage;
	char *also;		       /* as in struct measurement */
	const struct pathology *fault; /* may be NULL if there is no `before` */
	struct command_line before, after;
	bool reported; /* the commands time their own work */
	double timeout;
	uint32_t version; /* changes with its text and its programs */
};

struct command_pairs {
	ARRAY_FIELDS(struct command_pair);
};

void command_pairs_clear(struct command_pairs *pairs);

struct command_run {
	const struct command_pair *pair;
	const struct command_line *line;
	double seconds; /* that a reporting command is asked to work for */
	/* How to record it, but for the process and the limits; NULL to run it unwatched. */
	const struct recorder_options *recorder;
};

struct command_outcome {
	double unit_seconds;	     /* of the whole run, or of one unit of reported work */
	struct recording *recording; /* of the time that counts; the caller frees it */
};

/* Returns 0 or a negative errno; workload_failed() holds if the command is to blame. */
int command_run(const struct command_run *run, struct command_outcome *outcome);
