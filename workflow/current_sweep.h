/* The part of a stored sweep that still holds: rows of the kernels that this program has, and
 * counts of events in the sense that it gives them. docs/training.md has the rules. */
#pragma once

#include "base/listener.h"
#include "models/archive.h"

/* A zeroed one is empty. */
struct current_sweep {
	struct sweep sweep;
	GHashTable *done; /* the work that need not be repeated, by the names that sweeps give it */
	GHashTable *taken; /* the stored names of units with other events, which must stay */
	/* Pathologies that have rows of some method from other kernels only; "" is the healthy set.
	 */
	ARRAY(char *) outdated;
	bool lacks_recorded; /* one of them has no recorded rows left */
	/* Set the first where nothing is to be measured. A sweep made wholly by the first release,
	 * whose rows at least agree with each other, is then kept though its kernels have changed.
	 */
	bool accepts_first_release, is_of_first_release;
	size_t changed_events; /* whose counts were left out of rows that are used */
};

/* Moves what still holds into an empty *current, and clears the archive. */
void current_sweep_take(struct current_sweep *current, struct archive *archive);
void current_sweep_clear(struct current_sweep *current);

/* Says what was left out, in words for the user; NULL if nothing was. The caller g_free()s it. */
char *current_sweep_gaps(const struct current_sweep *current);

struct resumption {
	const struct current_sweep *current;
	struct sweep_sink store;
	bool again; /* nothing counts as done */
};

/* Skips the work that is done, and passes the rest on under names that say which kernels and
 * events it was measured with. It is valid while *resumption is. */
struct sweep_sink resumption_sink(struct resumption *resumption);
