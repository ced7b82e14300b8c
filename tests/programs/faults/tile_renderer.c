/* The sky in the upper half of a picture is cheap, so a static schedule leaves one thread idle.
 * The fix is a dynamic schedule.
 *
 * fault: thread-imbalance in render or shade_row
 * build: gcc -O2 -fopenmp
 * twin-size: 160
 */
#include "../workload.h"

enum {
	ROWS = 128,
	HORIZON = ROWS / 2,
	SKY_RAYS = 100,
	GROUND_RAYS = 12000
};

static uint32_t picture[ROWS];

SEPARATE static uint32_t shade_row(int row, uint32_t time)
{
	return digest(time * ROWS + row, row < HORIZON ? SKY_RAYS : GROUND_RAYS); /* guilty */
}

SEPARATE static void render(uint32_t time)
{
#ifdef FIXED
#pragma omp parallel for num_threads(2) schedule(dynamic)
#else
#pragma omp parallel for num_threads(2) schedule(static) /* guilty */
#endif
	for (int row = 0; row < ROWS; row++)
		picture[row] = shade_row(row, time);
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 140);
	uint64_t total = 0;

	for (long frame = 0; frame < frames; frame++) {
		render(frame);
		for (int row = 0; row < ROWS; row++)
			total += picture[row];
	}
	printf("%lu\n", total);
	return 0;
}
