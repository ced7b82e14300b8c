#include "collector/workload/watched.h"

static void release(void *runner, const char *library)
{
	runner_begin_watched(runner, library);
}

/* A command that hung or could not start is the cause of whatever went wrong with its recording. */
int workload_record(const struct workload *workload, const struct recorder_options *how,
		    struct run_result *result, struct recording **recording)
{
	struct recorder_options options = *how;
	struct runner *runner = NULL;
	int status, err = runner_new(&runner, workload);

	if (!runner)
		return err;
	options.capture.command = NULL;
	options.capture.pid = runner_pid(runner);
	options.capture.until_fd = runner_fd(runner);
	options.capture.duration = workload->patience;
	options.capture.release = release;
	options.capture.holder = runner;
	err = recorder_run(&options, recording, &status);
	if (!err)
		err = runner_wait(runner, result);
	runner_free(runner);
	return err;
}
