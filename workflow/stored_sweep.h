/* Reading what still holds of a sweep in the data folder. It writes nothing. */
#pragma once

#include "db/store.h"
#include "workflow/current_sweep.h"

/* Replaces *current with that CPU's sweep, which may be empty. `measures` tells whether the caller
 * makes up for outdated rows. Returns 0 or a negative errno. */
int stored_sweep_load(struct store *store, const char *cpu_id, bool measures,
		      struct current_sweep *current);

/* Tells the listener what was left out. Returns 0, or -ENOENT if there are no rows to use. */
int stored_sweep_check(const struct current_sweep *current, const char *cpu_id,
		       const struct listener *listener);

/* Both steps, for that CPU or for this one if NULL. Returns 0 or a negative errno; the message of
 * -ENOENT names the other CPUs that have a sweep. */
int stored_sweep_read(const char *cpu_id, struct sweep **out, const struct listener *listener);
