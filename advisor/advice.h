/* What is known of recordings, measured and judged: all that a report needs. It owns its strings.
 */
#pragma once

#include "advisor/finding.h"
#include "profile/account.h"

struct model;

/* What is known of one pathology that the model has a name for. */
struct pathology_cost {
	/* Set by policy_apply(). LEVEL_DENY: it has surely grown, and no finding says so. */
	enum level level;
	double baseline; /* its share of the baseline's run */

	char *pathology;
	struct cost cost;    /* in the whole run, finding or not */
	double noise;	     /* the standard error of cost.expected from run to run */
	double doubtful;     /* what it may cost besides, apart from unjudged CPU time */
	bool uncounted;	     /* much of that is time without the counters that alone show it */
	char *unchecked;     /* why the model cannot check it, or NULL */
	const char *only_in; /* the runtime that alone showed it, or NULL; an interned string */
};

/* A pathology that is neither found nor ruled out. */
struct unchecked {
	char *pathology, *reason;
	double may_cost; /* the most; 0 if nothing is known */
};

struct unjudged {
	char *cause;
	double share;
};

struct advice {
	ARRAY(char *) command;
	char *part;		 /* of the run, as in the recording */
	int exit_status, signal; /* as in the recording */
	double seconds;
	double cpu_seconds;
	size_t recordings;
	struct account *account;

	bool per_cpu_second; /* a service: costs are of its CPU time, and gains are CPU saved */
	/* The seconds that costs are shares of: the account's, or a service's CPU time; and the
	 * time for which a fault blocks one thread while another runs. */
	double whole;
	double least_gain;

	char *model_cpu;    /* NULL, like the next, if no model served */
	char *model_origin; /* "trained", "imported" or "shipped" */
	uint32_t model_id;  /* a checksum of the net; 0 if it is unknown */
	bool other_cpu;	    /* the model's is not the recording's */
	unsigned sources;   /* that the net used */
	enum access access;

	double samples;
	bool too_few_samples; /* nothing was judged */
	char *why_too_few;    /* and what to do about it */

	double abstained_share;		 /* of the run, or of a service's CPU time: all unjudged */
	ARRAY(struct unjudged) unjudged; /* the same by cause, the largest first */
	bool lacks_events;  /* the recording has too few of the net's to rule anything out */
	unsigned outliving; /* processes that went on working, unseen */

	ARRAY(struct finding) findings; /* greatest expected gain first */
	size_t hidden;			/* findings below the least gain */
	size_t allowed;			/* findings left out by LEVEL_ALLOW */
	ARRAY(struct pathology_cost) costs;
	ARRAY(char *) ruled_out;
	ARRAY(struct unchecked) not_checked;
	ARRAY(char *) notes;

	/* Set by policy_apply(), as whole sentences. */
	char *inconclusive;	/* why the run can neither pass nor fail; or NULL */
	ARRAY(char *) warnings; /* of denied pathologies that were not checked, and the like */
};

struct advice_options {
	double least_gain; /* 0.05 hides findings that would gain less than 5% */
	unsigned sources;  /* to use, of those recorded */
	const char *model_origin;
	bool other_cpu;
	bool keep_arguments; /* of a recording that has them unasked, as version 1 does */
};

/* Those of the wanted sources to judge a recording by. Hardware counters that alone are wanted stay
 * even if none opened, and all the time then goes unjudged. */
unsigned advice_sources(const struct recording *recording, unsigned wanted);

/* Judges one recording; with no model, all its time goes unjudged. Returns 0 and sets *out, or a
 * negative errno if the model has no net for the recording's sources and level of access. */
int advice_new(struct advice **out, const struct recording *recording, const struct model *model,
	       const struct advice_options *options);

/* Puts the greatest expected gain first. */
void advice_sort(struct advice *advice);
bool advice_found(const struct advice *advice, const char *pathology);
/* The expected cost of all its findings. */
double advice_explained(const struct advice *advice);
/* The finding that costs most at a hot spot's place, or else in that runtime; or NULL. */
const struct finding *advice_finding_at(const struct advice *advice, const struct frame *frame,
					const char *runtime);

/* Why it was not checked; NULL if it was. */
const char *advice_unchecked(const struct advice *advice, const char *pathology);

/* Accepts NULL. */
void advice_free(struct advice *advice);
