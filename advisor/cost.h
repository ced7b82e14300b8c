/* What a fault costs: the share of the run that would go with it. */
#pragma once

struct cost {
	double low, expected, high;
};

/* The cost of a fault that touches `touched` of `whole` seconds, of which the net expects a fix to
 * save `saved`. All that reports say of costs and speed-ups starts here. */
struct cost cost_estimate(struct cost saved, double touched, double whole);

void cost_add(struct cost *sum, struct cost part);
struct cost cost_scaled(struct cost cost, double factor);

/* How much faster a run of `seconds` gets by saving `saved` of them. */
double speedup_of(double saved, double seconds);
