/* One run of a program, with every address already resolved. It holds no environment and none of
 * the program's memory. Every size_t below is an index into the recording's arrays. */
#pragma once

#include "profile/cpu.h"
#include "profile/event.h"

/* One line of a backtrace. What is unknown is NULL or 0. */
struct frame {
	char *function; /* demangled */
	char *file;
	unsigned line, column;
	char *source_hash; /* SHA-256 of `file`; NULL if unreadable or newer than the binary */
	char *module;	   /* path of the executable or library */
	uint64_t offset;   /* the address as the module's own symbols count it */
	bool inlined;	   /* into the next frame outwards */
	bool system;	   /* a system library or header: not the user's to edit */
};

/* All processes that ran one executable. */
struct process {
	char *name;
	int pid; /* of the first */
	unsigned instances;
};

/* The time spent under one backtrace. */
struct stack {
	size_t region;
	ARRAY(size_t) frames;	 /* innermost first; never empty */
	double running, blocked; /* seconds, summed over threads */
};

/* Where in a region one event mostly happened, and to what. */
struct clue {
	size_t event;
	size_t stack; /* may have no time of its own */
	char *object; /* "stats", or NULL */
	char *detail; /* "(global, 128 bytes): offsets 0 and 16", or NULL */
};

/* A loop, or the part of a function outside its loops, with the system code that it calls. */
struct region {
	size_t process;
	uint64_t function_offset; /* where the function starts, as in frame.offset */
	double running, blocked;
	double samples;
	float *counts; /* one per event; NaN is "not counted" */
	/* NULL if every count is exact or sampled by time. Else, one per event: */
	float *errors;	/* the count's standard error */
	float *counted; /* the share of time for which its counter ran */
	ARRAY(struct clue) clues;
};

/* A stretch of one thread's life, and the region that took most of it. */
struct phase {
	int tid;
	size_t region;
	double start, seconds; /* from the start of the recording */
	bool blocked;
};

struct recording {
	ARRAY(char *) command;
	int exit_status; /* as a shell gives it; -1 if the program was still running */
	int signal;	 /* that ended it, or 0 */
	bool attached;	 /* to a process that was already running */
	double seconds;
	struct cpu cpu;
	unsigned cpus; /* that the program could use */
	enum access access;
	unsigned sources;
	ARRAY(char *) notes; /* for the user: what could not be measured, and why */

	struct event_table events;
	ARRAY(struct process) processes;
	ARRAY(struct frame) frames;
	ARRAY(struct stack) stacks;
	ARRAY(struct region) regions;
	ARRAY(struct phase) phases;
};

/* The position in stack->frames of the place to edit: the innermost frame of the user's own code,
 * or 0 if there is none. *function is set to the position of the function that holds it. */
size_t stack_place(const struct recording *recording, const struct stack *stack, size_t *function);

/* A copy with strings of its own. */
struct frame frame_copy(const struct frame *frame);
/* Frees what the frame owns. */
void frame_clear(struct frame *frame);
/* Accepts NULL and half-built recordings. */
void recording_free(struct recording *recording);
