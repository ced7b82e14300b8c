/* Moves a swarm in lockstep with 48 threads for each processor, which yield until all are done.
 * The fix runs one for each.
 *
 * fault: oversubscription in fly or wait_for_all
 * build: g++ -O2
 * twin-size: 1500
 */
#include "../workload.h"
#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

constexpr long drones = 768;

static std::atomic<long> arrivals;

static void wait_for_all(long expected)
{
	arrivals++;
	while (arrivals < expected)
		std::this_thread::yield(); /* guilty */
}

SEPARATE static uint64_t fly(long first, long threads, long steps)
{
	uint64_t distance = 0;

	for (long step = 0; step < steps; step++) {
		for (long drone = first; drone < drones; drone += threads)
			distance += digest(step * drones + drone, 40);
		wait_for_all((step + 1) * threads);
	}
	return distance;
}

int main(int argc, char **argv)
{
	long steps = size_argument(argc, argv, 1200);
	long threads = std::max(1U, std::thread::hardware_concurrency());
#ifndef FIXED
	threads *= 48; /* guilty */
#endif
	std::vector<uint64_t> distances(threads);
	std::vector<std::thread> workers;

	for (long i = 0; i < threads; i++)
		workers.emplace_back([&, i] { distances[i] = fly(i, threads, steps); });
	for (std::thread &worker : workers)
		worker.join();
	printf("%lu\n", std::accumulate(distances.begin(), distances.end(), uint64_t(0)));
}
