/* Develops photos, and starts and joins a thread for each one's tiny preview. The fix calls the
 * function.
 *
 * fault: thread-churn in make_preview or preview
 * build: gcc -O3 -march=native
 * twin-size: 4500
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	PIXELS = 8000,
	STAGES = 128
};

static uint16_t photo[PIXELS];
static uint32_t preview_light;

SEPARATE static void develop(uint16_t lift)
{
	for (int i = 0; i < PIXELS; i++)
		photo[i] = photo[i] - (photo[i] >> 4) + (uint16_t)((i ^ lift) & 255);
}

static void *preview(void *unused)
{
	for (int i = 0; i < 256; i++)
		preview_light += photo[i];
	return unused;
}

SEPARATE static void make_preview(void)
{
#ifdef FIXED
	preview(NULL);
#else
	pthread_t helper;

	require(!pthread_create(&helper, NULL, preview, NULL), "pthread_create"); /* guilty */
	pthread_join(helper, NULL);						  /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 5000);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++) {
		for (int stage = 0; stage < STAGES; stage++)
			develop(pass + stage);
		make_preview();
		total += preview_light;
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
