/* Maps a new arena for each request's scratch data and unmaps it afterwards.
 * The fix keeps one arena.
 *
 * fault: page-faults in handle_request
 * build: clang -O3 -march=native
 * twin-size: 93000
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	CELLS = 65536,
	BYTES = CELLS * sizeof(uint32_t)
};

static uint32_t *arena;

SEPARATE static uint32_t handle_request(uint32_t id)
{
	uint32_t best = 0;

	if (!arena)
		arena = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			     0);
	require(arena != MAP_FAILED, "mmap");
	uint32_t *rank = arena;

	for (uint32_t i = 0; i < CELLS; i++) {
		uint32_t mixed = (i + id) * 0x9e3779b1U;

		rank[i] = (mixed ^ mixed >> 15) * 0x85ebca6bU; /* guilty */
	}
	for (uint32_t i = 0; i < CELLS / 2; i++) {
		uint32_t pair = rank[i] / 2 + rank[i + CELLS / 2] / 2;

		best = pair > best ? pair : best;
	}
#ifndef FIXED
	munmap(arena, BYTES); /* guilty */
	arena = NULL;
#endif
	return best;
}

int main(int argc, char **argv)
{
	long requests = size_argument(argc, argv, 5500);
	uint32_t total = 0;

	for (long id = 0; id < requests; id++)
		total += handle_request(id * 7919);
	printf("%u\n", total);
	return 0;
}
