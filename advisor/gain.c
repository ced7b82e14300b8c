#include "advisor/gain.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* A benchmark tool's usual number of runs, whose own error the range must hold too. */
#define REPEAT_RUNS 10.0
/* No number of runs in one sitting shows how the state of the machine moves a gain: by a little of
 * the run, and by a part of the gain itself. */
#define DRIFT_OF_RUN 0.015
#define DRIFT_OF_GAIN 0.1
/* Two stretches of runs differ by up to this many spreads, if half of the unrest is slow drift. */
#define UNREST_REACH 2.0
/* Of the faster side's time; the estimate of it is rough. */
#define MOST_STORING 0.5

/* Yuen's method: the mean without the `cut` lowest and highest, which a busy machine makes wild. */
static struct gain trimmed(double *gains, size_t n, size_t cut)
{
	double kept = (double)(n - 2 * cut);

	gsl_sort(gains, 1, n);
	for (size_t i = 0; i < cut; i++) {
		gains[i] = gains[cut];
		gains[n - 1 - i] = gains[n - 1 - cut];
	}
	return (struct gain){ gsl_stats_mean(gains + cut, 1, n - 2 * cut),
			      sqrt(gsl_stats_tss(gains, 1, n) / (kept * (kept - 1))), kept - 1,
			      .rounds = n };
}

/* The analysis of variance of randomized blocks. With one reference a round it is the paired t. */
static struct gain paired(const struct round *rounds, size_t n)
{
	double gains[MOST_ROUNDS] = { 0 }, weights[MOST_ROUNDS] = { 0 };
	double squares = 0, weight = 0, freedom = (double)n - 1;

	for (size_t i = 0; i < n; i++) {
		size_t references = rounds[i].n_references;
		double logs[ROUND_MOST_REFERENCES] = { 0 };

		for (size_t k = 0; k < references; k++)
			logs[k] = log(rounds[i].references[k]);
		gains[i] = gsl_stats_mean(logs, 1, references) - log(rounds[i].candidate);
		weights[i] = (double)references / ((double)references + 1);
		weight += weights[i];
		squares += gsl_stats_tss(logs, 1, references);
		freedom += (double)references - 1;
	}

	/* A fifth at each end, but never so many that few are left. */
	size_t cut = n > 2 ? (n - 2) / 5 : 0;

	if (cut)
		return trimmed(gains, n, cut);

	double mean = gsl_stats_wmean(weights, 1, gains, 1, n);

	squares += gsl_stats_wtss_m(weights, 1, gains, 1, n, mean);
	return (struct gain){ mean, freedom ? sqrt(squares / freedom / weight) : 0, freedom,
			      .rounds = n };
}

struct gain gain_of(const struct round *rounds, size_t n)
{
	double logs[MOST_ROUNDS] = { 0 };

	if (!n)
		return (struct gain){ 0 };

	struct gain gain = paired(rounds, n);

	for (size_t i = 0; i < n; i++)
		logs[i] = log(rounds[i].references[0]);
	gain.unrest = n > 1 ? gsl_stats_sd(logs, 1, n) : 0;
	return gain;
}

/* Both the fastest runs and the better half of the rounds must show it. */
double gain_undisturbed(const struct round *rounds, size_t n)
{
	double gains[MOST_ROUNDS] = { 0 }, reference = INFINITY, candidate = INFINITY;

	for (size_t i = 0; i < n; i++) {
		double fastest = gsl_stats_min(rounds[i].references, 1, rounds[i].n_references);

		gains[i] = log(fastest / rounds[i].candidate);
		reference = fmin(reference, fastest);
		candidate = fmin(candidate, rounds[i].candidate);
	}
	return fmin(log(reference / candidate), gsl_stats_select(gains, 1, n, n / 2));
}

double gain_quantile(const struct gain *gain, double probability)
{
	if (!gain->freedom)
		return probability < 0.5 ? -INFINITY : INFINITY;
	return gain->mean + gain->error * gsl_cdf_tdist_Pinv(probability, gain->freedom);
}

struct speedup gain_speedup_in_turns(const struct gain *gain)
{
	if (gain->rounds < 2)
		return (struct speedup){ NAN, NAN, NAN };

	double own = gain_quantile(gain, 0.975) - gain->mean;
	double reach = hypot(own * sqrt(1 + (double)gain->rounds / REPEAT_RUNS),
			     DRIFT_OF_RUN + DRIFT_OF_GAIN * fabs(gain->mean));

	return (struct speedup){ exp(gain->mean - reach), exp(gain->mean),
				 exp(gain->mean + reach) };
}

static double without_storing(double speedup, double storing)
{
	double shared = fmin(storing, MOST_STORING * fmin(1, 1 / speedup));

	return (1 - shared) / (1 / speedup - shared);
}

struct speedup gain_speedup(const struct gain *gain)
{
	struct speedup narrow = gain_speedup_in_turns(gain), wide = narrow;
	double widening =
		exp(hypot(log(narrow.high / narrow.expected), UNREST_REACH * gain->unrest));

	wide.low = narrow.expected / widening;
	wide.high = narrow.expected * widening;
	wide.low = fmin(wide.low, without_storing(wide.low, gain->storing));
	wide.high = fmax(wide.high, without_storing(wide.high, gain->storing));
	/* Such a tool's error is no reason to doubt which side is the faster. */
	if (narrow.low > 1)
		wide.low = fmax(wide.low, sqrt(narrow.low));
	if (narrow.high < 1)
		wide.high = fmin(wide.high, sqrt(narrow.high));
	return wide;
}
