/* One run of a program, with every address already resolved. It holds no environment and none of
 * the program's memory. Every size_t below is an index into the recording's arrays. */
#pragma once

#include "profile/cpu.h"
#include "profile/event.h"

/* One line of a backtrace. What is unknown is NULL or 0. In a recording, a path under the folder
 * that it was made in is relative to that folder. */
struct frame {
	char *function; /* demangled */
	char *file;
	unsigned line, column;
	char *source_hash; /* SHA-256 of `file`; NULL if unreadable or newer than the binary */
	char *module;	   /* path of the executable or library */
	uint64_t offset;   /* the address as the module's own symbols count it */
	bool inlined;	   /* into the next frame outwards */
	bool system;	   /* a system library or header: not the user's to edit */
	bool script; /* a script's function, from a perf map; `line` is where it starts, or 0 */
	/* Of a nameless function's instructions: the same after a rebuild that only moves it. */
	char *fingerprint;
	uint64_t start; /* of a function with neither, as in `offset`; only version 1 needs it */
	/* What the call here leads to, as the user wrote it. Void in a stack's innermost frame. */
	char *callee;
	/* The work of a language's runtime that this frame starts: "Go's garbage collector". Such a
	 * frame is `system` too. A function that only does what its caller asks has none. */
	char *runtime;
};

/* All processes that ran one executable. */
struct process {
	char *name;
	int pid; /* of the first */
	unsigned instances;
};

/* A thread that was seen. With `tid` 0 it stands for all that were too many to tell apart. */
struct thread_span {
	int pid, tid;
	double first, last; /* the time that its samples cover; both 0 if that is unknown */
};

/* What a blocked thread waits for. The numbers are stored in files. */
enum wait_kind {
	WAIT_UNKNOWN,
	WAIT_LOCK,
	WAIT_CONDITION, /* also a join, barrier or semaphore */
	WAIT_CHILD,
	WAIT_DISK,
	WAIT_STREAM, /* a pipe, socket or terminal */
	WAIT_POLL,
	WAIT_SLEEP,
	WAIT_MEMORY,
	WAIT_KINDS,
};

/* The time spent under one backtrace. */
struct stack {
	size_t region;
	/* Innermost first; never empty. The innermost is at the instruction that the samples landed
	 * behind, if that is known and has a line in the same function. */
	ARRAY(size_t) frames;
	double running, blocked; /* seconds, summed over threads */
	double kernel;		 /* the part of `running` that was spent in the kernel */
	double variance;	 /* of its time: the sum of its samples' squared seconds */
	char *system_call;	 /* that it is in, or NULL */
	enum wait_kind wait;	 /* of its blocked time */
	/* It had none of the user's code, so the outermost frames are not its callers but the code
	 * that the thread ran last. This many of them. */
	unsigned borrowed;
	/* Its innermost function had only just been entered, so the time is that of the call. */
	bool just_called;
};

/* By how much of itself a sum of counts may differ when it is added in another order. */
#define COUNT_ROUNDING 1e-4

/* Packed, since these are most of a long recording. */
struct __attribute__((packed)) count {
	uint16_t event;
	float amount;
};

/* What one thread did under one stack in a stretch of the run: one sample, or in a long run
 * several. Its times are a part of the stack's, and its counts of the region's. */
struct moment {
	size_t stack, thread;
	double start, end; /* from the start of the recording */
	double running, blocked, kernel, samples, variance;
	ARRAY(struct count) counts; /* those that are not 0 */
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
	ARRAY(char *) command; /* the program alone, unless its arguments were asked for */
	bool arguments_kept;   /* they were asked for; version 1 has them without that */
	int exit_status;       /* as a shell gives it; -1 if the program was still running */
	int signal;	       /* that ended it, or 0 */
	bool attached;	       /* to a process that was already running */
	double seconds;
	struct cpu cpu;
	unsigned cpus; /* that the program could use */
	enum access access;
	unsigned sources;
	ARRAY(char *) notes; /* for the user: what could not be measured, and why */

	/* The CPU time that the kernel reports, sampled or not; both are 0 if it is unknown. */
	double user_seconds, kernel_seconds;
	unsigned outliving;  /* processes that were still at work when the main one ended */
	char *why_unsampled; /* why part of the program gave no samples, and the fix; or NULL */
	char *part;	     /* of a run that it was cut down to, as "thread 7"; NULL for all */

	struct event_table events;
	ARRAY(struct process) processes;
	ARRAY(struct frame) frames;
	ARRAY(struct stack) stacks;
	ARRAY(struct region) regions;
	ARRAY(struct phase) phases;

	/* A recording of version 1 has none of these. The moments add up to stacks and regions. */
	ARRAY(struct thread_span) threads;
	ARRAY(struct moment) moments;
	/* In their place it has this: the time that its threads waited for a CPU. */
	double queued_seconds;
};

/* The position in stack->frames of the place to edit: the innermost frame of the user's own code,
 * or 0 if there is none. *function is set to the position of the function that holds it. */
size_t stack_place(const struct recording *recording, const struct stack *stack, size_t *function);

/* The part of a language's runtime that the stack's time belongs to, or NULL. Such time has no line
 * to edit, whatever stack_place() gives. */
const char *stack_runtime(const struct recording *recording, const struct stack *stack);

/* The frames that the stack's time is charged to: not the borrowed ones, nor those of a function
 * that the user's code has just called. The result points into the stack's own. */
struct stack stack_charged(const struct recording *recording, const struct stack *stack);

/* The library function that the stack's place calls, as the user wrote it: "sscanf",
 * "std::regex::regex". NULL if there is none, or it has no name. The caller g_free()s it. */
char *stack_callee(const struct recording *recording, const struct stack *stack);

void moment_count(struct moment *moment, size_t event, double amount);

/* To follow "waiting for": "a lock". */
const char *wait_kind_words(enum wait_kind kind);

/* A copy with strings of its own. */
struct frame frame_copy(const struct frame *frame);
/* Frees what the frame owns. */
void frame_clear(struct frame *frame);
/* Accepts NULL and half-built recordings. */
void recording_free(struct recording *recording);
