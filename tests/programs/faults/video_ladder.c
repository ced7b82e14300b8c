/* Encodes clips, sorted by resolution, in two equal halves: one thread gets all the large ones.
 * The fix hands them out one at a time.
 *
 * fault: thread-imbalance in encode_clip or encode_all* or digest
 * build: gcc -O2 -fopenmp
 * twin-size: 210
 */
#include "../workload.h"

enum {
	CLIPS = 200
};

static const long lines_of[] = { 144, 240, 1080, 1440 };
static uint32_t checksums[CLIPS];

SEPARATE static uint32_t encode_clip(int clip, long frames)
{
	long lines = lines_of[clip * 4 / CLIPS];
	uint32_t checksum = clip;

	for (long frame = 0; frame < frames; frame++)
		checksum += digest(checksum + frame, lines * lines / 256); /* guilty */
	return checksum;
}

SEPARATE static void encode_all(long frames)
{
#ifdef FIXED
#pragma omp parallel for num_threads(2) schedule(dynamic)
#else
#pragma omp parallel for num_threads(2) /* guilty */
#endif
	for (int clip = 0; clip < CLIPS; clip++)
		checksums[clip] = encode_clip(clip, frames);
}

int main(int argc, char **argv)
{
	uint64_t total = 0;

	encode_all(size_argument(argc, argv, 180));
	for (int clip = 0; clip < CLIPS; clip++)
		total += checksums[clip];
	printf("%lu\n", total);
	return 0;
}
