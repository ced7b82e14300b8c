/* Counts how many keys each shard of a cluster gets. The fix masks instead of dividing.
 *
 * fault: division in route_keys
 * build: gcc -O2
 * twin-size: 75000
 */
#include "../workload.h"

enum {
	KEYS = 8192,
	MAX_SHARDS = 1024
};

struct cluster {
	uint64_t shards; /* a power of two */
	uint64_t salt;
	uint32_t load[MAX_SHARDS];
};

static uint64_t keys[KEYS];

SEPARATE static void route_keys(struct cluster *cluster)
{
	for (size_t i = 0; i < KEYS; i++) {
		uint64_t hash = (keys[i] ^ cluster->salt) * 0x9e3779b97f4a7c15U;

		hash ^= hash >> 29;
#ifdef FIXED
		cluster->load[hash & (cluster->shards - 1)]++;
#else
		cluster->load[hash % cluster->shards]++; /* guilty */
#endif
	}
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 24000);
	static struct cluster cluster = { .shards = MAX_SHARDS };
	uint64_t seed = 7;
	uint32_t heaviest = 0;

	for (size_t i = 0; i < KEYS; i++)
		keys[i] = random_next(&seed);
	for (long batch = 0; batch < batches; batch++) {
		cluster.salt = random_next(&seed);
		route_keys(&cluster);
	}
	for (size_t shard = 0; shard < MAX_SHARDS; shard++)
		if (cluster.load[shard] > heaviest)
			heaviest = cluster.load[shard];
	printf("%u\n", heaviest);
	return 0;
}
