/* Filters sound, and sums each band of a spectrogram down its column. The fix sums along the rows.
 *
 * fault: strided-access in band_energy or column_sum
 * build: gcc -O3 -march=native
 * twin-size: 410
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	FRAMES = 1200,
	BANDS = 600,
	SAMPLES = 3000,
	BLOCKS = 2800
};

static uint32_t spectrogram[FRAMES][BANDS], energy[BANDS];
static int sound[SAMPLES + 2], filtered[SAMPLES];
#ifndef FIXED
SEPARATE static uint32_t column_sum(int band)
{
	uint32_t sum = 0;

	for (int frame = 0; frame < FRAMES; frame++)
		sum += spectrogram[frame][band]; /* guilty */
	return sum;
}
#endif

SEPARATE static void band_energy(int bands)
{
#ifdef FIXED
	for (int frame = 0; frame < FRAMES; frame++)
		for (int band = 0; band < bands; band++)
			energy[band] += spectrogram[frame][band];
#else
	for (int band = 0; band < bands; band++)
		energy[band] += column_sum(band);
#endif
}

SEPARATE static void filter(int tap)
{
	for (int i = 0; i < SAMPLES; i++)
		filtered[i] = (sound[i] + tap * sound[i + 1] + sound[i + 2]) >> 4;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 430);
	uint64_t seed = 874, total = 0;

	for (int frame = 0; frame < FRAMES; frame++)
		for (int band = 0; band < BANDS; band++)
			spectrogram[frame][band] = random_below(&seed, 100);
	for (int i = 0; i < SAMPLES; i++)
		sound[i] = random_below(&seed, 9000);
	for (long pass = 0; pass < passes; pass++) {
		for (int block = 0; block < BLOCKS; block++)
			filter(block % 14);
		band_energy(BANDS);
		total += energy[pass % BANDS] + filtered[pass % SAMPLES];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
