/* Fingerprints file chunks with a polynomial hash. The fix takes eight words per dependent step.
 *
 * fault: dependency-chain in fingerprint
 * build: gcc -O3 -march=native
 * twin-size: 160000
 */
#include "../workload.h"

enum {
	CHUNK_WORDS = 2048,
	CHUNKS = 16
};

static const uint64_t base = 0x100000001b3U;
static uint32_t file[CHUNKS][CHUNK_WORDS];

SEPARATE static uint64_t fingerprint(const uint32_t *words, uint64_t key)
{
	uint64_t hash = key;

#ifdef FIXED
	enum {
		LANES = 64
	};
	uint64_t lane[LANES] = { [LANES - 1] = key }, leap = base;

	for (int power = 1; power < LANES; power *= 2)
		leap *= leap;
	for (int i = 0; i < CHUNK_WORDS; i += LANES)
		for (int j = 0; j < LANES; j++)
			lane[j] = lane[j] * leap + words[i + j];
	hash = 0;
	for (int j = 0; j < LANES; j++)
		hash = hash * base + lane[j];
#else
	for (int i = 0; i < CHUNK_WORDS; i++)
		hash = hash * base + words[i]; /* guilty */
#endif
	return hash;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 15000);
	uint64_t manifest = 0;

	random_text((char *)file, sizeof(file), 18);
	for (long pass = 0; pass < passes; pass++)
		for (int chunk = 0; chunk < CHUNKS; chunk++)
			manifest ^= fingerprint(file[chunk], pass + chunk);
	printf("%lx\n", manifest);
	return 0;
}
