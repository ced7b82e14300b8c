/* Calls msync on a mapped file of counters after every batch of visits. The fix does so once, at
 * the end.
 *
 * fault: sync-io in record_visits
 * build: gcc -O2
 * twin-size: 47000
 */
#include "../workload.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	PAGES = 1024,
	VISITS = 20000,
	BYTES = PAGES * sizeof(uint32_t)
};

SEPARATE static void record_visits(uint32_t *counters, uint32_t first)
{
	for (int i = 0; i < VISITS; i++)
		counters[(first + i * 37) % PAGES]++;
#ifndef FIXED
	require(!msync(counters, BYTES, MS_SYNC), "msync"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 3600);
	uint64_t total = 0;

	int file = open("counters.bin", O_RDWR | O_CREAT | O_TRUNC, 0600);
	require(file >= 0 && !unlink("counters.bin") && !ftruncate(file, BYTES),
		"making counters.bin");
	uint32_t *counters = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
	require(counters != MAP_FAILED, "mmap");
	for (long pass = 0; pass < passes; pass++) {
		record_visits(counters, pass);
		total += counters[pass % PAGES];
	}
	require(!msync(counters, BYTES, MS_SYNC), "msync");
	close(file);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
