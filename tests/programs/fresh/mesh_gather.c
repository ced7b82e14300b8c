/* Measures the edges of a mesh whose vertices are numbered in no order. The fix numbers them along
 * the surface.
 *
 * fault: random-access in edge_lengths
 * build: gcc -O2
 * twin-size: 430
 */
#include "../workload.h"

enum {
	VERTICES = 1 << 21,
	SCATTER = 1234577
};

static struct vertex {
	int64_t x, y, z, w;
} vertices[VERTICES];

static uint32_t strip[VERTICES];

SEPARATE static uint64_t edge_lengths(int first)
{
	uint64_t length = 0;

	for (int i = first; i < first + VERTICES / 8 - 1; i++) {
		const struct vertex *from = &vertices[strip[i]], *to = &vertices[strip[i + 1]];
		length += llabs(from->x - to->x) + llabs(from->y - to->y) +
			  llabs(from->z - to->z); /* guilty */
	}
	return length;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 65);
	uint64_t total = 0;

	for (uint32_t i = 0; i < VERTICES; i++) {
#ifdef FIXED
		strip[i] = i;
#else
		strip[i] = (i ^ i >> 7) * SCATTER % VERTICES;
#endif
	}
	for (int i = 0; i < VERTICES; i++)
		vertices[strip[i]] = (struct vertex){ i % 1000, i / 1000, i % 7, 1 };
	for (long pass = 0; pass < passes; pass++)
		total += edge_lengths(pass % 8 * (VERTICES / 8));
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
