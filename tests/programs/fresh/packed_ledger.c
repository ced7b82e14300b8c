/* Posts entries to packed accounts, whose balances straddle two cache lines. The fix lets the
 * compiler align them.
 *
 * fault: split-access in post_entries
 * build: gcc -O2
 * twin-size: 150000
 */
#include "../workload.h"

enum {
	ACCOUNTS = 64,
	ENTRIES = 4000
};
#ifdef FIXED
struct account {
#else
struct __attribute__((packed)) account {
#endif
	char holder[61];
	uint64_t balance;
	char notes[59];
};

static _Alignas(64) struct account accounts[ACCOUNTS];
static uint8_t entries[ENTRIES];

SEPARATE static void post_entries(uint64_t cents)
{
	for (int i = 0; i < ENTRIES; i++)
		accounts[entries[i]].balance += cents; /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 110000);
	uint64_t seed = 644, total = 0;

	for (int i = 0; i < ENTRIES; i++)
		entries[i] = i * 5 % ACCOUNTS;
	for (long pass = 0; pass < passes; pass++) {
		post_entries(random_below(&seed, 100));
		total += accounts[pass % ACCOUNTS].balance;
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
