/* An event's descriptor: all that the trainer and the advisor may know of it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* The sources: constant, name, and whether its events mean the same on every CPU. A row's position
 * is its bit. Stored in files: never reorder it, and never renumber the enums of profile/. */
#define SOURCE_TABLE(X)                                                                            \
	X(PMU, pmu, false)                                                                         \
	X(OS, os, true)                                                                            \
	X(PROBE, probe, true)

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): each is one part of a list
#define SOURCE_POSITION(constant, name, portable) SOURCE_POSITION_##constant,
#define SOURCE_BIT(constant, name, portable) SOURCE_##constant = 1 << SOURCE_POSITION_##constant,
#define SOURCE_IF_PORTABLE(constant, name, portable) | (portable) * SOURCE_##constant
#define SOURCE_CHOICE(constant, name, portable) "|" #name
// NOLINTEND(bugprone-macro-parentheses)

enum { SOURCE_TABLE(SOURCE_POSITION) SOURCE_COUNT };

enum source {
	SOURCE_TABLE(SOURCE_BIT)
	SOURCE_ALL = (1 << SOURCE_COUNT) - 1,
	SOURCE_PORTABLE = 0 SOURCE_TABLE(SOURCE_IF_PORTABLE),
};
// clang-format on

/* The names, separated by "|". */
#define SOURCE_CHOICES (&SOURCE_TABLE(SOURCE_CHOICE)[1])

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a variable
#define SOURCE_EACH(source) for (enum source source = 1; source & SOURCE_ALL; source <<= 1)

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
	EVENT_PRECISE = 8,	/* its samples can name the very instruction */
	EVENT_AMBIENT = 16,	/* follows other load on the machine: never used for advice */
	/* An ordinary user cannot sample it: ranked, never used for advice. */
	EVENT_UNSAMPLED = 32,
};

struct event {
	char *name; /* "SOURCE:WHAT", unique in its table */
	enum source source;
	unsigned flags;
	/* What it counts, in plain words, or NULL. Static text that no file holds: the collector
	 * fills it in (collector/known_events.h). */
	const char *description;

	/* The value shown and learned is count / denominator's count * scale, in `unit`.
	 * With no denominator, the count is divided by the seconds spent running. */
	char *denominator;
	double scale;
	char *unit; /* "per 1,000 instructions" */

	char *claim; /* the operation that its name says it counts ("loads"), or NULL */

	char *pmu; /* sysfs name of its PMU, whose type may differ from boot to boot; or NULL */
	uint32_t type;
	uint64_t config, config1, config2;
	/* In a model, per second: what it nearly always reached in training, and the most. Both are
	 * 0 if unknown. */
	double least_rate, most_rate;
	uint32_t groups; /* in a model: bit g is set if it is counted in group g */
	/* Of a selected counter: the net reads the difference of the two, so they must share a
	 * group. They have one denominator. NULL, or a name that the table lacks, means none. */
	char *partner;
};

/* A zeroed table is empty. Counts everywhere are float arrays in its order; NaN is "missing". */
struct event_table {
	ARRAY_FIELDS(struct event);
	GHashTable *by_name;
};

/* Copies `event` in, unless its name is there already. Returns its index. */
size_t event_table_add(struct event_table *table, const struct event *event);
/* The index of that name, or NONE; NONE for NULL too. */
size_t event_table_find(const struct event_table *table, const char *name);
void event_table_clear(struct event_table *table);

/* Differs between two events of one name whose counts or values do not mean the same. */
uint32_t event_meaning(const struct event *event);
/* Like event_table_add(), but if the name is there with another meaning, this event gets a place
 * of its own as "NAME@MEANING". */
size_t event_table_add_meaning(struct event_table *table, const struct event *event);
/* Its name without such an ending. The caller g_free()s it. */
char *event_plain_name(const struct event *event);

/* `n` counts, all missing. The caller g_free()s them. */
float *counts_new(size_t n);

/* Turns counts into values as each descriptor says; a value without a denominator is NaN.
 * Both arrays have table->n elements. */
void event_table_values(const struct event_table *table, const float *counts, double running,
			float *values);

/* Whether the number is the bit of one source. */
bool is_source(unsigned bits);
/* For one bit. */
const char *source_name(enum source source);
/* Those of a mask, separated by commas. The caller g_free()s it. */
char *source_names(unsigned sources);
/* "timer", "user" or "kernel". */
const char *access_name(enum access access);
