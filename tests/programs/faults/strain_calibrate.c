/* Calibrates gauge readings into an array that starts 4 KiB and 16 bytes after them, so loads
 * seem to depend on earlier stores. The fix moves the output by half a page.
 *
 * fault: 4k-aliasing in calibrate
 * build: gcc -O2
 * twin-size: 3800000
 */
#include "../workload.h"

enum {
	GAUGES = 1024
};

struct rig {
	float raw[GAUGES];
	float gain, zero;
	uint64_t sweeps;
#ifdef FIXED
	char padding[2048];
#endif
	float strain[GAUGES];
};

SEPARATE static void calibrate(struct rig *rig)
{
	float gain = rig->gain, zero = rig->zero;

	for (int i = 0; i < GAUGES; i++)
		rig->strain[i] = (rig->raw[i] - zero) * gain; /* guilty */
	rig->sweeps++;
}

int main(int argc, char **argv)
{
	static _Alignas(64) struct rig rig = { .gain = 0.25F, .zero = 512 };
	long sweeps = size_argument(argc, argv, 6100000);
	uint64_t seed = 23;
	double total = 0;

	for (int i = 0; i < GAUGES; i++)
		rig.raw[i] = (float)random_below(&seed, 4096);
	for (long sweep = 0; sweep < sweeps; sweep++) {
		calibrate(&rig);
		total += rig.strain[sweep % GAUGES];
	}
	printf("%lu %.2f\n", rig.sweeps, total);
	return 0;
}
