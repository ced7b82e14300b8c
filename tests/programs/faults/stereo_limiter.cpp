/* Starts a thread per channel for every short block of sound.
 * The fix starts one per channel for the whole track.
 *
 * fault: thread-churn in *process_blocks*
 * build: g++ -O3 -march=native
 * twin-size: 5500000
 */
#include "../workload.h"
#include <algorithm>
#include <array>
#include <thread>

struct alignas(128) Channel {
	std::array<int32_t, 2048> samples;
	uint64_t loudness;
};

static void limit(Channel *channel, long first, long last)
{
	for (long block = first; block < last; block++) {
		int32_t gain = 200 + block % 120, level = 0;

		for (int32_t sample : channel->samples)
			level += std::min(std::abs(sample * gain >> 8), 30000);
		channel->loudness += level;
	}
}

SEPARATE static void process_blocks(Channel *channels, long first, long last)
{
	std::thread left(limit, &channels[0], first, last);  /* guilty */
	std::thread right(limit, &channels[1], first, last); /* guilty */

	left.join(); /* guilty */
	right.join();
}

int main(int argc, char **argv)
{
	long blocks = size_argument(argc, argv, 12000);
	static Channel channels[2];
	uint64_t seed = 413;

	for (Channel &channel : channels)
		for (int32_t &sample : channel.samples)
			sample = int16_t(random_next(&seed));
#ifdef FIXED
	process_blocks(channels, 0, blocks);
#else
	for (long block = 0; block < blocks; block++)
		process_blocks(channels, block, block + 1);
#endif
	printf("%lu\n", channels[0].loudness + channels[1].loudness);
}
