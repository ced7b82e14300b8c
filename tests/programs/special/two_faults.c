/* Picks samples with an unpredictable branch, then writes them 24 at a time. Both are fixed.
 *
 * fault: branch-mispredict in pick_samples
 * fault: small-syscalls in send_samples
 * build: gcc -O2
 * twin-size: 3600
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

enum {
	SAMPLES = 1 << 18
};
#ifdef FIXED
enum {
	MESSAGE = SAMPLES
};
#else
enum {
	MESSAGE = 24
};
#endif

static uint8_t samples[SAMPLES], picked[SAMPLES + 1];

SEPARATE static size_t pick_samples(uint8_t flag)
{
	size_t count = 0;

	for (size_t i = 0; i < SAMPLES; i++) {
#ifdef FIXED
		picked[count] = samples[i];
		count += (samples[i] & flag) != 0;
#else
		if (samples[i] & flag) /* guilty */
			picked[count++] = samples[i];
#endif
	}
	return count;
}

SEPARATE static void send_samples(int fd, size_t count)
{
	for (size_t sent = 0; sent < count; sent += MESSAGE) {
		size_t length = count - sent < MESSAGE ? count - sent : MESSAGE;

		require(write(fd, picked + sent, length) == (ssize_t)length, "write"); /* guilty */
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 260);
	int fd = open("/dev/null", O_WRONLY);
	uint64_t seed = 75, total = 0;

	require(fd >= 0, "open /dev/null");
	for (size_t i = 0; i < SAMPLES; i++)
		samples[i] = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++) {
		size_t count = pick_samples(1 << pass % 8);

		send_samples(fd, count);
		total += count;
	}
	close(fd);
	printf("%lu\n", total);
	return 0;
}
