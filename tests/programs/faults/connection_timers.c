/* Each connection's state sits beside its buffer, on a page of its own. The states fit the cache
 * but their pages do not fit the TLB. The fix keeps the buffers elsewhere.
 *
 * fault: tlb-pressure in charge_traffic
 * build: gcc -O2
 * twin-size: 44000
 */
#include "../workload.h"

enum {
	CONNECTIONS = 10240,
	BUFFER = 4096 + 48
};

struct connection {
	uint64_t bytes, last_seen;
#ifndef FIXED
	char buffer[BUFFER];
#endif
};

static struct connection table[CONNECTIONS];
static uint32_t ready[CONNECTIONS];

SEPARATE static void charge_traffic(uint64_t now)
{
	for (int i = 0; i < CONNECTIONS; i++) {
		struct connection *peer = &table[ready[i]];

		peer->bytes += (now - peer->last_seen) * (64 + i % 1024); /* guilty */
		peer->last_seen = now;
	}
}

int main(int argc, char **argv)
{
	long ticks = size_argument(argc, argv, 17000);
	uint64_t total = 0;

	for (int i = 0; i < CONNECTIONS; i++)
		table[i].bytes = 40;
	random_order(ready, CONNECTIONS, 35);
	for (long tick = 0; tick < ticks; tick++)
		charge_traffic(tick);
	for (int i = 0; i < CONNECTIONS; i++)
		total += table[i].bytes;
	printf("%lu\n", total);
	return 0;
}
