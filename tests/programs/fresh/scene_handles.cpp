/* Animates meshes on one thread, and takes a mutex for each to count it. The fix counts once for
 * the frame.
 *
 * fault: atomic-churn in note_frame or animate
 * build: g++ -O3 -march=native
 * twin-size: 1100000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <atomic>
#include <mutex>
#include <vector>

constexpr int vertices = 256;
static std::mutex stats_lock;
static std::atomic<long> drawn, moved;

static void note_frame(long meshes)
{
	std::lock_guard<std::mutex> hold(stats_lock); /* guilty */
	drawn += meshes;			      /* guilty */
	moved += meshes * vertices;		      /* guilty */
}

SEPARATE static void animate(std::vector<std::vector<float>> &meshes, float target)
{
	for (auto &mesh : meshes) {
		for (float &x : mesh)
			x += (target - x) * 0.125f;
#ifndef FIXED
		note_frame(1);
#endif
	}
#ifdef FIXED
	note_frame(meshes.size());
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1200000);
	uint64_t total = 0;

	std::vector<std::vector<float>> meshes(16, std::vector<float>(vertices, 1));
	for (long pass = 0; pass < passes; pass++) {
		animate(meshes, 1 + pass % 100);
		total += long(meshes[3][5]);
	}
	total += drawn + moved;
	printf("%llu\n", (unsigned long long)total);
}
