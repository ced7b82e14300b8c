/* Whether what a counter gave can be believed. Hypervisors offer counters that only pretend. */
#pragma once

#include "profile/event.h"

/* Summed over an event's copies, threads and whole stints. */
struct counter_history {
	double count, seconds;
	double samples, due_samples; /* that came, and that its counts and periods call for */
	double top_rate;	     /* per second, in any stint */
};

/* Adds what one copy counted in a stint, while it ran for so many seconds. Of one that is not
 * whole, only the rate is kept. */
void counter_history_add(struct counter_history *history, double count, double seconds,
			 double period, bool whole);

/* What is wrong with it, to follow its name; NULL if nothing is. `rotations` is how many turns
 * each group should have had; with none, only the rate is judged. */
const char *counter_flaw(const struct event *event, bool is_denominator,
			 const struct counter_history *history, double rotations);
