/* What the net says of one row of a recording. */
#pragma once

#include "advisor/advice.h"
#include "models/model.h"
#include "models/predictor.h"
#include "profile/rows.h"

struct judge {
	const struct recording *recording;
	const struct model *model;
	const struct net *net;
	struct predictor *predictor;
	double running; /* seconds, of all rows */
	/* For the rows whose hardware counters the net cannot use; or NULL. */
	const struct judge *without_counters;
};

/* Why a row went unjudged. */
enum abstention {
	ABSTENTION_NONE,
	ABSTENTION_THIN,       /* too few samples */
	ABSTENTION_UNREAD,     /* most events are missing */
	ABSTENTION_UNCOUNTED,  /* a hardware counter is missing */
	ABSTENTION_UNFAMILIAR, /* unlike all training data */
	ABSTENTION_NO_MODEL,
	ABSTENTIONS,
};

/* What one pathology costs in a row. */
struct claim {
	const struct row *row;
	const struct head *head; /* of the richest net, even if another judged the row */
	const struct judge *judge;
	double chance; /* that it is there at all */
	/* It is taken to be there, and `saved` is what it then costs. Otherwise `saved` allows for
	 * its being absent. */
	bool sure;
	double seconds; /* of the row, that the fault touches */
	struct saving saved;
	double most;			 /* seconds that it could cost, if the net has missed it */
	ARRAY(struct evidence) evidence; /* strongest first; the strings are the model's */
};

struct verdict {
	const struct row *row;
	double standstill; /* the part of its blocked time in which the whole program waited */
	enum abstention abstention;
	enum abstention fell_back;  /* why it was judged without its counters, if it was */
	ARRAY(struct claim) claims; /* one for each head that was checked in the row */
};

struct verdicts {
	ARRAY_FIELDS(struct verdict);
};

struct verdict judge_row(const struct judge *judge, const struct row *row, double standstill);
/* Whether a fault that blocks is sure to be in the row. */
bool verdict_blocks(const struct verdict *verdict);
void verdict_clear(struct verdict *verdict);
