/* Keeps scores in a mapped file and forces it to disk after each update.
 * The fix does so once, at the end of the import.
 *
 * fault: sync-io in store_score
 * build: clang -O2
 * twin-size: 17000
 */
#include "../workload.h"
#include <sys/mman.h>
#include <unistd.h>

enum {
	PLAYERS = 1024,
	BYTES = PLAYERS * sizeof(uint32_t)
};

SEPARATE static void store_score(uint32_t *scores, long player, uint32_t points)
{
	scores[player] += points;
#ifndef FIXED
	require(!msync(scores, BYTES, MS_SYNC), "msync"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long games = size_argument(argc, argv, 4500), total = 0;
	char name[] = "scores-XXXXXX";
	int descriptor = mkstemp(name);

	require(descriptor >= 0, "mkstemp");
	require(!unlink(name) && !ftruncate(descriptor, BYTES), "preparing the file");
	uint32_t *scores = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);

	require(scores != MAP_FAILED, "mmap");
	for (long game = 0; game < games; game++)
		store_score(scores, game % PLAYERS, digest(game, 5000) % 100);
	require(!msync(scores, BYTES, MS_SYNC), "msync");
	for (int player = 0; player < PLAYERS; player++)
		total += scores[player];
	munmap(scores, BYTES);
	close(descriptor);
	printf("%ld\n", total);
	return 0;
}
