/* Computes the CRC-32 of four buffers at once, eight bytes a step, from tables that fit L1.
 *
 * fault: none
 * build: gcc -O2
 */
#include "../workload.h"

enum {
	BUFFERS = 4,
	WORDS = 500
};

static uint32_t table[8][256];
static uint64_t buffers[BUFFERS][WORDS];

static void make_tables(void)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t crc = byte;

		for (int slice = 0; slice < 8; slice++) {
			for (int bit = 0; bit < 8; bit++)
				crc = crc >> 1 ^ (0xedb88320U & -(crc & 1));
			table[slice][byte] = crc;
		}
	}
}

SEPARATE static void update(uint32_t crc[BUFFERS])
{
	for (int i = 0; i < WORDS; i++) {
		for (int buffer = 0; buffer < BUFFERS; buffer++) {
			uint64_t word = buffers[buffer][i] ^ crc[buffer];
			uint32_t next = 0;

#pragma GCC unroll 8
			for (int slice = 0; slice < 8; slice++)
				next ^= table[7 - slice][word >> 8 * slice & 255];
			crc[buffer] = next;
		}
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 110000);
	uint32_t crc[BUFFERS] = { 0 };

	make_tables();
	random_text((char *)buffers, sizeof(buffers), 71);
	for (long pass = 0; pass < passes; pass++)
		update(crc);
	printf("%08x\n", crc[0] ^ crc[1] ^ crc[2] ^ crc[3]);
	return 0;
}
