/* Hashes long mangled names one byte after another.
 * The fix keeps 32 independent hashes and combines them at the end.
 *
 * fault: dependency-chain in name_hash
 * build: clang -O2
 * twin-size: 2000000
 */
#include "../workload.h"

enum {
	POOL = 16384,
	LENGTH = 1024
};

static char pool[POOL + LENGTH];

SEPARATE static uint32_t name_hash(const unsigned char *name, size_t length)
{
	const uint32_t base = 1000003;
	uint32_t hash = 0;
	size_t i = 0;

#ifdef FIXED
	uint32_t lane[32] = { 0 }, leap = 1;

	for (int k = 0; k < 32; k++)
		leap *= base;
	for (; i + 32 <= length; i += 32)
		for (int k = 0; k < 32; k++)
			lane[k] = lane[k] * leap + name[i + k];
	for (int k = 0; k < 32; k++)
		hash = hash * base + lane[k];
#endif
	for (; i < length; i++)
		hash = hash * base + name[i]; /* guilty */
	return hash;
}

int main(int argc, char **argv)
{
	long names = size_argument(argc, argv, 600000);
	uint64_t total = 0;

	random_text(pool, sizeof(pool), 201);
	for (long n = 0; n < names; n++)
		total += name_hash((unsigned char *)pool + n * 37 % POOL, LENGTH - n % 8 * 32);
	printf("%lu\n", (unsigned long)total);
	return 0;
}
