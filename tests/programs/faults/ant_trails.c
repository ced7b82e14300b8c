/* Evaporates the scent on an ant colony's paths; unused ones fade into denormals.
 * The fix keeps a floor under the scent.
 *
 * fault: denormals in evaporate
 * build: gcc -O3 -march=native
 * twin-size: 3600000
 */
#include "../workload.h"

enum {
	PATHS = 4096,
	FAVOURITES = 64
};

static float scent[PATHS];

SEPARATE static void evaporate(float kept)
{
	for (int path = 0; path < PATHS; path++) {
		float left = scent[path] * kept; /* guilty */
#ifdef FIXED
		left = left > 1e-12F ? left : 1e-12F;
#endif
		scent[path] = left;
	}
}

int main(int argc, char **argv)
{
	long tours = size_argument(argc, argv, 6000000);
	uint64_t seed = 403;
	double total = 0;

	for (int path = 0; path < PATHS; path++)
		scent[path] = 1;
	for (long tour = 0; tour < tours; tour++) {
		scent[random_below(&seed, FAVOURITES) * (PATHS / FAVOURITES)] += 1;
		evaporate(0.95F);
	}
	for (int path = 0; path < PATHS; path++)
		total += scent[path];
	printf("%.3f\n", total);
	return 0;
}
