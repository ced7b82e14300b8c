/* From a net's outputs to what it says of one row. Advice, validation and pooling all ask here, so
 * that the figures which are published describe the classifier which is used. */
#pragma once

#include "models/net.h"

/* A head fires at this calibrated confidence. */
#define NET_LEAST_CONFIDENCE 0.6

/* What one head says of a row. */
struct opinion {
	const struct head *head;
	double log_odds, confidence; /* calibrated */
	double log_speedup;
};

struct decision {
	bool unfamiliar; /* the row is unlike all training data, so no head was asked */
	/* One cause gives one finding, so the surest head alone speaks for a row. Its `head` is
	 * NULL if none fired; the figures are then those of the one that came nearest. */
	struct opinion winner;
	ARRAY(struct opinion) outbid; /* the others that fired: not found, but not ruled out */
};

bool log_odds_fire(double log_odds);

/* `inputs` are the net's, scaled. The caller clears the result. */
struct decision net_decide(const struct net *net, const float *inputs);

/* The same for outputs that are at hand: per head, OUTPUTS calibrated values. Those of unchecked
 * heads are not read. */
struct decision net_decide_from(const struct net *net, const float *outputs);

void decision_clear(struct decision *decision);
