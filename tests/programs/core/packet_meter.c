/* Two threads meter packets, each into its own slot. The fix gives each slot a cache line.
 *
 * fault: false-sharing in meter
 * build: gcc -O2
 * twin-size: 39000
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	THREADS = 2,
	PACKETS = 4096
};

struct slot {
#ifdef FIXED
	_Alignas(128)
#endif
		atomic_ulong billed;
};

static _Alignas(128) struct slot slots[THREADS];
static _Alignas(128) uint16_t lengths[PACKETS];
static long bursts;

static unsigned long cost_of(unsigned length, unsigned long tariff)
{
	unsigned long cells = (length + 8 + 47) / 48, frames = (length + 1499) / 1500;

	return (cells * 53 + frames * 38) * tariff / 1000 + (length * 7 + tariff) / 100;
}

static void *meter(void *index)
{
	struct slot *mine = &slots[(long)index];

	for (long burst = 0; burst < bursts; burst++) {
		for (int i = 0; i < PACKETS; i += 4) {
			unsigned long cost = 0;

			for (int part = 0; part < 4; part++)
				cost += cost_of(lengths[i + part], 900 + burst % 200);
			atomic_fetch_add(&mine->billed, cost); /* guilty */
		}
	}
	return NULL;
}

int main(int argc, char **argv)
{
	uint64_t seed = 8;

	bursts = size_argument(argc, argv, 21000);
	for (int i = 0; i < PACKETS; i++)
		lengths[i] = 40 + random_below(&seed, 9000);
	run_threads(THREADS, meter);
	printf("%lu\n", slots[0].billed + slots[1].billed);
	return 0;
}
