/* Smooths the load of many hosts; the averages of idle ones decay into subnormal numbers.
 * The fix sets tiny averages to zero.
 *
 * fault: denormals in smooth
 * build: gcc -O3 -march=native
 * twin-size: 6900000
 */
#include "../workload.h"

enum {
	HOSTS = 2048
};

static float average[HOSTS], load[HOSTS];

SEPARATE static void smooth(float keep)
{
	for (int host = 0; host < HOSTS; host++) {
		float next = average[host] * keep + load[host] * (1 - keep); /* guilty */

#ifdef FIXED
		next = next < 1e-20F ? 0 : next;
#endif
		average[host] = next;
	}
}

int main(int argc, char **argv)
{
	long ticks = size_argument(argc, argv, 11000000);
	uint64_t seed = 203;
	double total = 0;

	for (int host = 0; host < HOSTS; host++) {
		average[host] = (float)(1 + random_below(&seed, 8));
		load[host] = host % 8 ? 0 : average[host];
	}
	for (long tick = 0; tick < ticks; tick++)
		smooth(0.92F);
	for (int host = 0; host < HOSTS; host++)
		total += average[host];
	printf("%.2f\n", total);
	return 0;
}
