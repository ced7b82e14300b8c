/* One fault of a program, and where to mend it. A finding owns its strings. */
#pragma once

#include "advisor/cost.h"
#include "profile/recording.h"

/* A finding lists no more places than this, besides the one that it quotes. */
#define FINDING_MOST_PLACES 50

enum level {
	LEVEL_WARN,
	LEVEL_ALLOW,
	LEVEL_DENY,
};

struct evidence {
	char *event, *unit;
	double value;
	double healthy, healthy_low, healthy_high; /* median and range in healthy training code */
	double weight;	   /* its share of what moved the net towards the finding */
	double error;	   /* standard error of `value`; NaN if unknown */
	double counted;	   /* share of time for which it was counted */
	char *description; /* the event in plain words, or NULL */
};

/* Where part of a finding's cost arises: a hot spot, or a language's runtime. */
struct place {
	struct frame frame; /* empty for a runtime */
	char *runtime;
	double share; /* its part of cost.expected */
};

/* What is unknown is NULL, 0 or NaN. Shares are of advice.whole. */
struct finding {
	char *pathology, *headline, *help;
	enum level level;
	bool in_baseline; /* it costs no more than there, so it is never denied */
	double baseline;  /* what the baseline had here, as a share of its run */
	double confidence;
	double time_share; /* of the code that has the fault, useful work included */
	struct cost cost;
	double speedup, speedup_low, speedup_high; /* as follows from the cost */

	char *process;
	int pid;
	struct frame place; /* to edit; `function` is the real function, not an inlined one */
	char *inlined;	    /* the function inlined there that holds the line */
	char *callee;	    /* the library function that the line calls */
	/* The runtime that spends the time. `place` is then the function that it serves, with no
	 * line. */
	char *runtime;
	/* The addresses that were seen in the function, which tell it apart if nothing else does.
	 */
	uint64_t first_offset, last_offset;
	ARRAY(char *) stack; /* function names, innermost first */
	bool place_in_doubt; /* skid may have carried the samples here */
	size_t functions;    /* over how many it is spread */
	char *object, *detail;

	ARRAY(struct place) places;	 /* the costliest first */
	ARRAY(struct evidence) evidence; /* strongest first; none has a healthy value */
	ARRAY(size_t) regions;		 /* of the recording that it was found in */
	ARRAY(char *) found_in;		 /* of merged recordings: the names of those that have it */
};

/* Sets the speed-ups too. */
void finding_set_cost(struct finding *finding, struct cost cost);

/* The part of its cost that arises at a hot spot's place, or else in that runtime; 0 for none. */
double finding_share_at(const struct finding *finding, const struct frame *frame,
			const char *runtime);
/* Tells places apart. `frame` is not read if there is a runtime. */
uint64_t place_key(const struct frame *frame, const char *runtime);
/* Puts the costliest place first, and drops those beyond FINDING_MOST_PLACES. */
void finding_sort_places(struct finding *finding);

/* Frees what the finding owns. */
void finding_clear(struct finding *finding);
