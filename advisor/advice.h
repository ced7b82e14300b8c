/* What the model makes of recordings: all that a report needs. It owns its strings. */
#pragma once

#include "profile/recording.h"

struct model;

enum level {
	LEVEL_WARN,
	LEVEL_ALLOW,
	LEVEL_DENY,
};

struct evidence {
	char *event, *unit;
	double value;
	double healthy, healthy_low, healthy_high; /* median and range in healthy training code */
	double weight;	/* its share of what moved the net towards the finding */
	double error;	/* standard error of `value`; NaN if unknown */
	double counted; /* share of time for which it was counted */
};

/* What is unknown is NULL, 0 or NaN. */
struct finding {
	char *pathology, *headline, *help;
	enum level level;
	bool in_baseline; /* known already, so never denied */
	double confidence;
	double time_share;
	double speedup, speedup_low,
		speedup_high; /* of the whole program, or of work per CPU second */

	char *process;
	int pid;
	struct frame place;  /* to edit; `function` is the real function, not an inlined one */
	char *inlined;	     /* the function inlined there that holds the line */
	ARRAY(char *) stack; /* function names, innermost first */
	bool place_in_doubt; /* skid may have carried the samples here */
	size_t functions;    /* over how many it is spread; `place` is the worst */
	char *object, *detail;

	ARRAY(struct evidence) evidence; /* strongest first */
	ARRAY(size_t) regions;		 /* of the recording that it was found in */
	ARRAY(char *) found_in;		 /* of merged recordings: the names of those that have it */
};

struct unchecked {
	char *pathology, *reason;
};

struct advice {
	ARRAY(char *) command;
	int exit_status, signal; /* as in the recording */
	double seconds;
	double cpu_seconds;
	bool per_cpu_second; /* a service: gains are CPU saved */
	size_t recordings;

	char *model_cpu;
	char *model_origin; /* "trained", "imported" or "shipped" */
	unsigned sources;   /* that the net used */
	enum access access;

	double samples;
	bool too_few_samples;	/* nothing was judged */
	double abstained_share; /* of the time: unlike all training data, or too thinly sampled */

	ARRAY(struct finding) findings; /* greatest expected gain first */
	size_t hidden;			/* findings below the least gain */
	size_t allowed;			/* findings left out by LEVEL_ALLOW */
	ARRAY(char *) ruled_out;
	ARRAY(struct unchecked) not_checked;
	ARRAY(char *) notes;

	/* Set by policy_apply(), as whole sentences. */
	char *inconclusive;	/* why the run can neither pass nor fail; or NULL */
	ARRAY(char *) warnings; /* of pathologies that are denied by name and were not checked */
};

struct advice_options {
	double least_gain; /* 0.05 hides findings that would gain less than 5% */
	unsigned sources;  /* to use, of those recorded */
	const char *model_origin;
};

/* Judges one recording. Returns 0 and sets *out, or a negative errno if the model has no net for
 * the recording's sources and level of access. */
int advice_new(struct advice **out, const struct recording *recording, const struct model *model,
	       const struct advice_options *options);

/* How much faster a run of `seconds` gets by saving `saved` of them. */
double speedup_of(double saved, double seconds);

/* Puts the greatest expected gain first. */
void advice_sort(struct advice *advice);
bool advice_found(const struct advice *advice, const char *pathology);
/* Why it was not checked; NULL if it was. */
const char *advice_unchecked(const struct advice *advice, const char *pathology);

/* Frees what the finding owns. */
void finding_clear(struct finding *finding);
/* Accepts NULL. */
void advice_free(struct advice *advice);
