/* More threads than cores meet at a barrier that spins. The fix is a barrier that sleeps.
 *
 * fault: spin-wait in arrive
 * build: g++ -O2
 * twin-size: 210
 */
#include "../workload.h"
#include <algorithm>
#include <atomic>
#include <thread>

static const long threads = std::min(2 * std::thread::hardware_concurrency(), 256U);
static pthread_barrier_t sleeping_barrier;
static std::atomic<uint32_t> state;
static long generations;

SEPARATE static void arrive()
{
#ifdef FIXED
	pthread_barrier_wait(&sleeping_barrier);
#else
	static std::atomic<long> arrived, phase;
	long current = phase;
	if (++arrived == threads) {
		arrived = 0;
		phase++;
	}
	while (phase.load(std::memory_order_acquire) == current) { /* guilty */
	}
#endif
}

static void *evolve(void *island)
{
	for (long generation = 0; generation < generations; generation++) {
		state += digest(reinterpret_cast<long>(island) + generation, 150000);
		arrive();
	}
	return nullptr;
}

int main(int argc, char **argv)
{
	generations = size_argument(argc, argv, 100);
	pthread_barrier_init(&sleeping_barrier, nullptr, threads);
	run_threads(threads, evolve);
	printf("%u\n", state.load());
}
