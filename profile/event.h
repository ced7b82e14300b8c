/* An event's descriptor: all that the trainer and the advisor may know of it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* Stored in files: never renumber the enums of profile/. */
enum source {
	SOURCE_PMU = 1,
	SOURCE_OS = 2,
	SOURCE_PROBE = 4,
	SOURCE_ALL = 7,
};

/* How samples were taken. Each level sees a program a little differently. */
enum access {
	ACCESS_TIMER,  /* a traced CPU-clock timer: perf_event_open is denied */
	ACCESS_USER,   /* perf samples in user mode only */
	ACCESS_KERNEL, /* perf samples in the kernel too */
	ACCESS_LEVELS,
};

enum event_flag {
	EVENT_COUNTER = 1,	/* opened with perf_event_open, by the encoding below */
	EVENT_UNCORE = 2,	/* counts a whole socket: ranked, never used for advice */
	EVENT_NEEDS_KERNEL = 4, /* means nothing below ACCESS_KERNEL */
	EVENT_PRECISE = 8,	/* can be sampled without skid */
	EVENT_AMBIENT = 16,	/* follows other load on the machine: never used for advice */
};

struct event {
	char *name; /* "SOURCE:WHAT", unique in its table */
	enum source source;
	unsigned flags;

	/* The value shown and learned is count / denominator's count * scale, in `unit`.
	 * With no denominator, the count is divided by the seconds spent running. */
	char *denominator;
	double scale;
	char *unit; /* "per 1,000 instructions" */

	char *claim; /* the operation that its name says it counts ("loads"), or NULL */

	char *pmu; /* sysfs name of its PMU, whose type may differ from boot to boot; or NULL */
	uint32_t type;
	uint64_t config, config1, config2;
	double skid; /* share of its samples that land outside the guilty function; 0 if unknown */
	uint32_t groups; /* in a model: bit g is set if it is counted in group g */
};

/* A zeroed table is empty. Counts everywhere are float arrays in its order; NaN is "missing". */
struct event_table {
	struct event *at;
	size_t n, room;
	GHashTable *by_name;
};

/* Copies `event` in, unless its name is there already. Returns its index. */
size_t event_table_add(struct event_table *table, const struct event *event);
/* The index of that name, or NONE; NONE for NULL too. */
size_t event_table_find(const struct event_table *table, const char *name);
void event_table_clear(struct event_table *table);

/* `n` counts, all missing. The caller g_free()s them. */
float *counts_new(size_t n);

/* Turns counts into values as each descriptor says; a value without a denominator is NaN.
 * Both arrays have table->n elements. */
void event_table_values(const struct event_table *table, const float *counts, double running,
			float *values);

/* "pmu", "os" or "probe", for one bit. */
const char *source_name(enum source source);
/* Those of a mask, separated by commas. The caller g_free()s it. */
char *source_names(unsigned sources);
/* "timer", "user" or "kernel". */
const char *access_name(enum access access);
