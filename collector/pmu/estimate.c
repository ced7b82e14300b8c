#include "collector/pmu/estimate.h"

#include <math.h>

/* With fewer of the denominator's samples than about this, the share of time is the better guide.
 */
#define PRIOR_SAMPLES 1.0
/* The usual length of a group's turn: the kernel's tick. */
#define TURN_SECONDS 0.004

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
	double share = time_share(estimate, place);

	if (counter->sampled <= 0)
		return (struct estimate_value){ counter->total * share,
						counter->total * counter->total * share };

	/* One more sample, spread by time, keeps slow code from having none of a denominator. */
	double extra = counter->divides ? counter->sampled / counter->samples : 0;
	double scale = counter->total / (counter->sampled + extra);
	struct estimate_cell cell =
		place->cells ? place->cells[index] : (struct estimate_cell){ 0 };

	return (struct estimate_value){ (cell.sum + extra * share) * scale,
					(cell.squares + extra * extra * share) * scale * scale };
}

/* The share of a function's work during which a counter ran, and how many observations say so. */
struct coverage {
	double share, observations;
};

static struct coverage coverage_of(const struct estimate *estimate,
				   const struct estimate_place *function,
				   const struct estimate_counter *counter)
{
	const struct estimate_counter *below =
		counter->below == NONE ? NULL : &estimate->counters.at[counter->below];
	double whole = 0;

	if (!below || below->samples <= 0 || below->total <= 0)
		return (struct coverage){ counter->share,
					  function->seconds * counter->share / TURN_SECONDS };
	for (size_t i = 0; i < estimate->counters.n; i++)
		if (estimate->counters.at[i].event == below->event)
			whole += counted_at(estimate, function, i).count;
	whole /= summed_share(estimate, below->event);

	double period = below->total / below->samples, prior = PRIOR_SAMPLES * period;
	double seen = counted_at(estimate, function, counter->below).count;

	return (struct coverage){ (seen + prior) / (whole + prior / counter->share),
				  seen / period };
}

/* One counter's part of a site's count, before it is scaled up. */
static struct estimate_value part_at(const struct estimate *estimate,
				     const struct estimate_place *site, size_t index,
				     struct coverage coverage)
{
	const struct estimate_counter *counter = &estimate->counters.at[index];
	const struct estimate_place *function = &estimate->functions.at[site->owner];
	struct estimate_value part = counted_at(estimate, site, index);
	double in_function = counted_at(estimate, function, index).count;
	double period = counter->total / fmax(counter->samples, 1);

	/* Where the samples fell: Poisson, less the part that the exact total settles. */
	if (counter->total > 0)
		part.variance *= fmax(1 - in_function / counter->total, 0);
	/* No sample in a function does not mean no event, but fewer than a period's worth. */
	if (function->seconds > 0)
		part.variance += period * period * site->seconds / function->seconds;
	/* The time for which the counter did not run. */
	part.variance +=
		part.count * in_function * (1 - counter->share) / (coverage.observations + 1);
	return part;
}

struct estimate_value estimate_at(const struct estimate *estimate, size_t site, size_t event)
{
	const struct estimate_place *place = &estimate->sites.at[site];
	struct estimate_value sum = { 0 };
	double covered = 0;

	for (size_t i = 0; i < estimate->counters.n && place->owner != NONE; i++) {
		const struct estimate_counter *counter = &estimate->counters.at[i];

		if (counter->event != event || counter->share <= 0)
			continue;

		struct coverage coverage =
			coverage_of(estimate, &estimate->functions.at[place->owner], counter);
		struct estimate_value part = part_at(estimate, place, i, coverage);

		sum.count += part.count;
		sum.variance += part.variance;
		covered += coverage.share;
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
