/* From the overflow samples of counters that took turns, to counts over the whole run.
 *
 * A counter that ran a tenth of the time may have met one function for much more or less than a
 * tenth of that function's time. Its group's copy of the denominator shows how much: each
 * function's samples are scaled by the part of its denominator that the group saw. */
#pragma once

#include <stdbool.h>

#include "base/array.h"

/* One copy of an event in one group. */
struct estimate_counter {
	size_t event;
	size_t below;	       /* the counter of its denominator in the same group, or NONE */
	double total, seconds; /* as read, and for how long it ran */
	double share;	       /* of the time for which it ran */
	double sampled;	       /* sum of its samples' periods */
	double samples;
	bool divides; /* it is a denominator, which no running code lacks */
};

struct estimate_cell {
	double sum, squares; /* of the samples' periods */
};

/* A site or a function. */
struct estimate_place {
	size_t owner; /* a site's function */
	double seconds;
	struct estimate_cell *cells; /* one per counter; NULL before its first overflow */
};

/* A zeroed one is empty. Add all counters before the first sample. */
struct estimate {
	ARRAY(struct estimate_counter) counters;
	ARRAY(struct estimate_place) sites, functions;
	double seconds;
};

struct estimate_value {
	double count, variance;
};

/* Sites and functions are small indexes of the caller's choice; a site stays in one function. */
void estimate_add_time(struct estimate *estimate, size_t site, size_t function, double seconds);
void estimate_add_overflow(struct estimate *estimate, size_t site, size_t function, size_t counter,
			   double period);

/* Once `total` and `share` are set: the share of time for which any copy of the event ran. */
double estimate_share(const struct estimate *estimate, size_t event);
/* The event's count at a site. Counts and variances add up over sites. */
struct estimate_value estimate_at(const struct estimate *estimate, size_t site, size_t event);

void estimate_clear(struct estimate *estimate);
