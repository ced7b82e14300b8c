/* Applies a queue of training steps to a large model, one whole pass for each step.
 * The fix applies all steps to one block while it is in the cache.
 *
 * fault: memory-bandwidth in descend
 * build: clang -O3 -march=native
 * twin-size: 600
 */
#include "../workload.h"

enum {
	WEIGHTS = 12 << 20,
#ifdef FIXED
	BLOCK = 2048
#else
	BLOCK = WEIGHTS
#endif
};

static _Alignas(64) float weights[WEIGHTS], targets[WEIGHTS];

SEPARATE static void descend(float *restrict weight, const float *restrict target, float rate)
{
	for (long i = 0; i < BLOCK; i++)
		weight[i] += rate * (target[i] - weight[i]); /* guilty */
}

int main(int argc, char **argv)
{
	long steps = size_argument(argc, argv, 170);
	double total = 0;

	for (int i = 0; i < WEIGHTS; i++) {
		weights[i] = 1;
		targets[i] = (float)(2 + (i & 1023));
	}
	for (long start = 0; start < WEIGHTS; start += BLOCK)
		for (long step = 0; step < steps; step++)
			descend(weights + start, targets + start, 0.001F * (float)(1 + step % 8));
	for (long i = 0; i < WEIGHTS; i += 100003)
		total += weights[i];
	printf("%.1f\n", total);
	return 0;
}
