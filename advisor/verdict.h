/* What the net says of one row of a recording. */
#pragma once

#include "advisor/advice.h"
#include "models/model.h"
#include "profile/rows.h"

struct judge {
	const struct recording *recording;
	const struct model *model;
	const struct net *net;
};

struct verdict {
	const struct row *row;
	bool abstains;		 /* too few samples, or unlike all training data */
	bool withheld;		 /* a head fired, but counting errors could have made it */
	const struct head *head; /* NULL if the row is healthy */
	double confidence;
	double seconds;			     /* of the row that the fault touches */
	double saved, saved_low, saved_high; /* seconds that a fix would save */
	ARRAY(struct evidence) evidence;     /* strongest first; the strings are the model's */
};

struct verdict judge_row(const struct judge *judge, const struct row *row);
void verdict_clear(struct verdict *verdict);
