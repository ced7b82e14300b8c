/* XORs packets that follow a 4-byte header, so that wide accesses straddle cache lines.
 * The fix aligns the payload.
 *
 * fault: split-access in add_to_parity
 * build: gcc -O3 -march=native
 * twin-size: 2300000
 */
#include "../workload.h"

enum {
	BLOCKS = 48,
	PACKETS = 8
};

typedef uint32_t block __attribute__((vector_size(64), aligned(4)));

struct packet {
	_Alignas(64) uint32_t sequence;
#ifdef FIXED
	_Alignas(64)
#endif
		block payload[BLOCKS];
};

static struct packet packets[PACKETS], parity;

SEPARATE static void add_to_parity(const struct packet *first, const struct packet *second)
{
	for (int i = 0; i < BLOCKS; i++)
		parity.payload[i] ^= first->payload[i] + second->payload[i]; /* guilty */
	parity.sequence += first->sequence;
}

int main(int argc, char **argv)
{
	long stripes = size_argument(argc, argv, 1900000);
	uint32_t check = 0;

	for (uint32_t i = 0; i < PACKETS; i++) {
		packets[i].sequence = i;
		random_text((char *)packets[i].payload, sizeof(packets[i].payload), i);
	}
	for (long stripe = 0; stripe < stripes; stripe++)
		for (int i = 1; i < PACKETS; i++)
			add_to_parity(&packets[i], &packets[stripe % PACKETS]);
	for (int i = 0; i < BLOCKS; i++)
		check += parity.payload[i][i % 16];
	printf("%x %u\n", check, parity.sequence);
	return 0;
}
