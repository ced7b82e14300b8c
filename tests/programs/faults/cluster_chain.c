/* Measures a fragmented file by following its chain through an allocation table.
 * The fix keeps the file's clusters in an array.
 *
 * fault: pointer-chase in file_bytes
 * build: clang -O2
 * twin-size: 6300
 */
#include "../workload.h"

enum {
	CLUSTERS = 400000,
	END = CLUSTERS
};

struct cluster {
	uint32_t next, used;
};

static struct cluster table[CLUSTERS];
static uint32_t placement[CLUSTERS];

SEPARATE static uint64_t file_bytes(const struct cluster *clusters, uint32_t first)
{
	uint64_t bytes = 0;

#ifdef FIXED
	for (uint32_t at = first; at < END; at++)
		bytes += clusters[at].used;
#else
	for (uint32_t at = first; at != END; at = clusters[at].next) /* guilty */
		bytes += clusters[at].used;			     /* guilty */
#endif
	return bytes;
}

int main(int argc, char **argv)
{
	long checks = size_argument(argc, argv, 110);
	uint64_t seed = 4, total = 0;

#ifdef FIXED
	for (uint32_t i = 0; i < CLUSTERS; i++)
		placement[i] = i;
#else
	random_order(placement, CLUSTERS, 21);
#endif
	for (uint32_t i = 0; i < CLUSTERS; i++) {
		table[placement[i]].next = i + 1 < CLUSTERS ? placement[i + 1] : END;
		table[placement[i]].used = random_below(&seed, 4096);
	}
	for (long check = 0; check < checks; check++) {
		table[placement[check % CLUSTERS]].used++;
		total += file_bytes(table, placement[0]);
	}
	printf("%lu\n", total);
	return 0;
}
