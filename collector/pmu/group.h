/* Counters that run together in this process, and finding out by trial which ones can. */
#pragma once

#include "collector/pmu/counter.h"

/* Indexes into an event table. */
struct group {
	size_t n;
	size_t events[GROUP_MOST];
};

struct group_list {
	ARRAY_FIELDS(struct group);
};

/* Counts the group in every thread of this process while `work` runs, and writes its members'
 * elements of `counts`. It adds the leader that a member needs. Returns 0, -EBUSY if it did not run
 * all that time, or another errno. */
int group_count(const struct event_table *events, const struct group *group, void (*work)(void *),
		void *context, double *counts);

/* The same, but a group that fails is split, and an event that fails alone gets NaN. */
void group_count_or_split(const struct event_table *events, const struct group *group,
			  void (*work)(void *), void *context, double *counts);

/* Whether the group opens and also runs, which a counter held by someone else can prevent.
 * Returns 0 or group_count()'s error. */
int group_try(const struct event_table *events, const struct group *group);

/* How many copies of an event run at once: for one that fits any counter, the number of counters.
 */
size_t group_capacity(const struct event_table *events, size_t event);

/* Adds `event` if it is a member already or the group still runs with it. */
bool group_try_add(const struct event_table *events, struct group *group, size_t event);

/* Packs the table's counters into few groups, leaving out those that do not run even alone. */
void groups_pack(const struct event_table *events, struct group_list *groups);
