/* Whether the program keeps every CPU busy. If so, all that advise does is the program's loss. */
#pragma once

#include <stdbool.h>

/* A zeroed one has seen nothing. */
struct saturation {
	bool saturated;
	unsigned cpus;	    /* that advise may use */
	double since, used; /* the start of the stretch being judged, and the CPU time by then */
	double began, moved;
};

/* `used` is the CPU time so far of the program and advise together. */
void saturation_update(struct saturation *saturation, double used, double now);

/* Now and then moves the calling thread to the next CPU. The scheduler would leave it on one, and
 * a program that divides its work evenly would wait for the one thread that bore the whole cost. */
void saturation_move_on(struct saturation *saturation, double now);
