/* Exports binary trace records, one write each. The fix writes them a thousand at a time.
 *
 * fault: small-syscalls in export_batch
 * build: gcc -O2
 * twin-size: 34000
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

enum {
	BATCH = 1000
};

struct record {
	uint64_t time;
	uint32_t span;
	uint32_t check;
};

static struct record records[BATCH];

SEPARATE static void fill_batch(uint64_t first)
{
	for (uint32_t i = 0; i < BATCH; i++) {
		records[i].time = (first + i) * 125;
		records[i].span = (uint32_t)(first + i) / 7;
		records[i].check = digest(records[i].span + i, 1);
	}
}

SEPARATE static void export_batch(int fd)
{
#ifdef FIXED
	require(write(fd, records, sizeof(records)) == sizeof(records), "write");
#else
	for (const struct record *r = records; r < records + BATCH; r++)
		require(write(fd, r, sizeof(*r)) == sizeof(*r), "write"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 2800);
	int fd = open("/dev/null", O_WRONLY);
	uint64_t total = 0;

	require(fd >= 0, "open /dev/null");
	for (long batch = 0; batch < batches; batch++) {
		fill_batch(batch * BATCH);
		export_batch(fd);
		total += records[batch % BATCH].check;
	}
	close(fd);
	printf("%lu\n", total);
	return 0;
}
