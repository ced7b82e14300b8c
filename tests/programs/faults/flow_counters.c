/* A packed flow record has a counter that straddles the end of its page. The fix moves it.
 *
 * fault: split-access in account
 * build: clang -O2
 * twin-size: 140000
 */
#include "../workload.h"

enum {
	FLOWS = 4,
	PACKETS = 4096
};

struct __attribute__((packed)) flow {
#ifdef FIXED
	uint64_t bytes;
	char capture[4092];
#else
	char capture[4092];
	uint64_t bytes;
#endif
	char notes[4092];
};

struct packet {
	uint16_t flow, length;
};

static _Alignas(4096) struct flow flows[FLOWS];
static struct packet packets[PACKETS];

SEPARATE static void account(unsigned overhead)
{
	for (int i = 0; i < PACKETS; i++)
		flows[packets[i].flow].bytes +=
			(packets[i].length + overhead + 3) & ~3U; /* guilty */
}

int main(int argc, char **argv)
{
	long bursts = size_argument(argc, argv, 23000);
	uint64_t seed = 38, total = 0;

	for (int i = 0; i < PACKETS; i++)
		packets[i] = (struct packet){ i % FLOWS, random_below(&seed, 1500) };
	for (long burst = 0; burst < bursts; burst++)
		account(14 + burst % 8);
	for (int i = 0; i < FLOWS; i++)
		total += flows[i].bytes;
	printf("%lu\n", total);
	return 0;
}
