#include "workflow/review.h"

#include "advisor/merge.h"
#include "base/error.h"
#include "db/recording_file.h"

static int judge_file(struct judging *judging, const char *path, struct judged *result)
{
	int err = recording_load(&result->recording, path);

	if (err)
		return err;
	err = judging_advise(judging, result->recording, &result->advice);
	return err ? error_set(err, "cannot judge %s: %s", path, error_text()) : 0;
}

/* One recording at a time is in memory. */
static int judge_files(struct judging *judging, char *const *paths, struct judged *result)
{
	struct merge merge = { 0 };
	int err = 0;

	for (; *paths && !err; paths++) {
		struct judged one = { 0 };

		err = judge_file(judging, *paths, &one);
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
		err = request->paths[1] ? judge_files(&judging, request->paths, result)
					: judge_file(&judging, request->paths[0], result);
	if (!err)
		result->outcome = judging_conclude(&judging, result->advice);
	judging_end(&judging);
	return err;
}
