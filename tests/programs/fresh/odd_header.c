/* Hashes words behind a header of odd size, so that one load in eight straddles two lines. The
 * fix, an aligned payload, gains nothing.
 *
 * fault: split-access in hash_payload
 * build: gcc -O2
 * twin-size: 290000
 */
#include "../workload.h"

enum {
	WORDS = 2000
};
#ifdef FIXED
enum {
	HEADER = 8
};
#else
enum {
	HEADER = 5
};
#endif
static _Alignas(64) uint8_t packet[8 + WORDS * sizeof(uint64_t)];

SEPARATE static uint64_t hash_payload(uint64_t key)
{
	uint64_t hash = 0;

	for (int i = 0; i < WORDS; i++) {
		uint64_t word;
		memcpy(&word, packet + HEADER + i * sizeof word, sizeof word); /* guilty */
		word = (word ^ key) * 0x9e3779b97f4a7c15U;
		hash += (word ^ word >> 31) * 0xbf58476d1ce4e5b9U;
	}
	return hash;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 430000);
	uint64_t seed = 278, total = 0;

	for (int i = 0; i < WORDS * 8; i++)
		packet[HEADER + i] = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++)
		total += hash_payload(pass);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
