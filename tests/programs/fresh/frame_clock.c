/* Works out each frame's time in long double, and then moves thousands of particles. The fix,
 * double, gains nothing.
 *
 * fault: slow-instruction in frame_time
 * build: gcc -O3 -march=native
 * twin-size: 1400000
 */
#include "../workload.h"

enum {
	PARTICLES = 3500
};
#ifdef FIXED
typedef double seconds;
#else
typedef long double seconds;
#endif
static float places[PARTICLES], speeds[PARTICLES];

SEPARATE static float frame_time(long frame)
{
	return (float)((seconds)(frame % 64) / 64 + 1); /* guilty */
}

SEPARATE static void move(float pull)
{
	for (int i = 0; i < PARTICLES; i++) {
		speeds[i] = speeds[i] * 0.9f + (pull - places[i]) * 0.05f;
		places[i] += speeds[i];
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 2000000);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++) {
		move(frame_time(pass));
		total += (uint64_t)(100 * places[7] + 100);
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
