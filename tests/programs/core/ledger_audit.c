/* Audits a ledger whose entries are linked in booking order. The fix walks the pool itself.
 *
 * fault: pointer-chase in audit
 * build: gcc -O2
 * twin-size: 1900
 */
#include "../workload.h"

enum {
	ENTRIES = 1 << 18
};

struct entry {
	struct entry *next;
	uint32_t cents;
	uint32_t day;
};

static struct entry pool[ENTRIES];
static uint32_t booked[ENTRIES];

static uint64_t interest(const struct entry *entry, uint32_t today)
{
	return (uint64_t)entry->cents * (today - entry->day) / 36500;
}

SEPARATE static uint64_t audit(uint32_t today)
{
	uint64_t owed = 0;

#ifdef FIXED
	for (const struct entry *entry = pool; entry < pool + ENTRIES; entry++)
#else
	for (const struct entry *entry = &pool[booked[0]]; entry; entry = entry->next) /* guilty */
#endif
		owed += entry->cents + interest(entry, today);
	return owed;
}

int main(int argc, char **argv)
{
	long days = size_argument(argc, argv, 160);
	uint64_t seed = 5, total = 0;

	random_order(booked, ENTRIES, seed);
	for (size_t i = 0; i < ENTRIES; i++) {
		struct entry *entry = &pool[booked[i]];

		entry->next = i + 1 < ENTRIES ? &pool[booked[i + 1]] : NULL;
		entry->cents = random_below(&seed, 100000);
		entry->day = i / 1000;
	}
	for (long day = 0; day < days; day++)
		total += audit(365 + day);
	printf("%lu\n", total);
	return 0;
}
