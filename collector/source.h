/* The interface of the event sources towards the recorder. */
#pragma once

#include "collector/capture/capture.h"
#include "collector/symbols/symbols.h"
#include "collector/tally.h"
#include "profile/cpu.h"

struct source_context {
	struct capture *capture; /* prepared, not yet running */
	struct tally *tally;
	struct symbols *symbols;
	const struct cpu *cpu;
	const struct event_table *counters; /* that the model wants, with their groups; or NULL */
	struct event_table *events;	    /* the recording's: add what will be counted */
	/* For the user: what could not be measured, and why. */
	void (*note)(void *listener, const char *text);
	void *listener;
};

/* A sample, and where the recorder has filed it. */
struct sighting {
	const struct sample *sample;
	size_t site;
	struct address_space *space;
	const uint64_t *backtrace; /* the pc, then return addresses */
	size_t depth;
	bool in_library;     /* the pc is in a system library */
	enum wait_kind wait; /* of a blocked sample */
};

struct event_source {
	enum source source;
	/* Returns 0 and sets *state, or a negative errno: the recorder goes on without this source,
	 * and notes error_text(), unless that is -ENODATA, "nothing to count". */
	int (*open)(void **state, const struct source_context *context);
	/* Every sample of every kind. */
	void (*sample)(void *state, const struct sighting *sighting);
	void (*tick)(void *state, double time); /* may be NULL */
	/* The process has ended or run exec; its code can still be looked up. May be NULL. */
	void (*leave)(void *state, pid_t pid);
	/* After the last sample: adds what only the whole run shows. */
	void (*finish)(void *state);
	void (*close)(void *state);
};

/* Each row of SOURCE_TABLE has a NAME_source, in the folder of that name. */
#define SOURCE_DECLARE(constant, name, portable) extern const struct event_source name##_source;
#define SOURCE_ADDRESS(constant, name, portable) &name##_source,
SOURCE_TABLE(SOURCE_DECLARE)
