/* The sweep of outside commands, before and after a fix. docs/workloads.md has the method. */
#pragma once

#include "collector/sweep/command_pair.h"
#include "collector/sweep/takes.h"

/* What the name of a unit says of the workload that it is of. */
struct command_unit {
	uint64_t workload; /* stays the same when its text or programs change */
	uint32_t version;
};

/* Returns false for a unit of kernels. */
bool command_unit_read(const char *name, struct command_unit *unit);

/* A workload that fails is reported and skipped, and it is an error if all do. Returns 0 or a
 * negative errno. What was stored before an error stays. */
int sweep_commands(const struct command_pairs *pairs, const struct recorded_options *options,
		   const struct sweep_sink *sink);
