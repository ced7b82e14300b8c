#include "driver.h"
#include "kiss_fft.h"

enum {
	POINTS = 960
};
static kiss_fft_cpx in[POINTS], out[POINTS];

/* The signal's amplitude is 10 to the power of -setting. */
static void transform(void)
{
	kiss_fft_cfg plan = kiss_fft_alloc(POINTS, 0, NULL, NULL);

	for (int i = 0; i < POINTS; i++)
		in[i].r = next_random() / 4e9 * pow(10, -setting);
	REPEAT(100)
		kiss_fft(plan, in, out);
}

static void replan(void)
{
	kiss_fft_cfg plan = kiss_fft_alloc(POINTS, 0, NULL, NULL);

	REPEAT(100) {
		if (setting) {
			free(plan);
			plan = kiss_fft_alloc(POINTS, 0, NULL, NULL);
		}
		kiss_fft(plan, in, out);
	}
}

static void windowed(void)
{
	static float window[POINTS];
	kiss_fft_cfg plan = kiss_fft_alloc(POINTS, 0, NULL, NULL);

	for (int i = 0; i < POINTS; i++)
		window[i] = 0.5 - 0.5 * cos(2 * M_PI * i / POINTS);
	REPEAT(100) {
		for (int i = 0; i < POINTS; i++)
			in[i].r = (i ^ repeat) *
				  (setting ? 0.5 - 0.5 * cos(2 * M_PI * i / POINTS) : window[i]);
		kiss_fft(plan, in, out);
	}
}

MAIN(JOB(transform), JOB(replan), JOB(windowed))
