/* Reading a sweep from the data folder, for the commands that only look at one. */
#pragma once

#include "cli/options.h"
#include "profile/sweep.h"

/* Into a const char *, for stored_sweep_read(). */
#define OPTION_CPU(variable)                                                                       \
	OPTION_TEXT("cpu", "ID", variable, "use the sweep of another core type, or an imported one")

/* Reads the sweep of that CPU, or of this one for NULL. Returns 0 or a negative errno; -ENOENT if
 * there is none, and the message then names the CPUs that have one. */
int stored_sweep_read(const char *cpu_id, struct sweep **out);
