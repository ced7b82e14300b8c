/* A one-threaded assembler finds each symbol with strcmp down a list, and counts its uses under a
 * read-write lock. The fixes are a hash table and plain counts.
 *
 * fault: linear-search in find_symbol
 * fault: atomic-churn in note_use
 * build: gcc -O2
 * twin-size: 17000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	SYMBOLS = 12,
	USES = 3000,
	SLOTS = 64
};

static char names[SYMBOLS][16];
static uint8_t slots[SLOTS], program[USES];
static uint64_t uses[SYMBOLS];

static uint32_t slot_of(const char *name)
{
	return (name[6] * 10 + name[7]) % SLOTS;
}

SEPARATE static int find_symbol(const char *name)
{
#ifdef FIXED
	int symbol = slots[slot_of(name)];
	return strcmp(names[symbol], name) ? -1 : symbol;
#else
	for (int symbol = 0; symbol < SYMBOLS; symbol++)
		if (!strcmp(names[symbol], name)) /* guilty */
			return symbol;
	return -1;
#endif
}

SEPARATE static void note_use(int symbol)
{
	require(symbol >= 0, "a known symbol");
#ifdef FIXED
	uses[symbol]++;
#else
	static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

	pthread_rwlock_rdlock(&lock);				/* guilty */
	__atomic_fetch_add(&uses[symbol], 1, __ATOMIC_SEQ_CST); /* guilty */
	pthread_rwlock_unlock(&lock);				/* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 5400);
	uint64_t total = 0;

	for (int i = 0; i < SYMBOLS; i++) {
		snprintf(names[i], sizeof names[i], "label_%02d", i);
		slots[slot_of(names[i])] = i;
	}
	for (int i = 0; i < USES; i++)
		program[i] = i / 8 % SYMBOLS;
	for (long pass = 0; pass < passes; pass++) {
		for (int i = 0; i < USES; i++)
			note_use(find_symbol(names[program[i]]));
		total += uses[pass % SYMBOLS];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
