/* Threads refresh sessions in a store with one lock. The fix gives each thread its own shard.
 *
 * fault: lock-contention in refresh or serve
 * build: clang++ -O3
 * twin-size: 310000
 */
#include "../workload.h"
#include <array>
#include <mutex>
#include <thread>
#include <vector>

constexpr int threads = 3, sessions = 512;

struct alignas(128) Shard {
	std::mutex lock;
	std::array<uint32_t, sessions> tokens{};

	SEPARATE void refresh(uint32_t user)
	{
		std::lock_guard<std::mutex> guard(lock); /* guilty */
		tokens[user % sessions] += digest(user, 120);
	}
};

#ifdef FIXED
static std::array<Shard, threads> store;
#else
static std::array<Shard, 1> store;
#endif

static void serve(unsigned worker, long requests)
{
	uint64_t seed = worker;
	for (long request = 0; request < requests; request++)
		store[worker % store.size()].refresh(random_next(&seed));
}

int main(int argc, char **argv)
{
	long requests = size_argument(argc, argv, 150000);
	std::vector<std::thread> workers;
	uint32_t total = 0;

	for (unsigned worker = 0; worker < threads; worker++)
		workers.emplace_back(serve, worker, requests);
	for (auto &worker : workers)
		worker.join();
	for (const Shard &shard : store)
		for (uint32_t token : shard.tokens)
			total += token;
	printf("%u\n", total);
}
