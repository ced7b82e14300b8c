#include "workflow/train.h"

#include <errno.h>

#include "base/error.h"
#include "kernels/support/catalogue.h"
#include "models/model_file.h"
#include "models/shipped.h"
#include "workflow/home.h"

struct training {
	const struct train_request *request;
	struct train_result *result;
};

static bool is_unmeasured(const struct head *head)
{
	return !head->slowdown && head->unchecked;
}

/* Only the user can bring back a pathology of their own. */
static bool was_taught(const struct collection *collection, const char *pathology)
{
	const struct head *before =
		collection->earlier ? net_head(collection->earlier->nets.at, pathology) : NULL;

	return before && !before->unchecked && !catalogue_find(pathology);
}

/* Once installed, a model hides the shipped one and replaces the last, which may know more. */
static int check_fit_to_install(const struct model *model, const struct collection *collection,
				const struct collect_request *request, const char *path)
{
	if (collection->current.lacks_recorded && !request->quick)
		return error_set(
			-ENODATA,
			"part of the sweep is outdated; train without --only and --no-collect, or keep this partial model with --save FILE");
	ARRAY_EACH(head, model->nets.at[0].heads) {
		if (is_unmeasured(head) && was_taught(collection, head->pathology))
			return error_set(
				-ENODATA,
				"the model would forget %s, of which the sweep has no rows; add its library with --kernels, or remove %s",
				head->pathology, path);
		if (is_unmeasured(head) && request->only && !request->quick)
			return error_set(
				-ENODATA,
				"%s has not been measured here yet; train without --only, or keep this partial model with --save FILE",
				head->pathology);
	}
	return 0;
}

static int fit(struct model **model, const struct train_request *request,
	       const struct collection *collection)
{
	struct archive shipped = { 0 };
	struct model *start = NULL;
	int err = request->from_scratch ? 0 : shipped_model(&start);

	if (start)
		err = shipped_workloads(&shipped);
	if (!err)
		err = model_train(model, &collection->current.sweep,
				  &(struct train_options){ .subjects = collection->subjects.at,
							   .n_subjects = collection->subjects.n,
							   .counters = &collection->counters,
							   .kind = request->kind,
							   .seed = request->seed,
							   .shipped = start ? &shipped.sweep : NULL,
							   .start = start,
							   .quick = request->collect.quick });
	archive_clear(&shipped);
	model_free(start);
	return err;
}

static int fit_and_save(void *context, const struct collection *collection)
{
	const struct training *training = context;
	const struct train_request *request = training->request;
	struct saved_model saved = { .path = request->path ? g_strdup(request->path)
							   : home_model_path("trained",
									     collection->cpu.id) };
	int err = request->path ? 0 : home_prepare(saved.path);

	if (!err)
		err = fit(&saved.model, request, collection);
	if (!err && !request->path)
		err = check_fit_to_install(saved.model, collection, &request->collect, saved.path);
	if (!err)
		err = model_file_save(saved.path, saved.model, NULL);
	if (err) {
		model_free(saved.model);
		g_free(saved.path);
	} else {
		*ARRAY_ADD(training->result->saved) = saved;
	}
	return err;
}

int train_models(const struct train_request *request, struct train_result *result,
		 const struct listener *listener)
{
	struct training training = { request, result };
	const struct collection_use use = { request->no_collect, fit_and_save, &training };

	return collect_sweeps(&request->collect, &use, listener);
}

void train_result_clear(struct train_result *result)
{
	ARRAY_EACH(saved, result->saved) {
		model_free(saved->model);
		g_free(saved->path);
	}
	ARRAY_FREE(result->saved);
}
