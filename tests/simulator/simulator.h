/* A simulated PMU, linked in place of perf_open(). It never ships.
 *
 * Its events have scrambled names and hidden causes. What is running is known to it alone: it sees
 * which kernel the sweep calls, and is told which of a program's functions have which fault.
 * Software events and tracepoints go to the real kernel. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

struct simulator_config {
	uint64_t seed;
	unsigned events;   /* in sysfs, beside the generic ones */
	unsigned counters; /* that the driver accepts in a group */
	bool watchdog;	   /* holds one of them, so that a full group opens and never runs */
	/* Slowdowns are invented, and the counted sweep runs no kernel: quick, and deaf to load. */
	bool instant;
	bool unforked;	 /* with `instant`: no process per kernel, which is slow under sanitizers */
	bool tagged_ops; /* as on AMD: no counter is precise, but the PMU ibs_op is */
	uint64_t datum;	 /* the offset in the program that precise samples access; 0 for none */
	const char *faults; /* of programs: "function=pathology:cost,..."; or NULL */
};

enum hidden_kind {
	HIDDEN_DEAD,
	HIDDEN_DECOY,	   /* differs from row to row, whatever the fault */
	HIDDEN_PLANTED,	   /* follows its one pathology */
	HIDDEN_SHARED,	   /* follows three */
	HIDDEN_MINUEND,	   /* a pathology under a much larger nuisance, */
	HIDDEN_SUBTRAHEND, /* and that nuisance alone */
	HIDDEN_OPERATIONS, /* a sum of the operations below */
};

enum operation {
	OP_CYCLES,
	OP_INSTRUCTIONS,
	OP_LOADS,
	OP_STORES,
	OP_TAKEN,
	OP_NOT_TAKEN,
	OPERATIONS,
};

/* As kernels name them. */
extern const char *const operation_names[OPERATIONS];

struct hidden_event {
	char name[40]; /* as the product calls it */
	uint32_t type;
	uint64_t config;
	enum hidden_kind kind;
	uint64_t causes;     /* bit n: pathology n of the catalogue */
	unsigned operations; /* bit n: enum operation */
	bool constrained;    /* fits only the first two counters */
};

struct simulator {
	struct simulator_config config;
	ARRAY(struct hidden_event) events;
};

extern struct simulator simulator;

/* Builds the machine for that seed, in place of any earlier one. */
void simulator_start(const struct simulator_config *config);
void simulator_stop(void);

/* The event of that kind that follows the pathology, or NULL. */
const struct hidden_event *simulator_event_for(enum hidden_kind kind, const char *pathology);
