/* Starts a thread for each job, but a job lasts for many milliseconds. The fix, a plain call,
 * gains nothing.
 *
 * fault: thread-churn in run_job or encode
 * build: gcc -O3 -march=native
 * twin-size: 24
 */
#include "../workload.h"

enum {
	SAMPLES = 6000,
	FRAMES = 30000
};

static uint32_t samples[SAMPLES];

SEPARATE static void encode_frame(uint32_t frame)
{
	for (int i = 0; i < SAMPLES; i++)
		samples[i] = (samples[i] ^ frame) * 9 + (samples[i] >> 5);
}

static void *encode(void *unused)
{
	for (int frame = 0; frame < FRAMES; frame++)
		encode_frame(frame);
	return unused;
}

SEPARATE static void run_job(void)
{
#ifdef FIXED
	encode(NULL);
#else
	pthread_t worker;

	require(!pthread_create(&worker, NULL, encode, NULL), "pthread_create"); /* guilty */
	pthread_join(worker, NULL);
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 37);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++) {
		run_job();
		total += samples[1];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
