/* Waits for the disk after every log record. The fix waits once, after the last.
 *
 * fault: sync-io in append_record
 * build: gcc -O2
 * twin-size: 9000
 */
#include "../workload.h"
#include <unistd.h>

struct record {
	uint64_t sequence;
	uint32_t signature;
	char text[52];
};

SEPARATE static void append_record(FILE *log, const struct record *record)
{
	require(fwrite(record, sizeof(*record), 1, log) == 1, "fwrite");
#ifndef FIXED
	require(!fflush(log) && !fsync(fileno(log)), "fsync"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long records = size_argument(argc, argv, 3300);
	char path[] = "audit-XXXXXX"; /* here, because /tmp may not be on a disk */
	int fd = mkstemp(path);
	struct record record = { .text = "transfer approved" };

	require(fd >= 0, "creating a file in the current folder");
	FILE *log = fdopen(fd, "w");
	require(log != NULL, "fdopen");
	unlink(path);
	for (long i = 0; i < records; i++) {
		record.sequence = i;
		record.signature = digest(record.signature, 8000);
		append_record(log, &record);
	}
	require(!fflush(log) && !fsync(fd), "fsync");
	fclose(log);
	printf("%u\n", record.signature);
	return 0;
}
