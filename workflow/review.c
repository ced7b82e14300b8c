#include "workflow/review.h"

#include "advisor/merge.h"
#include "base/error.h"
#include "db/recording_file.h"
#include "workflow/inputs.h"

/* A recording of version 1 has them although nobody asked for that. */
static void drop_arguments(struct recording *recording)
{
	while (recording->command.n > 1)
		g_free(recording->command.at[--recording->command.n]);
}

static int judge_file(const struct review_request *request, struct judging *judging,
		      const char *path, struct judged *result)
{
	int err = recording_load(&result->recording, path);

	if (err)
		return err;
	if (!judging->request->keep_arguments && !result->recording->arguments_kept)
		drop_arguments(result->recording);
	if (request->output_path)
		err = inputs_check_recording(request->output_path, result->recording);
	if (err)
		return err;
	err = judging_advise(judging, result->recording, &result->advice);
	return err ? error_set(err, "cannot judge %s: %s", path, error_text()) : 0;
}

/* One recording at a time is in memory. */
static int judge_files(const struct review_request *request, struct judging *judging,
		       struct judged *result)
{
	struct merge merge = { 0 };
	int err = 0;

	for (char *const *paths = request->paths; *paths && !err; paths++) {
		struct judged one = { 0 };

		err = judge_file(request, judging, *paths, &one);
		if (!err)
			merge_add(&merge, g_steal_pointer(&one.advice), *paths);
		judged_clear(&one);
	}
	if (merge.advice)
		result->advice = merge_finish(&merge);
	return err;
}

int review_recordings(const struct review_request *request, const struct listener *listener,
		      struct judged *result)
{
	struct judging judging;
	int err = judging_begin(&judging, &request->judging, listener);

	if (!err)
		err = request->paths[1] ? judge_files(request, &judging, result)
					: judge_file(request, &judging, request->paths[0], result);
	if (!err)
		result->outcome = judging_conclude(&judging, result->advice);
	judging_end(&judging);
	return err;
}
