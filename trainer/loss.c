#include "trainer/loss.h"

#include <math.h>

#define SHARE_WEIGHT 2.0F
#define CENTRE_WEIGHT 0.7F
#define WIDTH_WEIGHT 0.15F
#define LARGEST_SHARE 0.99F
#define STRAY 4.0F /* a label this far off may be the machine's noise, and pulls no harder */

/* Cross-entropy. What no fault was measured to cost belongs to the remainder, or to the pathologies
 * in doubt, in the proportions that the net itself sees. */
static void share_gradient(float *outputs, const struct target *targets, size_t heads)
{
	float largest = outputs[0], measured = 0;

	for (size_t h = 0; h < heads; h++) {
		largest = fmaxf(largest, outputs[head_output(h, OUTPUT_SHARE)]);
		measured += targets[h].share;
	}

	/* The floor keeps the numbers normal. */
	float remainder = expf(fmaxf(outputs[0] - largest, -30)), sum = remainder, open = remainder;

	for (size_t h = 0; h < heads; h++) {
		float *own = &outputs[head_output(h, OUTPUT_SHARE)];

		sum += *own = expf(fmaxf(*own - largest, -30));
		open += *own * targets[h].doubt;
	}

	float rest = fmaxf(1 - measured, 0) / open, scale = 1 / fmaxf(measured, 1);

	outputs[0] = SHARE_WEIGHT * (remainder / sum - remainder * rest);
	for (size_t h = 0; h < heads; h++) {
		float *own = &outputs[head_output(h, OUTPUT_SHARE)];

		*own = SHARE_WEIGHT *
		       (*own / sum - scale * targets[h].share - *own * targets[h].doubt * rest);
	}
}

/* A fault that is there goes unlabelled as often as its target's doubt says. */
static void presence_gradient(float *outputs, struct target target)
{
	float odds = expf(CLAMP(outputs[OUTPUT_PRESENCE], -30, 30));
	float posterior = target.doubt * odds / (1 + target.doubt * odds);

	outputs[OUTPUT_PRESENCE] =
		odds / (1 + odds) - (target.share >= NET_LEAST_SHARE ? 1 : posterior);
}

/* The centre's gradient is not divided by the scale, or the easy examples would take over. */
static void size_gradient(float *outputs, struct target target)
{
	if (target.share < NET_LEAST_SHARE) {
		outputs[OUTPUT_CENTRE] = outputs[OUTPUT_WIDTH] = 0;
		return;
	}

	float share = fminf(target.share, LARGEST_SHARE);
	float error = (logf(share / (1 - share)) - outputs[OUTPUT_CENTRE]) /
		      expf(CLAMP(outputs[OUTPUT_WIDTH], -4, 4));
	float pull = tanhf(error / 2);

	outputs[OUTPUT_CENTRE] = -CENTRE_WEIGHT * pull;
	outputs[OUTPUT_WIDTH] = WIDTH_WEIGHT * (1 - fminf(error * pull, STRAY));
}

void loss_gradient(float *outputs, const struct target *targets, size_t heads)
{
	share_gradient(outputs, targets, heads);
	for (size_t h = 0; h < heads; h++) {
		presence_gradient(outputs + head_output(h, 0), targets[h]);
		size_gradient(outputs + head_output(h, 0), targets[h]);
	}
}
