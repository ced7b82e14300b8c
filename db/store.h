/* The sweep store, advise.db: what was measured on each CPU. Several processes may use it at once.
 * Every int result is 0 or a negative errno. docs/formats.md describes the schema. */
#pragma once

#include "profile/sweep.h"

enum {
	STORE_VERSION = 1,
};

struct store;

enum store_mode {
	STORE_READ,  /* -ENOENT if there is no such file; needs no right to write */
	STORE_WRITE, /* creates the file if need be */
};

struct stored_cpu {
	struct cpu cpu;
	size_t events, units;
	size_t counted, recorded; /* rows, by method */
};

int store_open(struct store **out, const char *path, enum store_mode mode);
/* Accepts NULL. */
void store_close(struct store *store);

/* A sink for that CPU, valid until store_close(). Each unit is one transaction, and storing one
 * that is done changes nothing. Events are matched by name and meaning, and keep the order of first
 * arrival. */
int store_sink(struct store *store, const struct cpu *cpu, struct sweep_sink *sink);
/* The same, but a unit with rows takes the place of the one that has its name. */
int store_replacing_sink(struct store *store, const struct cpu *cpu, struct sweep_sink *sink);

/* Passes each unit of that CPU that `sink` has not done to `sink`, in the order of storing. */
int store_copy(struct store *store, const char *cpu_id, const struct sweep_sink *sink);

/* Makes all that is stored in between one transaction. store_batch_end() commits it, or undoes it
 * if `err` is not 0 or a call in between failed; it returns `err`, or else its own result. */
int store_batch_begin(struct store *store);
int store_batch_end(struct store *store, int err);

/* Sets *cpu to the stored description of that CPU, if there is one. */
int store_cpu(struct store *store, const char *cpu_id, struct cpu *cpu);

/* Fills an empty table with the events that are stored for that CPU. */
int store_events(struct store *store, const char *cpu_id, struct event_table *events);

/* The CPUs, sorted by id. The caller g_free()s *out. */
int store_cpus(struct store *store, struct stored_cpu **out, size_t *n);
