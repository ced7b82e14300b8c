/* A simulated PMU, linked in place of perf_open(). It never ships.
 *
 * Its events have scrambled names and hidden causes. What is running is known to it alone: it sees
 * which kernel the sweep calls, and is told which of a program's functions have which fault.
 * Software events and tracepoints go to the real kernel. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

#define MOST_CAUSES 64

/* What users meet in virtual machines. */
enum breakage {
	BROKEN_NOTHING,
	BROKEN_REFUSED,	  /* the event does not open */
	BROKEN_ZERO,	  /* it opens, runs and stays at 0 */
	BROKEN_IDLE,	  /* its group opens and never runs */
	BROKEN_WILD,	  /* it counts far more than a CPU can do */
	BROKEN_UNSAMPLED, /* it counts, and no overflow arrives */
	BREAKAGES,
};

struct simulator_config {
	uint64_t seed;
	/* "spr" or "amd64_fam19h_zen4": libpfm4's table is the truth, and the CPU has the counters
	 * of that model. NULL for invented events. */
	const char *table;
	unsigned events;   /* in sysfs, beside the generic ones */
	unsigned counters; /* general ones */
	bool fixed;	   /* as on Intel: one more counter for cycles, and one for instructions */
	bool watchdog; /* counts cycles all the time, so that a full group opens and never runs */
	/* Adds top-down metrics, mem-loads-aux, an off-core event and an any-thread one. */
	bool special_events;
	bool unmixed;	   /* each planted event follows its one pathology alone */
	bool unprivileged; /* as at perf_event_paranoid 2 */
	/* A file that lists the online CPUs, of 128 possible, and may change. NULL for the real
	 * ones. */
	const char *online;
	bool linux_6_1; /* ibs_op cannot be bound to a task */
	enum breakage breakage;
	const char *broken; /* the events that have it, by name, with commas; NULL for all */
	/* Slowdowns are invented, and the counted sweep runs no kernel: quick, and deaf to load. */
	bool instant;
	bool unforked;	 /* with `instant`: no process per kernel, which is slow under sanitizers */
	bool tagged_ops; /* as on AMD: no counter is precise, but the PMU ibs_op is */
	uint64_t datum;	 /* the offset in the program that precise samples access; 0 for none */
	/* Of programs: "function=pathology:cost,...", or NULL. A function is a shell pattern, or
	 * SYSTEM for the system's libraries. */
	const char *faults;
};

enum hidden_kind {
	HIDDEN_DEAD,
	HIDDEN_DECOY,	   /* differs from row to row, whatever the fault */
	HIDDEN_PLANTED,	   /* follows one pathology, and up to three others more weakly */
	HIDDEN_SHARED,	   /* follows three, each with its own weight */
	HIDDEN_MINUEND,	   /* a pathology under a much larger nuisance, */
	HIDDEN_SUBTRAHEND, /* and that nuisance alone */
	HIDDEN_OPERATIONS, /* a sum of the operations below */
	HIDDEN_TABLED,	   /* what its encoding stands for in the table */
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
	char name[48]; /* as the product calls it */
	uint32_t type;
	uint64_t config, config1;
	enum hidden_kind kind;
	uint64_t causes;	    /* bit n: pathology n of the catalogue */
	uint64_t main_cause;	    /* the bit with the largest weight */
	float weights[MOST_CAUSES]; /* counts per stall of each cause */
	unsigned operations;	    /* bit n: enum operation */
	bool constrained;	    /* fits only the first two counters */
	unsigned precise;	    /* the highest precise_ip that it takes */
};

struct simulator {
	struct simulator_config config;
	ARRAY(struct hidden_event) events;
	uint64_t shown; /* the causes that some counter follows */
};

extern struct simulator simulator;

/* Builds the machine for that seed, in place of any earlier one. */
void simulator_start(const struct simulator_config *config);
void simulator_stop(void);

/* The event of that kind whose main cause is the pathology, or NULL. */
const struct hidden_event *simulator_event_for(enum hidden_kind kind, const char *pathology);

/* False for a pathology that no counter shows: its code runs well, and only does needless work or
 * waits. */
bool simulator_shows(const char *pathology);
