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

/* Why a row went unjudged. */
enum abstention {
	ABSTENTION_NONE,
	ABSTENTION_THIN,       /* too few samples */
	ABSTENTION_UNREAD,     /* most events are missing */
	ABSTENTION_UNFAMILIAR, /* unlike all training data */
	ABSTENTION_WITHHELD,   /* a head fired, but counting errors could have made it */
	ABSTENTION_NO_MODEL,
	ABSTENTIONS,
};

/* What a head that fired makes of a row. */
struct claim {
	const struct head *head;
	double confidence;
	double seconds;	   /* of the row that the fault touches */
	struct cost saved; /* seconds that a fix would save */
};

struct verdict {
	const struct row *row;
	enum abstention abstention;
	struct claim claim;		 /* with no head if the row is healthy or unjudged */
	ARRAY(struct claim) rivals;	 /* that were outbid or withheld */
	ARRAY(struct evidence) evidence; /* strongest first; the strings are the model's */
};

struct verdicts {
	ARRAY_FIELDS(struct verdict);
};

struct verdict judge_row(const struct judge *judge, const struct row *row);
void verdict_clear(struct verdict *verdict);
