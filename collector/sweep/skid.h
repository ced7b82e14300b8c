/* How far the samples of a hardware event land from their cause. */
#pragma once

#include "profile/event.h"

/* Sets `skid` for each hardware event of the table that has none yet and that a kernel provokes.
 * It takes a few seconds, and some 30 ms an event. Call it before pmu_plan(). */
void skid_measure(struct event_table *counters);
