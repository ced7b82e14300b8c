#include "trainer/counter_noise.h"

#include <gsl/gsl_randist.h>
#include <math.h>

/* Counts that are no higher than usual tell one kernel from another, and a net would learn each
 * one's cost by heart from them. So most are those of another row. */
#define SWAPPED 0.8
#define USUAL_SLACK 1.2F
/* Samples divide a count among a program's functions, with up to this relative error. */
#define MOST_SAMPLING_ERROR 0.25

static bool is_usual(const struct net_input *input, float value)
{
	return value <= input->healthy_high * USUAL_SLACK;
}

/* A difference is as noisy as its two counts are large, so they must stay together. */
static void mark_paired(const struct dataset *dataset, bool *paired)
{
	const struct net_input *inputs = dataset->inputs.at;

	for (size_t i = 0; i < dataset->inputs.n; i++)
		for (size_t k = 0; inputs[i].partner_weight && k < dataset->inputs.n; k++)
			paired[k] |= k == i || inputs[k].event == inputs[i].partner;
}

void counter_noise_add(const struct dataset *dataset, gsl_rng *random, float *inputs)
{
	const float *stranger = dataset_row(dataset, gsl_rng_uniform_int(random, dataset->rows.n));
	double error = gsl_ran_flat(random, 0, MOST_SAMPLING_ERROR);
	bool *paired = g_new0(bool, dataset->inputs.n + 1);

	mark_paired(dataset, paired);
	for (size_t i = 0; i < dataset->inputs.n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];
		float value = net_input_unscale(input, inputs[i]);
		float other = net_input_unscale(input, stranger[i]);

		if (!paired[i] && is_usual(input, value) && is_usual(input, other) &&
		    gsl_ran_bernoulli(random, SWAPPED))
			value = other;
		inputs[i] = net_input_scale(
			input, value * expf((float)gsl_ran_gaussian_ziggurat(random, error)));
	}
	g_free(paired);
}
