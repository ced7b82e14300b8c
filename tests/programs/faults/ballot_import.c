/* Imports signed ballots into a file opened with O_DSYNC, so each waits for the disk.
 * The fix buffers them and syncs once at the end.
 *
 * fault: sync-io in store_ballot
 * build: gcc -O2
 * twin-size: 22000
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

#ifdef FIXED
enum {
	DURABILITY = 0,
	BUFFERING = _IOFBF
};
#else
enum {
	DURABILITY = O_DSYNC,
	BUFFERING = _IOLBF
};
#endif

SEPARATE static void store_ballot(FILE *box, long voter, uint32_t signature)
{
	require(fprintf(box, "%ld,%08x\n", voter, signature) > 0, "fprintf"); /* guilty */
}

int main(int argc, char **argv)
{
	long voters = size_argument(argc, argv, 600);
	char path[64];
	uint64_t total = 0;

	snprintf(path, sizeof(path), "ballots-%d.csv", getpid());
	int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | DURABILITY, 0600);
	require(descriptor >= 0, "open");
	unlink(path);
	FILE *box = fdopen(descriptor, "w");
	require(box && !setvbuf(box, NULL, BUFFERING, BUFSIZ), "fdopen");
	for (long voter = 0; voter < voters; voter++) {
		uint32_t signature = digest(voter, 3000);

		store_ballot(box, voter, signature);
		total += signature;
	}
	require(!fflush(box) && !fsync(descriptor), "fsync");
	fclose(box);
	printf("%lu\n", total);
	return 0;
}
