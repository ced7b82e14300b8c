#include "collector/pmu/estimate.h"

#include <math.h>

/* With fewer of the denominator's samples than about this, the share of time is the better guide.
 */
#define PRIOR_SAMPLES 1.0

static void make_room(struct estimate *estimate, size_t site, size_t function)
{
	while (estimate->sites.n <= site)
		ARRAY_ADD(estimate->sites)->owner = NONE;
	while (estimate->functions.n <= function)
		ARRAY_ADD(estimate->functions)->owner = NONE;
	estimate->sites.at[site].owner = function;
}

void estimate_add_time(struct estimate *estimate, size_t site, size_t function, double seconds)
{
	make_room(estimate, site, function);
	estimate->sites.at[site].seconds += seconds;
	estimate->functions.at[function].seconds += seconds;
	estimate->seconds += seconds;
}

void estimate_add_overflow(struct estimate *estimate, size_t site, size_t function, size_t counter,
			   double period)
{
	make_room(estimate, site, function);

	struct estimate_place *places[] = { &estimate->sites.at[site],
					    &estimate->functions.at[function] };

	for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
		if (!places[i]->cells)
			places[i]->cells = g_new0(struct estimate_cell, estimate->counters.n);
		places[i]->cells[counter].sum += period;
		places[i]->cells[counter].squares += period * period;
	}
	estimate->counters.at[counter].sampled += period;
	estimate->counters.at[counter].samples++;
}

static double summed_share(const struct estimate *estimate, size_t event)
{
	double share = 0;

	ARRAY_EACH(counter, estimate->counters)
		if (counter->event == event)
			share += counter->share;
	return share;
}

double estimate_share(const struct estimate *estimate, size_t event)
{
	return fmin(summed_share(estimate, event), 1);
}

static double time_share(const struct estimate *estimate, const struct estimate_place *place)
{
	return estimate->seconds > 0 ? place->seconds / estimate->seconds : 0;
}

/* What one counter counted at a place. Samples miss the last period and any that were lost, so they
 * only divide the exact total; without a single one, time has to. */
static struct estimate_value counted_at(const struct estimate *estimate,
					const struct estimate_place *place, size_t index)
{
	const struct estimate_counter *counter = &estimate->counters.at[index];

	if (counter->sampled <= 0) {
		double share = time_share(estimate, place);

		return (struct estimate_value){ counter->total * share,
						counter->total * counter->total * share };
	}
	if (!place->cells)
		return (struct estimate_value){ 0 };

	double scale = counter->total / counter->sampled;

	return (struct estimate_value){ place->cells[index].sum * scale,
					place->cells[index].squares * scale * scale };
}

/* The share of a function's work during which the counter ran. */
static double coverage(const struct estimate *estimate, const struct estimate_place *function,
		       const struct estimate_counter *counter)
{
	if (counter->below == NONE || counter->share <= 0)
		return counter->share;

	const struct estimate_counter *below = &estimate->counters.at[counter->below];
	double whole = 0;

	if (below->samples <= 0 || below->total <= 0)
		return counter->share;
	for (size_t i = 0; i < estimate->counters.n; i++)
		if (estimate->counters.at[i].event == below->event)
			whole += counted_at(estimate, function, i).count;
	whole /= summed_share(estimate, below->event);

	double prior = PRIOR_SAMPLES * below->total / below->samples;

	return (counted_at(estimate, function, counter->below).count + prior) /
	       (whole + prior / counter->share);
}

struct estimate_value estimate_at(const struct estimate *estimate, size_t site, size_t event)
{
	const struct estimate_place *place = &estimate->sites.at[site];
	struct estimate_value sum = { 0 };
	double covered = 0;

	if (place->owner == NONE)
		return sum;

	const struct estimate_place *function = &estimate->functions.at[place->owner];

	for (size_t i = 0; i < estimate->counters.n; i++) {
		const struct estimate_counter *counter = &estimate->counters.at[i];

		if (counter->event != event || counter->share <= 0)
			continue;

		struct estimate_value here = counted_at(estimate, place, i);
		double period = counter->total / fmax(counter->samples, 1);
		double own = counter->total > 0
				     ? counted_at(estimate, function, i).count / counter->total
				     : 0;

		sum.count += here.count;
		/* Poisson, less the part that the exact total settles; and no sample in a
		 * function does not mean no event, but fewer than a period's worth. */
		sum.variance += here.variance * fmax(1 - own * counter->share, 0);
		if (function->seconds > 0)
			sum.variance += period * period * place->seconds / function->seconds;
		covered += coverage(estimate, function, counter);
	}
	if (covered > 0)
		sum = (struct estimate_value){ sum.count / covered,
					       sum.variance / (covered * covered) };
	return sum;
}

void estimate_clear(struct estimate *estimate)
{
	ARRAY_EACH(site, estimate->sites)
		g_free(site->cells);
	ARRAY_EACH(function, estimate->functions)
		g_free(function->cells);
	ARRAY_FREE(estimate->sites);
	ARRAY_FREE(estimate->functions);
	ARRAY_FREE(estimate->counters);
}
