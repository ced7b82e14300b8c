/* The counters of one thread, with a ring of their own. No other thread inherits them.
 *
 * They are read in stints. A stint has one period for each counter, and is used whole or not at
 * all. */
#pragma once

#include "base/map.h"
#include "collector/capture/ring.h"
#include "collector/pmu/layout.h"

struct watch_counter {
	int fd;
	uint64_t period;
	struct group_counts {
		uint64_t count, enabled, running;
	} read;				     /* at the start of the stint */
	double count;			     /* in the last stint */
	double running;			     /* seconds, likewise */
	double recent_count, recent_running; /* both fade */
};

enum stint {
	STINT_WHOLE,
	STINT_LOSSY,   /* the ring overflowed, or the kernel throttled a counter */
	STINT_STALLED, /* for much of it no group ran, as on another type of core */
	STINT_KINDS,
};

struct watch {
	const struct layout *layout;
	ARRAY(struct watch_counter) counters; /* as in the layout */
	int tagged_fd;
	struct map by_id;
	struct ring ring;
	bool lossy;	   /* in this stint */
	double caution;	   /* the budget is divided by this, which grows with each loss */
	double seconds;	   /* that the thread ran in the last stint */
	double concurrent; /* counters that run at once */
};

struct overflow {
	size_t counter; /* NONE for a tagged operation */
	uint64_t ip, address;
	bool exact; /* `ip` is the very instruction, and `address` what it accessed or 0 */
};

/* Starts them, for a budget of samples per second. Returns 0, or a negative errno with nothing to
 * close. */
int watch_open(struct watch *watch, const struct layout *layout, pid_t tid, double budget);
void watch_close(struct watch *watch);

/* Makes the samples so far available. Then each call of watch_next() takes one, until it is false.
 */
void watch_refresh(struct watch *watch);
bool watch_next(struct watch *watch, struct overflow *overflow);

/* A stint ends in three steps: read the counts, take the samples, and begin the next. */
void watch_read(struct watch *watch);
enum stint watch_outcome(const struct watch *watch);
void watch_begin_stint(struct watch *watch, double budget);
