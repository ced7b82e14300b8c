/* A synthesiser calls sin for each sample of a fixed wave, and shifts its whole delay line for
 * each. The fixes are a table and a ring.
 *
 * fault: math-library in oscillate
 * fault: redundant-copy in delay
 * build: gcc -O2
 * twin-size: 88000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <math.h>

enum {
	PERIOD = 512,
	DELAY = 512
};

static int wave[PERIOD], line[DELAY];

SEPARATE static int oscillate(uint32_t phase)
{
#ifdef FIXED
	return wave[phase % PERIOD];
#else
	return (int)(9000 * sin(phase % PERIOD * (2 * M_PI / PERIOD))); /* guilty */
#endif
}

SEPARATE static int delay(int sample)
{
#ifdef FIXED
	static uint32_t oldest;
	int out = line[oldest];
	line[oldest] = sample;
	oldest = (oldest + 1) % DELAY;
#else
	int out = line[0];
	memmove(line, line + 1, sizeof line - sizeof *line); /* guilty */
	line[DELAY - 1] = sample;
#endif
	return out;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 12000);
	uint64_t total = 0;

	for (int i = 0; i < PERIOD; i++)
		wave[i] = (int)(9000 * sin(i * (2 * M_PI / PERIOD)));
	for (long pass = 0; pass < passes; pass++)
		for (int i = 0; i < 1000; i++)
			total += abs(delay(oscillate(i * 37) + oscillate(i * 55 + pass)));
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
