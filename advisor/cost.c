#include "advisor/cost.h"

#include <math.h>

#define SHARE_ERROR 0.2	  /* of a time share: sampling, and work that a fix moves about */
#define WIDEST_RANGE 2.95 /* of speed-ups, high over low: a wider one says too little to act on */
#define MOST_SPEEDUP 200

double speedup_of(double saved, double seconds)
{
	return seconds / fmax(seconds - saved, seconds / MOST_SPEEDUP);
}

struct cost cost_estimate(struct cost saved, double touched, double whole)
{
	double least = saved.low * (1 - SHARE_ERROR);
	double most = saved.high + SHARE_ERROR * fmin(saved.high, fmax(whole - touched, 0));
	double middle = speedup_of(saved.expected, whole);
	double below = log(middle / speedup_of(least, whole));
	double above = log(speedup_of(most, whole) / middle);
	double narrowing = fmin(1, log(WIDEST_RANGE) / fmax(below + above, 1e-9));

	return (struct cost){ fmax(1 - exp(below * narrowing) / middle, 0), 1 - 1 / middle,
			      1 - exp(-above * narrowing) / middle };
}

void cost_add(struct cost *sum, struct cost part)
{
	sum->low += part.low;
	sum->expected += part.expected;
	sum->high += part.high;
}

struct cost cost_scaled(struct cost cost, double factor)
{
	return (struct cost){ factor * cost.low, factor * cost.expected, factor * cost.high };
}
