#include "workflow/run.h"

#include "base/file.h"
#include "db/recording_file.h"
#include "workflow/inputs.h"

static int measure(const struct run_request *request, const struct listener *listener,
		   struct judging *judging, bool needs_model, struct recording **out,
		   int *exit_status)
{
	int err = measuring_check(&request->measuring);

	if (!err)
		err = judging_begin(judging, &request->judging, listener);
	if (!err)
		err = measuring_run(&request->measuring, judging, needs_model, out, exit_status);
	if (request->measuring.pid)
		*exit_status = -1;
	return err;
}

int run_and_judge(const struct run_request *request, const struct listener *listener,
		  struct judged *result, int *exit_status)
{
	struct judging judging = { 0 };

	*exit_status = -1;

	struct recording **recording = ARRAY_ADD(result->recordings);
	int err = measure(request, listener, &judging, true, recording, exit_status);

	if (!err)
		err = judging_advise(&judging, *recording, &result->advice);
	if (!err)
		result->outcome = judging_conclude(&judging, result->advice);
	judging_end(&judging);
	return err;
}

int run_and_save(const struct run_request *request, const struct listener *listener,
		 const char *path, int *exit_status)
{
	struct judging judging = { 0 };
	struct recording *recording = NULL;
	int err = file_check_writable(path);

	*exit_status = -1;
	if (!err)
		err = measure(request, listener, &judging, false, &recording, exit_status);
	if (!err)
		err = inputs_check_recording(path, recording);
	if (!err)
		err = recording_save(recording, path);
	recording_free(recording);
	judging_end(&judging);
	return err;
}
