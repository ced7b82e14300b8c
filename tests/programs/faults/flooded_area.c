/* Counts the cells of a terrain under a water level, through the accessors of an opaque type.
 * The fix lets the compiler inline them.
 *
 * fault: call-overhead in flooded_cells or terrain_*
 * build: clang -O2
 * twin-size: 31000
 */
#include "../workload.h"

#ifdef FIXED
#define ACCESSOR static inline
#else
#define ACCESSOR SEPARATE
#endif

struct terrain {
	long columns, rows;
	int16_t *heights;
};

ACCESSOR int16_t terrain_height(const struct terrain *terrain, long column, long row)
{
	return terrain->heights[row * terrain->columns + column]; /* guilty */
}

SEPARATE static int flooded_cells(const struct terrain *terrain, int16_t level)
{
	int cells = 0;

	for (long row = 0; row < terrain->rows; row++)
		for (long column = 0; column < terrain->columns; column++)
			cells += terrain_height(terrain, column, row) < level; /* guilty */
	return cells;
}

int main(int argc, char **argv)
{
	long tides = size_argument(argc, argv, 3800), total = 0;
	struct terrain coast = { 480, 300, calloc(480L * 300, sizeof(int16_t)) };
	uint64_t seed = 103;

	require(coast.heights != NULL, "calloc");
	for (long i = 0; i < coast.columns * coast.rows; i++)
		coast.heights[i] = (int16_t)random_below(&seed, 900);
	for (long tide = 0; tide < tides; tide++)
		total += flooded_cells(&coast, (int16_t)(tide % 700));
	printf("%ld\n", total);
	free(coast.heights);
	return 0;
}
