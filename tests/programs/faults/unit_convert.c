/* Converts meter readings to one unit through a converter chosen by each reading's tag.
 * The fix keeps a scale and an offset for each unit.
 *
 * fault: indirect-branch in total_reading or from_*
 * build: clang -O2
 * twin-size: 4900
 */
#include "../workload.h"

enum {
	READINGS = 120000,
	UNITS = 5
};

struct reading {
	int16_t value;
	uint16_t unit;
};

static struct reading readings[READINGS];

#ifdef FIXED
static const int scale[UNITS] = { 1, 10, 3, 5, 12 }, offset[UNITS] = { 0, 0, 7, -160, 273 };
#else
static int from_base(int value)
{
	return value;
}
static int from_tens(int value)
{
	return value * 10;
}
static int from_yards(int value)
{
	return value * 3 + 7;
}
static int from_dial(int value)
{
	return value * 5 - 160;
}
static int from_dozens(int value)
{
	return value * 12 + 273;
}

static int (*const convert[UNITS])(int) = { from_base, from_tens, from_yards, from_dial,
					    from_dozens };
#endif

SEPARATE static long total_reading(const struct reading *list, int count)
{
	long total = 0;

	for (int i = 0; i < count; i++) {
#ifdef FIXED
		total += list[i].value * scale[list[i].unit] + offset[list[i].unit];
#else
		total += convert[list[i].unit](list[i].value); /* guilty */
#endif
	}
	return total;
}

int main(int argc, char **argv)
{
	long reports = size_argument(argc, argv, 580), total = 0;
	uint64_t seed = 11;

	for (int i = 0; i < READINGS; i++) {
		readings[i].value = (int16_t)random_below(&seed, 2000);
		readings[i].unit = random_below(&seed, UNITS);
	}
	for (long report = 0; report < reports; report++) {
		readings[report % READINGS].value ^= 1;
		total += total_reading(readings, READINGS);
	}
	printf("%ld\n", total);
	return 0;
}
