#include "collector/pmu/periods.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define ANY_RATE 4e9
#define LEAST_QUANTILE 0.02
/* An event that wakes to its highest rate takes this many times its share of samples, for a tick.
 */
#define WORST_BURST 12.0
#define FIRST_BURST 3.0
/* Some drivers refuse less than 128, and all stop at 31 bits. */
#define LEAST_PERIOD 257.0
#define MOST_PERIOD 2e9

/* A sample costs the program up to 10 microseconds, in a VM. Accuracy comes first in a short run.
 */
static const struct {
	double until, samples;
} budgets[] = { { 0.75, 4000 }, { 2, 1200 }, { INFINITY, 250 } };

void periods_learn(struct event_table *counters, const struct sweep *sweep)
{
	double *rates = g_new(double, sweep->rows.n + 1);

	ARRAY_EACH(counter, *counters) {
		size_t e = event_table_find(&sweep->events, counter->name), n = 0;

		ARRAY_EACH(row, sweep->rows)
			if (e != NONE && row->method == METHOD_COUNTED && row->running > 0 &&
			    isfinite(row->counts[e]))
				rates[n++] = row->counts[e] / row->running;
		if (!n)
			continue;
		counter->most_rate = gsl_stats_max(rates, 1, n);
		counter->least_rate =
			gsl_stats_select(rates, 1, n, (size_t)(LEAST_QUANTILE * (double)n));
	}
	g_free(rates);
}

double periods_most_rate(const struct event *event)
{
	return event->most_rate > 0 ? event->most_rate : ANY_RATE;
}

double periods_budget(double counted_seconds)
{
	size_t step = 0;

	while (counted_seconds > budgets[step].until)
		step++;
	return budgets[step].samples;
}

uint64_t period_for(const struct event *event, double rate, double samples)
{
	double most = periods_most_rate(event);
	double period =
		(isnan(rate) ? most / FIRST_BURST : fmax(rate, most / WORST_BURST)) / samples;

	/* Odd, so that it does not fall in step with a loop. */
	return (uint64_t)CLAMP(period, LEAST_PERIOD, MOST_PERIOD) | 1;
}
