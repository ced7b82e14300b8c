#include "advisor/cost.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#define MOST_SPEEDUP 200
/* The log odds of a function's share differ this much between runs, as the machine's state does. */
#define SHARE_DRIFT 0.15

double speedup_of(double saved, double seconds)
{
	return seconds / fmax(seconds - saved, seconds / MOST_SPEEDUP);
}

void saving_add(struct saving *sum, const struct saving *part)
{
	cost_add(&sum->seconds, part->seconds);
	sum->time_variance += part->time_variance;
	sum->net_variance += part->net_variance;
}

/* The net's own range has its variance in it already, as it knows a row's samples. */
struct cost saving_cost(const struct saving *saving, double whole)
{
	const struct cost cost = cost_scaled(saving->seconds, 1 / whole);
	double drift = SHARE_DRIFT * cost.expected * (1 - cost.expected);
	double reach = gsl_cdf_ugaussian_Pinv(COST_HIGH_LEVEL) *
		       hypot(sqrt(saving->time_variance) / whole, drift);

	return (struct cost){ fmax(cost.expected - hypot(cost.expected - cost.low, reach), 0),
			      cost.expected,
			      fmin(cost.expected + hypot(cost.high - cost.expected, reach), 1) };
}

double saving_noise(const struct saving *saving, double whole)
{
	return sqrt(saving->time_variance + saving->net_variance) / whole;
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
