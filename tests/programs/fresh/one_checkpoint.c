/* Anneals a lattice, and syncs a checkpoint only now and then. The fix, no sync, gains nothing.
 *
 * fault: sync-io in checkpoint
 * build: gcc -O3 -march=native
 * twin-size: 12
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

enum {
	SPINS = 6000,
	SWEEPS = 60000
};

static uint32_t spins[SPINS];

SEPARATE static void sweep(uint32_t heat)
{
	for (int i = 0; i < SPINS; i++)
		spins[i] = (spins[i] + heat + i) * 69069 >> 1;
}

SEPARATE static void checkpoint(int file)
{
	require(pwrite(file, spins, 512, 0) == 512, "pwrite");
#ifndef FIXED
	require(!fdatasync(file), "fdatasync"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 19);
	uint64_t total = 0;

	int file = open("checkpoint.bin", O_WRONLY | O_CREAT, 0600);
	require(file >= 0 && !unlink("checkpoint.bin"), "making checkpoint.bin");
	for (long pass = 0; pass < passes; pass++) {
		for (int i = 0; i < SWEEPS; i++)
			sweep(i);
		checkpoint(file);
		total += spins[2];
	}
	close(file);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
