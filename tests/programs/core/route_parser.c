/* Splits fixed-width routes into hops, each a heap node. The fix keeps the hops on the stack.
 *
 * fault: malloc-churn in route_length
 * build: gcc -O2
 * twin-size: 9900
 */
#include "../workload.h"

enum {
	ROUTES = 1000,
	HOPS = 24
};

struct hop {
	int east, north;
};

static uint8_t routes[ROUTES][HOPS][2];

SEPARATE static long route_length(int route, int scale)
{
	struct hop *hops[HOPS];
	long length = 0;
#ifdef FIXED
	struct hop storage[HOPS];
#endif

	for (int i = 0; i < HOPS; i++) {
#ifdef FIXED
		hops[i] = &storage[i];
#else
		hops[i] = malloc(sizeof(struct hop)); /* guilty */
		require(hops[i] != NULL, "malloc");
#endif
		hops[i]->east = routes[route][i][0] * scale;
		hops[i]->north = routes[route][i][1] * scale;
	}
	for (int i = 1; i < HOPS; i++)
		length += abs(hops[i]->east - hops[i - 1]->east) +
			  abs(hops[i]->north - hops[i - 1]->north);
#ifndef FIXED
	for (int i = 0; i < HOPS; i++)
		free(hops[i]); /* guilty */
#endif
	return length;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 2600), total = 0;

	random_text((char *)routes, sizeof(routes), 12);
	for (long pass = 0; pass < passes; pass++)
		for (int route = 0; route < ROUTES; route++)
			total += route_length(route, 1 + (int)(pass % 9));
	printf("%ld\n", total);
	return 0;
}
