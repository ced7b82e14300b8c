#include "workflow/review.h"

#include <errno.h>

#include "advisor/merge.h"
#include "base/error.h"
#include "db/recording_file.h"
#include "workflow/inputs.h"

/* A review under way. Merging needs one recording at a time in memory. */
struct review {
	const struct review_request *request;
	struct judging judging;
	struct merge merge;
	size_t read, left_out;
	char *why_left_out; /* the first */
};

/* Replaces the recording with its part, or with NULL if it has none of that. */
static int cut(struct review *review, const char *path, struct recording **recording)
{
	struct recording *whole = g_steal_pointer(recording);
	int err = recording_part(recording, whole, &review->request->part);

	recording_free(whole);
	if (err)
		error_set(err, "%s: %s", path, error_text());
	if (err != -ENOENT)
		return err;
	if (!review->left_out++)
		review->why_left_out = g_strdup(error_text());
	return 0;
}

/* The caller frees *recording whatever this returns. */
static int load(struct review *review, const char *path, struct recording **recording)
{
	const struct review_request *request = review->request;
	int err = recording_load(recording, path);

	if (err)
		return err;
	review->read++;
	if (request->output_path)
		err = inputs_check_recording(request->output_path, *recording);
	return err || part_is_whole(&request->part) ? err : cut(review, path, recording);
}

static int add_file(struct review *review, const char *path, struct judged *result)
{
	const struct review_request *request = review->request;
	struct recording *recording = NULL;
	struct advice *advice = NULL;
	int err = load(review, path, &recording);

	if (!err && recording && !request->profile_only) {
		err = judging_advise(&review->judging, recording, &advice);
		if (err)
			error_set(err, "cannot judge %s: %s", path, error_text());
	}
	if (advice && request->paths[1]) {
		merge_add(&review->merge, advice, path);
		recording_free(recording);
	} else if (recording) {
		result->advice = advice;
		*ARRAY_ADD(result->recordings) = recording;
	}
	return err;
}

static int account_for_left_out(const struct review *review, const struct listener *listener)
{
	if (review->left_out == review->read)
		return error_set(-ENOENT, "%s%s",
				 review->read > 1 ? "no recording has that part; " : "",
				 review->why_left_out);
	if (review->left_out)
		listener_warn(listener, "left out %zu of %zu recordings for lack of that part",
			      review->left_out, review->read);
	return 0;
}

int review_recordings(const struct review_request *request, const struct listener *listener,
		      struct judged *result)
{
	struct review review = { .request = request };
	int err = judging_begin(&review.judging, &request->judging, listener);

	for (char *const *path = request->paths; *path && !err; path++)
		err = add_file(&review, *path, result);
	if (review.merge.advice)
		result->advice = merge_finish(&review.merge);
	if (!err)
		err = account_for_left_out(&review, listener);
	if (!err && result->advice)
		result->outcome = judging_conclude(&review.judging, result->advice);
	g_free(review.why_left_out);
	judging_end(&review.judging);
	return err;
}
