/* What changed between two runs. */
#pragma once

#include "advisor/advice.h"
#include "advisor/function_diff.h"

enum {
	DIFF_MOST_FINDINGS = 2000, /* of a run: each is held against each of the other's */
};

enum change_kind {
	CHANGE_WENT,   /* it has surely shrunk, and is no finding any more */
	CHANGE_SHRANK, /* surely, but it is still one */
	CHANGE_STAYED,
	CHANGE_GREW,
	CHANGE_CAME,	  /* it has surely grown, and was no finding before */
	CHANGE_UNSURE,	  /* a finding in one run alone, though its cost may be the same */
	CHANGE_UNCHECKED, /* the other run could not have seen it */
	CHANGE_KINDS,
};

struct change {
	enum change_kind kind;
	const struct finding *before, *after; /* one may be NULL */
};

/* A pathology that has surely grown or shrunk, where no finding has. */
struct cost_change {
	enum change_kind kind;
	const char *pathology;
	double before, after;
};

/* It points into both advices. */
struct diff {
	const struct advice *before, *after;
	ARRAY(struct change) changes;
	ARRAY(struct cost_change) costs;
	bool of_cpu_time;
	double seconds_before, seconds_after;
	double measured; /* speed-up; NaN unless both runs ended, and in the same way */
	double predicted_low, predicted_high; /* for what went; NaN if nothing did */

	struct function_changes functions;
	const char *why_no_functions; /* why they cannot be compared, or NULL */
	bool per_second_watched; /* a run did not end, so their times are shares of the watch */
};

void diff_init(struct diff *diff, const struct advice *before, const struct advice *after);
void diff_clear(struct diff *diff);

const char *change_name(enum change_kind kind);
bool change_is_growth(enum change_kind kind);
