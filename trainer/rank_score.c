#include "trainer/rank_score.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "trainer/dataset.h"

#define CONFIDENCE 0.95
#define NEARLY_ONE 0.9999 /* keeps Fisher's z finite */

/* Sums, from which a family can be taken away again in constant time. */
struct moments {
	double n, faulty, sum, squares, faulty_sum;
};

static inline void add_point(struct moments *moments, float position, uint8_t label, double weight)
{
	if (label == LABEL_UNKNOWN || isnan(position))
		return;
	moments->n += weight;
	moments->sum += weight * position;
	moments->squares += weight * position * position;
	if (label == LABEL_PRESENT) {
		moments->faulty += weight;
		moments->faulty_sum += weight * position;
	}
}

static inline double correlation(const struct moments *m)
{
	double spread = (m->n * m->squares - m->sum * m->sum) * m->faulty * (m->n - m->faulty);

	return spread > 1e-6 ? (m->n * m->faulty_sum - m->sum * m->faulty) / sqrt(spread) : 0;
}

/* The jackknife: how much the correlation moves as each family in turn is left out. */
static double standard_error(const struct points *points, const float *values,
			     const uint8_t *labels, struct levels levels, const struct moments *all)
{
	double whole = correlation(all), squares = 0;

	for (size_t p = 0; p < points->n;) {
		struct moments rest = *all;

		for (size_t family = points->at[p].family;
		     p < points->n && points->at[p].family == family; p++)
			add_point(&rest, level_position(levels, values[p]), labels[p], -1);

		double shift = correlation(&rest) - whole;

		squares += shift * shift;
	}
	return sqrt(squares);
}

/* The few families with the fault carry nearly all of the error, so they set the freedom. */
static double t_quantile(unsigned faulty)
{
	static _Thread_local unsigned last_faulty;
	static _Thread_local double last;

	if (faulty != last_faulty)
		last = gsl_cdf_tdist_Pinv((1 + CONFIDENCE) / 2, faulty - 1);
	last_faulty = faulty;
	return last;
}

struct score score_values(const struct points *points, const float *values, const uint8_t *labels,
			  struct levels levels)
{
	struct moments all = { 0 };

	for (size_t p = 0; p < points->n; p++)
		add_point(&all, level_position(levels, values[p]), labels[p], 1);

	double r = fmin(fmax(correlation(&all), 0), 1);
	struct score score = { (float)r, NAN, NAN, (unsigned)all.faulty };

	if (score.faulty < 2)
		return score;

	/* On the scale of Fisher's z. The jackknife sees no error in a perfect score, so his
	 * formula, with a family as one observation, is the floor. */
	double bounded = fmin(r, NEARLY_ONE), z = atanh(bounded);
	double jackknife = t_quantile(score.faulty) *
			   standard_error(points, values, labels, levels, &all) /
			   (1 - bounded * bounded);
	double fisher =
		gsl_cdf_ugaussian_Pinv((1 + CONFIDENCE) / 2) / sqrt(fmax(all.n / 2 - 3, 0.1));

	score.low = (float)fmax(tanh(z - fmax(jackknife, fisher)), 0);
	score.high = (float)fmax(tanh(z + fmax(jackknife, fisher)), r);
	return score;
}

/* Each faulty family's rank among the points without the fault is one p-value, whatever the
 * values' distribution. Fisher's method joins them. */
double score_p_value(const struct points *points, const float *values, const uint8_t *labels,
		     struct levels levels)
{
	float *others = g_new(float, points->n + 1);
	float sign = levels.present < levels.absent ? -1 : 1;
	size_t n = 0, faulty = 0;
	double surprise = 0;

	for (size_t p = 0; p < points->n; p++) {
		others[n] = sign * values[p];
		n += labels[p] == LABEL_ABSENT && !isnan(values[p]);
	}
	for (size_t p = 0; p < points->n; p++) {
		if (labels[p] != LABEL_PRESENT || isnan(values[p]))
			continue;

		float value = sign * values[p];
		unsigned beyond = 1;

		for (size_t i = 0; i < n; i++)
			beyond += others[i] >= value;
		surprise -= 2 * log(beyond / ((double)n + 1));
		faulty++;
	}
	g_free(others);
	return faulty ? fmin(2 * gsl_cdf_chisq_Q(surprise, 2 * (double)faulty), 1) : 1;
}
