/* Collects what is missing, then fits and saves a model for each core type. */
#pragma once

#include "workflow/collect.h"

struct train_request {
	struct collect_request collect;
	bool no_collect;
	bool from_scratch; /* with neither the shipped model nor the shipped workloads */
	enum model_kind kind;
	unsigned seed;
	const char *path; /* NULL to install the model */
};

struct saved_model {
	struct model *model;
	char *path;
};

/* A zeroed one is empty. */
struct train_result {
	ARRAY(struct saved_model) saved;
};

/* Returns 0 or a negative errno. Either way *result lists what was saved, and the caller clears it.
 */
int train_models(const struct train_request *request, struct train_result *result,
		 const struct listener *listener);
void train_result_clear(struct train_result *result);
