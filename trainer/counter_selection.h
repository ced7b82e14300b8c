/* Which of a CPU's hardware events a run should count. */
#pragma once

#include "trainer/train.h"

/* Adds to `counters` the hardware events, with their partners and denominators, that tell the
 * pathologies apart best in the sweep's counted rows: at most `budget` in all, the most useful
 * first. */
void select_counters(struct event_table *counters, const struct sweep *sweep,
		     const struct train_options *options, size_t budget);

/* Gives events that were selected earlier the partners that select_counters() gave them. */
void pair_counters(struct event_table *counters, const struct sweep *sweep,
		   const struct train_options *options);
