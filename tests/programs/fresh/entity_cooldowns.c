/* Counts down one timer in each of a game's large entities. The fix keeps the timers in an array
 * of their own.
 *
 * fault: sparse-line-use in tick_cooldowns
 * build: clang -O2
 * twin-size: 6600
 */
#include "../workload.h"

enum {
	ENTITIES = 500000
};

static struct entity {
	int cooldown;
#ifndef FIXED
	float transform[16];
	char name[28];
#endif
} entities[ENTITIES];

SEPARATE static uint32_t tick_cooldowns(void)
{
	uint32_t ready = 0;

	for (int i = 0; i < ENTITIES; i++) {
		entities[i].cooldown = (entities[i].cooldown - 1) & 63; /* guilty */
		ready += !entities[i].cooldown;
	}
	return ready;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 270);
	uint64_t seed = 795, total = 0;

	for (int i = 0; i < ENTITIES; i++)
		entities[i].cooldown = random_below(&seed, 64);
	for (long pass = 0; pass < passes; pass++)
		total += tick_cooldowns();
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
