/* Gives each of many runs of a command the same stdin, of the same kind as ours. A pipe is read no
 * further than the runs ask for, so one that never ends keeps nobody waiting. */
#pragma once

#include "collector/workload/runner.h"

struct replay {
	enum replay_kind {
		REPLAY_NOTHING,
		REPLAY_TERMINAL,
		REPLAY_FILE,
		REPLAY_STREAM,
	} kind;
	char *path; /* of our stdin if it is a file; or of what has been read of a stream */

	/* During a run with a stream. */
	pid_t feeder;
	int pipe;
	char pipe_path[32];
};

/* A stream is kept in `folder`. The caller clears the replay. */
struct replay replay_of_stdin(const char *folder);
void replay_clear(struct replay *replay);

/* Sets the workload's stdin for one run. Each returns 0 or a negative errno. */
int replay_begin(struct replay *replay, struct workload *workload);
/* After that run, once its processes are gone. */
int replay_end(struct replay *replay);
