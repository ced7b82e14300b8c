/* Stall evidence. A timer sample lands right behind the instruction that holds the CPU up, so the
 * marks of that instruction tell a costly pattern from a harmless one. */
#pragma once

#include "collector/probe/counts/forks.h"
#include "collector/tally.h"

/* Where one process's samples landed. A zeroed one is empty. */
struct stalls {
	ARRAY(struct stall) all;
	ARRAY(size_t) recent; /* those that have had a sample since the last blaming */
	size_t bursts;
	struct map by_site;
	struct forks forks;
};

/* Adds the burst to its instructions' histories, counts its marks, and notes its sample. `previous`
 * is the instruction before the sample's in memory, or NULL. */
void stalls_add(struct stalls *stalls, struct trace *trace, size_t site,
		const struct instruction *previous);

/* Charges each sample to the marks behind it, as the bursts around its time showed them. Leaves it
 * empty. */
void stalls_charge(struct stalls *stalls, const struct histories *histories, const struct cpu *cpu,
		   const struct probe_events *events, struct tally *tally);
void stalls_clear(struct stalls *stalls);
