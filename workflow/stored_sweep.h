/* Reading a sweep from the data folder, for the commands that only look at one. */
#pragma once

#include "profile/sweep.h"

/* Reads the sweep of that CPU, or of this one for NULL. Returns 0 or a negative errno; -ENOENT if
 * there is none, and the message then names the CPUs that have one. */
int stored_sweep_read(const char *cpu_id, struct sweep **out);
