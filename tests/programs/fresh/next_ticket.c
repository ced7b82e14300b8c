/* Two threads claim pixels one at a time from a shared counter. The fix claims thousands at once.
 *
 * fault: true-sharing in claim_pixels
 * build: clang -O2
 * twin-size: 120000
 */
#include "../workload.h"
#include <stdatomic.h>

#ifdef FIXED
enum {
	CLAIM = 4096
};
#else
enum {
	CLAIM = 1
};
#endif
static atomic_long next_pixel, brightness;
static long pixels;

SEPARATE static void *claim_pixels(void *unused)
{
	long sum = 0, first;

	while ((first = atomic_fetch_add(&next_pixel, CLAIM)) < pixels) /* guilty */
		for (long pixel = first; pixel < first + CLAIM; pixel++)
			sum += ((pixel & 1023) * (pixel >> 10) >> 4) & 255;
	brightness += sum;
	return unused;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 14000);
	uint64_t total = 0;

	pixels = passes * 4096;
	run_threads(2, claim_pixels);
	total = brightness;
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
