/* Spreads a rumour round a ring of towns, with a malloc for each entry of the queue and remainders
 * to wrap round. The fixes are an array and a comparison.
 *
 * fault: malloc-churn in spread or push or pop
 * fault: division in step_from
 * build: gcc -O2
 * twin-size: 13000
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	TOWNS = 5000,
	ROADS = 6
};
#ifdef FIXED
static uint32_t queue[TOWNS + 1], head, tail;

static void push(uint32_t town)
{
	queue[tail++ % TOWNS] = town;
}

static uint32_t pop(void)
{
	return queue[head++ % TOWNS];
}
#else
static struct entry {
	struct entry *next;
	uint32_t town;
} * head, **tail = &head;

SEPARATE static void push(uint32_t town)
{
	struct entry *entry = malloc(sizeof *entry); /* guilty */
	require(entry != NULL, "malloc");
	*entry = (struct entry){ NULL, town };
	*tail = entry;
	tail = &entry->next;
}

SEPARATE static uint32_t pop(void)
{
	struct entry *entry = head;
	uint32_t town = entry->town;
	head = entry->next;
	if (!head)
		tail = &head;
	free(entry); /* guilty */
	return town;
}
#endif

SEPARATE static uint32_t step_from(uint32_t town, uint32_t towns)
{
	uint32_t sum = 0;

	for (int road = 0; road < ROADS; road++) {
		uint32_t next = town + road * 7;
#ifdef FIXED
		sum += next >= towns ? next - towns : next;
#else
		sum += next % towns; /* guilty */
#endif
	}
	return sum;
}

SEPARATE static uint64_t spread(void)
{
	uint64_t reach = 0;

	for (int town = 0; town < TOWNS; town++)
		push(town);
	for (int i = 0; i < TOWNS; i++)
		reach += step_from(pop(), TOWNS);
	return reach;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 6400);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++)
		total += spread();
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
