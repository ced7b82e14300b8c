#include "trainer/companion.h"

#include <math.h>

/* How far above the healthy range an input is a sign of the companion, and a sure one. */
#define SIGN 0.3F
#define SURE_SIGN 1.0F
#define SLACK 1.2F /* the least of several noisy ratios is too small */

static float excess_of(const struct net_input *input, float scaled)
{
	return net_input_unscale(input, scaled) - input->healthy;
}

static float above_healthy(const struct net_input *input, float scaled)
{
	return scaled - net_input_scale(input, input->healthy_high);
}

/* How many times the companion's excess fits into the row's; 0 if it has no sure sign. */
static float times_held(const struct dataset *dataset, const float *inputs, const float *signs,
			size_t own_event)
{
	float times = INFINITY;

	for (size_t i = 0; i < dataset->inputs.n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];
		float height = above_healthy(input, signs[i]);

		if (height <= SIGN)
			continue;

		float ratio = fmaxf(excess_of(input, inputs[i]), 0) / excess_of(input, signs[i]);

		if (input->event == own_event)
			times = fminf(times, ratio / 2);
		else if (height > SURE_SIGN)
			times = fminf(times, ratio * SLACK);
	}
	return isfinite(times) ? times : 0;
}

void companion_remove(const struct dataset *dataset, float *inputs, size_t companion,
		      const char *own_event, float part)
{
	const float *signs = dataset_row(dataset, companion);
	float times = part * times_held(dataset, inputs, signs,
					event_table_find(&dataset->sweep->events, own_event));

	for (size_t i = 0; i < dataset->inputs.n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];

		if (above_healthy(input, signs[i]) <= SIGN)
			continue;

		float excess = excess_of(input, inputs[i]);
		float left = fmaxf(excess - times * excess_of(input, signs[i]), fminf(excess, 0));

		inputs[i] = net_input_scale(input, input->healthy + left);
	}
}
