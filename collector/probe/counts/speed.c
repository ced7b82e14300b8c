#include "collector/probe/counts/speed.h"

#include <math.h>

#define FASTEST_NS 0.02
#define SLOWEST_NS 25.0

enum {
	SAME_LOOP_BYTES = 1024,
	SHORTEST_BURST = 100,
	/* A counter that wraps between samples seems slow. It betrays itself by stepping back. */
	WRAP_PENALTY = 12,
};

static bool agree(double a, double b)
{
	return a && fabs(a - b) <= 0.25 * fabs(a);
}

double speedometer_read(struct speedometer *speedometer, const struct trace *trace)
{
	const struct sample *sample = trace->sample;
	const struct snapshot *now = &sample->snapshot, *after = &trace->burst.after;
	struct pace *last =
		&speedometer->threads[(size_t)sample->tid % G_N_ELEMENTS(speedometer->threads)];
	bool same_loop = last->tid == sample->tid &&
			 now->pc - last->pc + SAME_LOOP_BYTES < 2 * SAME_LOOP_BYTES;
	double fastest = 0;

	for (size_t r = 0; r < G_N_ELEMENTS(now->registers); r++) {
		bool known =
			(now->known & after->known) >> r & 1 && trace->burst.n >= SHORTEST_BURST;
		double ahead = (double)(int64_t)(after->registers[r] - now->registers[r]);
		double slope = known ? ahead / (double)trace->burst.n : 0, nanoseconds = 0;

		if (same_loop && agree(slope, last->slopes[r])) {
			double instructions =
				(double)(int64_t)(now->registers[r] - last->registers[r]) / slope;

			if (instructions > BURST_ROOM)
				nanoseconds = sample->seconds * 1e9 / instructions;
			last->credit[r] =
				MIN(last->credit[r] + (instructions > 0 ? 1 : -WRAP_PENALTY),
				    3 * WRAP_PENALTY);
		}
		if (last->credit[r] > 2 && nanoseconds > FASTEST_NS && nanoseconds < SLOWEST_NS &&
		    agree(nanoseconds, last->nanoseconds[r]) && (!fastest || nanoseconds < fastest))
			fastest = nanoseconds;
		last->credit[r] = MAX(last->credit[r], -3 * WRAP_PENALTY);
		last->registers[r] = now->registers[r];
		last->slopes[r] = slope;
		last->nanoseconds[r] = nanoseconds;
	}
	last->tid = sample->tid;
	last->pc = now->pc;
	return fastest;
}
