/* A command under both the runner and the recorder. */
#pragma once

#include "collector/recorder.h"
#include "collector/workload/runner.h"

/* As workload_run_command(). It may set *recording even if it fails, and the caller frees that. */
int workload_record(const struct workload *workload, const struct recorder_options *how,
		    struct run_result *result, struct recording **recording);
