/* Cleans scanned pages, and syncs a receipt for each to the disk. The fix syncs every hundredth.
 *
 * fault: sync-io in file_receipt
 * build: clang -O3 -march=native
 * twin-size: 1000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

enum {
	PIXELS = 16000,
	STRIPS = 176
};

static uint8_t strip[PIXELS];

SEPARATE static void clean(uint8_t paper)
{
	for (int i = 0; i < PIXELS; i++)
		strip[i] = (uint16_t)(strip[i] * 180 + (uint8_t)(paper + i) * 76) >> 8;
}

SEPARATE static void file_receipt(int file, long page)
{
	require(pwrite(file, &page, sizeof page, 0) == sizeof page, "pwrite");
#ifdef FIXED
	if (page % 100)
		return;
#endif
	require(!fdatasync(file), "fdatasync"); /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1200);
	uint64_t total = 0;

	int file = open("receipts.bin", O_WRONLY | O_CREAT, 0600);
	require(file >= 0 && !unlink("receipts.bin"), "making receipts.bin");
	for (long pass = 0; pass < passes; pass++) {
		for (int i = 0; i < STRIPS; i++)
			clean(pass + i);
		file_receipt(file, pass);
		total += strip[40];
	}
	close(file);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
