/* Scores each message with thousands of generated rules, all expanded in line.
 * The fix keeps the rules in a table.
 *
 * fault: code-footprint in score
 * build: gcc -O2
 * twin-size: 420000
 */
#include "../workload.h"

enum {
	RULES = 8192,
	FEATURES = 64
};

#define MASK(n) ((uint32_t)(n)*0x9e3779b1U)
#define BIAS(n) ((uint32_t)(n)*0x85ebca6bU)
#define RULE(n) total += (features[(n) % FEATURES] & MASK(n)) ^ BIAS(n); /* guilty */
#define RULES_4(n) RULE(n) RULE((n) + 1) RULE((n) + 2) RULE((n) + 3)
#define RULES_16(n) RULES_4(n) RULES_4((n) + 4) RULES_4((n) + 8) RULES_4((n) + 12)
#define RULES_64(n) RULES_16(n) RULES_16((n) + 16) RULES_16((n) + 32) RULES_16((n) + 48)
#define RULES_256(n) RULES_64(n) RULES_64((n) + 64) RULES_64((n) + 128) RULES_64((n) + 192)
#define RULES_1K(n) RULES_256(n) RULES_256((n) + 256) RULES_256((n) + 512) RULES_256((n) + 768)
#ifdef CPPCHECK /* which takes minutes over so many copies of one rule */
#define RULES_4K(n) RULES_4(n)
#else
#define RULES_4K(n) RULES_1K(n) RULES_1K((n) + 1024) RULES_1K((n) + 2048) RULES_1K((n) + 3072)
#endif

static uint32_t masks[RULES], biases[RULES];

SEPARATE static uint32_t score(const uint32_t *features)
{
	uint32_t total = 0;

#ifdef FIXED
	for (int rule = 0; rule < RULES; rule += FEATURES)
		for (int i = 0; i < FEATURES; i++)
			total += (features[i] & masks[rule + i]) ^ biases[rule + i];
#else
	RULES_4K(0)    /* guilty */
	RULES_4K(4096) /* guilty */
#endif
	return total;
}

int main(int argc, char **argv)
{
	long messages = size_argument(argc, argv, 170000);
	uint32_t features[FEATURES] = { 0 };
	uint64_t seed = 104, total = 0;

	for (int rule = 0; rule < RULES; rule++) {
		masks[rule] = MASK(rule);
		biases[rule] = BIAS(rule);
	}
	for (long message = 0; message < messages; message++) {
		features[message % FEATURES] = random_next(&seed);
		total += score(features);
	}
	printf("%lu\n", total);
	return 0;
}
