/* Runs a net, in FANN, and reads its outputs. Advice, validation and pooling all ask here, so that
 * the figures which are published describe the net as it is used. */
#pragma once

#include "models/net.h"

/* What is called sure: a finding needs this chance of costing more than the least gain. */
#define SURE_CHANCE 0.6
/* Between these chances, a cost goes from the fault's share to its size if it is there. A step
 * would make the cost of a doubtful fault jump from run to run. */
#define FAINT_CHANCE 0.3
#define FIRM_CHANCE 0.9

/* What the net says of one pathology in one row. */
struct estimate {
	double share;	 /* expected; with the other heads' and a remainder it sums to one */
	double log_odds; /* that it costs anything */
	/* The same as a probability, but no more than its share bears out: where two names fit one
	 * cause, the likelier takes the share. */
	double chance;
	double centre, scale; /* of the logistic distribution of its share's log odds, if present */
	double of_counters;   /* in a joint net, the part of the log odds that they added */
};

struct predictor;

/* With `member` NONE it averages them all. The net must outlive it. One thread at a time. */
struct predictor *predictor_new(const struct net *net, size_t member);
/* Accepts NULL. */
void predictor_free(struct predictor *predictor);

/* `inputs` are the context and the events, scaled. Fills an estimate for each head. */
void predictor_run(struct predictor *predictor, const float *inputs, struct estimate *estimates);

/* Corrects the estimates of a joint net's plain part by those of its counters' part. */
void estimates_join(const struct net *joint, struct estimate *estimates,
		    const struct estimate *of_counters);

/* The share that advice expects it to cost. */
double estimate_cost(const struct estimate *estimate);
/* The share that the true one stays below with that probability, */
double estimate_quantile(const struct estimate *estimate, double probability);
/* and the same if the fault is there at all. */
double estimate_quantile_if_present(const struct estimate *estimate, double probability);
/* The share that it could have at most, as far as faults left out of training have shown. */
double estimate_most(const struct estimate *estimate, const struct net *net);

double probability_of(double log_odds);
double log_odds_of(double probability);
