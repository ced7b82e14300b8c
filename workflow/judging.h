/* What the workflows that give advice share: the models, the baseline and the levels.
 * Every int result is 0 or a negative errno. */
#pragma once

#include "advisor/policy.h"
#include "workflow/model_choice.h"

struct judging_request {
	const char *model_path, *baseline_path; /* or NULL */
	unsigned sources;
	bool keep_arguments; /* of the program, in what is written */
	double least_gain_percent;
	ARRAY(struct level_rule) rules; /* a model may bring names of its own */
};

/* A zeroed one can be ended. */
struct judging {
	const struct judging_request *request;
	struct model_chooser *chooser;
	struct policy policy;
};

enum outcome {
	OUTCOME_PASSED,
	OUTCOME_DENIED,
	OUTCOME_INCONCLUSIVE, /* something is denied, and too little was judged to tell */
};

/* Advice that is ready to be reported. A zeroed one is empty. */
struct judged {
	struct advice *advice;
	ARRAY(struct recording *) recordings; /* none are kept for merged advice */
	enum outcome outcome;
};

/* Reads the model and the baseline, and checks the rules' names. Call judging_end() whatever it
 * returns. */
int judging_begin(struct judging *judging, const struct judging_request *request,
		  const struct listener *listener);
void judging_end(struct judging *judging);

/* Whether the request names a model or sources. If not, a recording that no model serves still gets
 * its account, with all its time unjudged. */
bool judging_insists_on_model(const struct judging *judging);

int judging_advise(struct judging *judging, const struct recording *recording, struct advice **out);
/* The advice in a JSON report, or on a recording. */
int judging_load(struct judging *judging, const char *path, struct advice **out);
/* Applies the levels and the baseline. */
enum outcome judging_conclude(const struct judging *judging, struct advice *advice);

void judged_clear(struct judged *judged);
