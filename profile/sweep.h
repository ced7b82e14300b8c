/* What was measured on the kernels of one CPU. */
#pragma once

#include "profile/cpu.h"
#include "profile/event.h"

enum method {
	METHOD_COUNTED,	 /* every counter, around whole runs: for ranking and the audit */
	METHOD_RECORDED, /* one region, as the recorder saw it: for the net too */
};

enum role {
	ROLE_FAULT,	  /* the kernel with the fault */
	ROLE_COUNTERCASE, /* the same job without it */
	ROLE_HEALTHY,	  /* a look-alike or plain healthy code, which has no slow twin */
};

/* An operation whose number a kernel knows exactly. */
struct operation_count {
	char *operation; /* "loads": the same words as an event's claim */
	double count;
};

/* The flavour of a row that comes from the commands of a workloads file, and not from a kernel. Its
 * family is the workload's lineage. */
#define FLAVOUR_COMMAND "command"
/* As `also`: it may have any other pathology. */
#define ALSO_UNKNOWN "*"

struct measurement {
	enum method method;
	enum role role;
	enum access access;
	char *pathology; /* whose file the kernel is in; "" for the healthy set */
	char *family;
	char *also;	  /* comma-separated pathologies that it may have as well, or NULL */
	char *flavour;	  /* how the kernel was compiled */
	unsigned variant; /* seeds its parameters */
	double slowdown;  /* time with the fault over time without; 1 for ROLE_HEALTHY */
	double cost;	  /* the label: share of this region's time that the counter-case saves */
	double running, blocked; /* seconds, summed over threads */
	double samples;		 /* 0 when counted */
	float *counts;		 /* one per event of the table that goes with it */
	ARRAY(struct operation_count) known;
};

struct sweep {
	struct cpu cpu;
	struct event_table events;
	ARRAY(struct measurement) rows;
};

/* Where a sweep puts its results. A unit is the work that stands or falls together: it is stored
 * whole or not at all, and a resumed sweep skips the units that are done. */
struct sweep_sink {
	void *context;
	bool (*is_done)(void *context, const char *unit);
	/* `n` may be 0. Returns 0 or a negative errno, which ends the sweep. */
	int (*store)(void *context, const char *unit, const struct event_table *events,
		     const struct measurement *rows, size_t n);
};

bool measurement_is_command(const struct measurement *row);

/* A copy that owns its parts, with `n_counts` counts that are all missing. */
struct measurement measurement_copy(const struct measurement *row, size_t n_counts);
/* Frees what the measurement owns. */
void measurement_clear(struct measurement *row);
void sweep_drop_commands(struct sweep *sweep);
/* Frees its rows and events. */
void sweep_clear(struct sweep *sweep);
/* Accepts NULL. */
void sweep_free(struct sweep *sweep);
