/* Finds the shortest routes between all depots, built without optimisation.
 * The fix is an optimised build.
 *
 * fault: unoptimized-build in relax_routes
 * build: clang -O0
 * twin-flags: -O3 -march=native
 * twin-size: 40000
 */
#include "../workload.h"

enum {
	DEPOTS = 64
};

static int roads[DEPOTS][DEPOTS], distance[DEPOTS][DEPOTS];

SEPARATE static void relax_routes(int via)
{
	int onward[DEPOTS];

	memcpy(onward, distance[via], sizeof(onward));
	for (int from = 0; from < DEPOTS; from++) {
		int first_leg = distance[from][via];

		for (int to = 0; to < DEPOTS; to++) {
			int detour = first_leg + onward[to]; /* guilty */
			int direct = distance[from][to];

			distance[from][to] = detour < direct ? detour : direct; /* guilty */
		}
	}
}

int main(int argc, char **argv)
{
	long plans = size_argument(argc, argv, 1200), total = 0;
	uint64_t seed = 207;

	for (int from = 0; from < DEPOTS; from++)
		for (int to = 0; to < DEPOTS; to++)
			roads[from][to] = 10 * abs(from - to) + (int)random_below(&seed, 9);
	for (long plan = 0; plan < plans; plan++) {
		memcpy(distance, roads, sizeof(distance));
		distance[0][plan % DEPOTS] /= 2;
		for (int via = 0; via < DEPOTS; via++)
			relax_routes(via);
		total += distance[0][DEPOTS - 1];
	}
	printf("%ld\n", total);
	return 0;
}
