/* Two threads take one mutex for each word that they count.
 * The fix counts privately and merges at the end.
 *
 * fault: lock-contention in *count_words*
 * build: clang++ -O2
 * twin-size: 180000
 */
#include "../workload.h"
#include <array>
#include <mutex>

using Counts = std::array<long, 64>;

static std::array<char, 2048> text;
static Counts totals;
static std::mutex totals_mutex;
static long pages;

static void *count_words(void * /*index*/)
{
	Counts mine{};

	for (long page = 0; page < pages; page++) {
		for (size_t at = 0; at + 64 <= text.size(); at += 16) {
			uint32_t bucket = digest(text[at] + page, 4) % mine.size();
#ifdef FIXED
			mine[bucket]++;
#else
			std::lock_guard<std::mutex> hold(totals_mutex); // guilty
			totals[bucket]++;
#endif
		}
	}
	std::lock_guard<std::mutex> hold(totals_mutex);
	for (size_t i = 0; i < mine.size(); i++)
		totals[i] += mine[i];
	return nullptr;
}

int main(int argc, char **argv)
{
	long checksum = 0;

	pages = size_argument(argc, argv, 30000);
	random_text(text.data(), text.size(), 209);
	run_threads(2, count_words);
	for (long count : totals)
		checksum = checksum * 3 % 1000003 + count;
	printf("%ld\n", checksum);
	return 0;
}
