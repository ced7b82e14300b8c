/* Ages particles, which touches 4 bytes of each 64-byte record. The fix keeps the ages apart.
 *
 * fault: sparse-line-use in age_particles
 * build: clang -O2
 * twin-size: 6100
 */
#include "../workload.h"

enum {
	PARTICLES = 600000
};

struct particle {
	float position[3], velocity[3], colour[4], size, mass, spin[3];
#ifndef FIXED
	int32_t life;
#endif
};

static struct particle particles[PARTICLES];
#ifdef FIXED
static int32_t lives[PARTICLES];
#define LIFE(i) lives[i]
#else
#define LIFE(i) particles[i].life
#endif

SEPARATE static int age_particles(int32_t elapsed)
{
	int expired = 0;

	for (int i = 0; i < PARTICLES; i++) {
		LIFE(i) = (LIFE(i) - elapsed) & 0xffff; /* guilty */
		expired += LIFE(i) < 100;
	}
	return expired;
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 480), total = 0;
	uint64_t seed = 31;

	for (int i = 0; i < PARTICLES; i++) {
		particles[i].mass = 1;
		LIFE(i) = (int32_t)random_below(&seed, 65536);
	}
	for (long frame = 0; frame < frames; frame++)
		total += age_particles(15 + (int)(frame % 3));
	printf("%ld %.0f\n", total, particles[frames % PARTICLES].mass);
	return 0;
}
