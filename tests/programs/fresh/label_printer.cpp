/* Hands labels to a printing thread through a queue that holds one. The fix lets it hold
 * thousands.
 *
 * fault: context-switches in submit or print_labels
 * build: g++ -O3 -march=native
 * twin-size: 8200000
 */
#include "../workload.h"
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#ifdef FIXED
constexpr size_t capacity = 65536;
#else
constexpr size_t capacity = 1;
#endif
static std::mutex lock;
static std::condition_variable changed;
static std::vector<uint32_t> queue;

SEPARATE static void submit(long count)
{
	std::vector<uint32_t> batch;

	for (long id = 0; id < count; id++) {
		batch.push_back(id);
		if (batch.size() < capacity && id + 1 < count)
			continue;
		std::unique_lock<std::mutex> hold(lock);
		changed.wait(hold, [] { return queue.empty(); }); /* guilty */
		queue.swap(batch);
		changed.notify_one();
	}
}

SEPARATE static uint64_t print_labels(long count)
{
	std::vector<uint32_t> batch;
	uint64_t ink = 0;

	while (count > 0) {
		batch.clear();
		{
			std::unique_lock<std::mutex> hold(lock);
			changed.wait(hold, [] { return !queue.empty(); }); /* guilty */
			queue.swap(batch);
			changed.notify_one();
		}
		for (uint32_t id : batch) {
			uint32_t dots = 0;
			for (int column = 0; column < 512; column++)
				dots += (id * column >> 5) & 7;
			ink += dots;
		}
		count -= batch.size();
	}
	return ink;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 45000);
	uint64_t total = 0;

	std::thread clerk(submit, passes);
	total = print_labels(passes);
	clerk.join();
	printf("%llu\n", (unsigned long long)total);
}
