/* The filters of a reverb decay into denormal numbers in silence. The fix adds a tiny offset.
 *
 * fault: denormals in reverberate
 * build: gcc -O2
 * twin-size: 78000
 */
#include "../workload.h"

enum {
	FILTERS = 256,
	PERIOD = 128
};
#ifdef FIXED
static const float offset = 1e-18F;
#else
static const float offset = 0;
#endif

static float low[FILTERS], band[FILTERS], feedback[FILTERS];

SEPARATE static void reverberate(float input)
{
	for (int i = 0; i < FILTERS; i++) {
		low[i] = low[i] * feedback[i] + input; /* guilty */
		band[i] = band[i] * feedback[i] + low[i] * 0.6F;
	}
}

int main(int argc, char **argv)
{
	long periods = size_argument(argc, argv, 120000);
	double loudness = 0;

	for (int i = 0; i < FILTERS; i++)
		feedback[i] = 0.8F + (float)i / 2000;
	reverberate(1);
	for (long period = 0; period < periods; period++) {
		for (int sample = 0; sample < PERIOD; sample++)
			reverberate(offset);
		loudness += band[FILTERS - 1];
	}
	printf("%.6f\n", loudness);
	return 0;
}
