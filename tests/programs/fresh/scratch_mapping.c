/* Maps a new scratch area for each tile that it decodes. The fix keeps one.
 *
 * fault: page-faults in decode_tile
 * build: clang -O2
 * twin-size: 60000
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	TEXELS = 65536,
	BYTES = TEXELS * sizeof(uint32_t)
};

static uint32_t *map_scratch(void)
{
	uint32_t *area =
		mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	require(area != MAP_FAILED, "mmap");
	return area;
}

SEPARATE static uint32_t decode_tile(uint32_t tile)
{
	static uint32_t *texels;
	if (!texels)
		texels = map_scratch();
	for (int i = 0; i < TEXELS; i++)
		texels[i] = (i ^ tile) + (i >> 8); /* guilty */
	uint32_t corner = texels[tile % TEXELS];
#ifndef FIXED
	munmap(texels, BYTES); /* guilty */
	texels = NULL;
#endif
	return corner;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 3400);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++)
		total += decode_tile(pass);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
