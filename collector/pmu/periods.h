/* How many events a counter's sample stands for.
 *
 * The kernel's frequency mode starts at a period of 1, and so bursts whenever a rare event wakes.
 * Periods here are fixed for a while, and never much finer than suits the event's highest rate in
 * training. */
#pragma once

#include "profile/sweep.h"

/* Sets each counter's least_rate and most_rate from the sweep's counted rows. */
void periods_learn(struct event_table *counters, const struct sweep *sweep);

/* Per second, as known from training or else as befits any event. */
double periods_most_rate(const struct event *event);

/* The samples per second that all of a thread's counters may take together, once counters have run
 * for so many seconds. */
double periods_budget(double counted_seconds);

/* For so many samples per second, of an event that comes at `rate` per second; NAN if unknown. */
uint64_t period_for(const struct event *event, double rate, double samples);
