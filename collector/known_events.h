/* The events that this build records on every CPU, for those who hold only a stored copy. */
#pragma once

#include "profile/event.h"

/* Adds the descriptors of the portable sources. */
void known_events_add(struct event_table *table);

/* Sets `description` in the table's events of those sources, wherever this build has words. */
void events_describe(struct event_table *table, unsigned sources);
