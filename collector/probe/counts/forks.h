/* Branches on values that bursts do not know, as on a vector register after a perf sample. Only the
 * samples can tell whether one is mispredicted: they then land at the start of both its ways. */
#pragma once

#include "collector/probe/counts/trace.h"

/* One process's. A zeroed one is empty. */
struct forks {
	ARRAY(struct fork) all;
	struct map by_pc;
};

/* The pass that marks the steps which surprise the CPU, and those right after them. It comes after
 * mark_accesses(). `memory` is the burst's. */
void mark_surprises(struct trace *trace, struct forks *forks, struct memory *memory);

/* A sample landed at `pc`. */
void forks_land(struct forks *forks, uint64_t pc, double seconds);
void forks_forget_landings(struct forks *forks);

/* From 0 to 1: how evenly samples divide between the ways of a fork that `pc` lies behind. With
 * `unordered`, only forks on data in no order count. */
double forks_balance(const struct forks *forks, uint64_t pc, bool unordered);

void forks_clear(struct forks *forks);
