#include "collector/capture/glimpses.h"

#include <glib.h>
#include <math.h>

#define GLIMPSE_SECONDS 0.0005
#define MEMORY_SECONDS 0.1
/* Each thread loses half a period on average: with one start for so many, that is 4%. */
#define PERIODS_PER_START 12

void glimpses_saw_thread(struct glimpses *glimpses)
{
	glimpses->recent_starts += ++glimpses->starts > glimpses->least_starts;
}

void glimpses_saw_process(struct glimpses *glimpses, double life, double start, double period)
{
	if (++glimpses->starts > glimpses->least_starts)
		glimpses->recent_starts += CLAMP((life - start) / (period / 2), 0, 1);
	glimpses->recent_periods += fmin(life, start) / period;
}

void glimpses_saw_period(struct glimpses *glimpses)
{
	glimpses->recent_periods++;
}

bool glimpses_plan(struct glimpses *glimpses, double period, double now)
{
	double fading = exp((glimpses->faded - now) / fmax(MEMORY_SECONDS, 20 * period));
	double starts = glimpses->recent_starts *= fading;
	double periods = glimpses->recent_periods *= fading;
	bool was_needed = glimpses->needed;

	glimpses->faded = now;
	glimpses->needed = starts > (was_needed ? 0.5 : 1.5) * fmax(periods / PERIODS_PER_START, 1);
	if (glimpses->needed && !was_needed)
		glimpses->closed = glimpses->due = now;
	return glimpses->needed && now >= glimpses->due;
}

void glimpses_open(struct glimpses *glimpses, double now)
{
	glimpses->open = true;
	glimpses->opened = now;
	glimpses->due = now + GLIMPSE_SECONDS;
}

void glimpses_close(struct glimpses *glimpses, double period, double now)
{
	double length = now - glimpses->opened;
	double pause = GLIMPSE_SECONDS * fmax(period / GLIMPSE_PERIOD - 1, 0);

	glimpses->sample_seconds =
		fmin(GLIMPSE_PERIOD * (now - glimpses->closed) / length, 8 * period);
	glimpses->open = false;
	glimpses->closed = now;
	glimpses->due = now + pause * g_random_double_range(0.5, 1.5);
}
