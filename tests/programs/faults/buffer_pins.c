/* A database counts the uses of each cached page in a header in front of that page. The headers
 * fit the cache but their pages overflow the TLB. The fix keeps the headers together.
 *
 * fault: tlb-pressure in touch_pages
 * build: gcc -O2
 * twin-size: 18000
 */
#include "../workload.h"

enum {
	FRAMES = 12000,
	REQUESTS = 32768,
	PAGE_BYTES = 4096
};

struct frame {
	uint64_t uses, last_use;
#ifndef FIXED
	char page[PAGE_BYTES];
#endif
};

SEPARATE static uint64_t touch_pages(struct frame *pool, const uint16_t *wanted, uint64_t now)
{
	uint64_t ages = 0;

	for (int i = 0; i < REQUESTS; i++) {
		struct frame *frame = &pool[wanted[i]];

		ages += now - frame->last_use; /* guilty */
		frame->last_use = now;
		frame->uses++; /* guilty */
	}
	return ages;
}

int main(int argc, char **argv)
{
	static uint16_t wanted[REQUESTS];
	long batches = size_argument(argc, argv, 5900);
	struct frame *pool = calloc(FRAMES, sizeof *pool);
	uint64_t seed = 13, total = 0;

	require(pool != NULL, "calloc");
	for (int i = 0; i < REQUESTS; i++)
		wanted[i] = random_below(&seed, FRAMES);
	for (long batch = 0; batch < batches; batch++)
		total += touch_pages(pool, wanted, batch);
	printf("%lu %lu\n", total, pool[wanted[0]].uses);
	free(pool);
	return 0;
}
