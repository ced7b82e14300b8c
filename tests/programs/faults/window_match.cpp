/* Appends a byte to a history and at once loads its last eight. The fix keeps them in a register.
 *
 * fault: store-forwarding in decode
 * build: g++ -O2
 * twin-size: 27000
 */
#include "../workload.h"
#include <vector>

constexpr size_t window = 8, length = 16384;
constexpr uint64_t marker_mask = 0x0303030303030303U;

/* Unscrambles `input` into `history` and counts the places where a frame marker ends. */
SEPARATE static long decode(const uint8_t *input, uint8_t *history, uint8_t key, uint64_t marker)
{
	long markers = 0;
	uint64_t recent = 0;

	for (size_t i = 0; i < length; i++) {
		uint8_t byte = input[i] ^ key;
		history[window + i] = byte;
#ifdef FIXED
		recent = recent >> 8 | uint64_t{ byte } << 56;
#else
		memcpy(&recent, history + i + 1, window); /* guilty */
#endif
		markers += (recent & marker_mask) == marker;
	}
	return markers;
}

int main(int argc, char **argv)
{
	long blocks = size_argument(argc, argv, 6400), total = 0;
	std::vector<uint8_t> input(length), history(window + length);
	uint64_t seed = 40;

	random_text(reinterpret_cast<char *>(input.data()), length, seed);
	for (long block = 0; block < blocks; block++) {
		random_next(&seed);
		total += decode(input.data(), history.data(), block, seed & marker_mask);
	}
	printf("%ld %d\n", total, history.back());
}
