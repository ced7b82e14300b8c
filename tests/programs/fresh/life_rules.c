/* Applies the rules of a cellular automaton to noisy cells with a ladder of ifs. The fix looks the
 * outcome up.
 *
 * fault: branch-mispredict in apply_rules
 * build: gcc -O2
 * twin-size: 2500
 */
#include "../workload.h"

enum {
	CELLS = 200000
};

static uint8_t neighbours[CELLS], age[CELLS];

SEPARATE static uint32_t apply_rules(void)
{
	uint32_t births = 0;

	for (int i = 0; i < CELLS; i++) {
#ifdef FIXED
		static const uint8_t keep[5] = { 0, 0, 255, 255, 0 }, grow[5] = { 0, 0, 0, 1, 0 };
		age[i] = (age[i] & keep[neighbours[i]]) + grow[neighbours[i]];
		births += grow[neighbours[i]];
#else
		if (neighbours[i] < 2 || neighbours[i] > 3) { /* guilty */
			age[i] = 0;
		} else if (neighbours[i] == 3) { /* guilty */
			age[i]++;
			births++;
		}
#endif
	}
	return births;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 640);
	uint64_t seed = 226, total = 0;

	for (int i = 0; i < CELLS; i++)
		neighbours[i] = random_below(&seed, 5);
	for (long pass = 0; pass < passes; pass++) {
		total += apply_rules();
		total += age[pass % CELLS];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
