/* Where the time of a run went: measured, with no model.
 *
 * The run is the CPU time of all threads, plus the time in which none of them ran because all were
 * blocked, plus the time that threads waited for locks while a CPU was free. So an idle worker or a
 * parent in wait() takes no share while others work. Every share is of that whole, from 0 to 1, and
 * every list has the largest first. */
#pragma once

#include "profile/recording.h"

/* A line to edit, with all the time that is spent in it and in the libraries that it calls. Without
 * lines it is a function, and `place.system` is set if even that is not the user's. */
struct hot_spot {
	struct frame place; /* `function` is the real function, not an inlined one */
	char *inlined;	    /* the function inlined there that holds the line, or NULL */
	char *callee;	    /* the library function that takes most of its time, or NULL */
	char *process;
	double share;
	double kernel, blocked; /* the parts of `share` in the kernel, and waiting */
};

/* What a language's runtime does for itself. It is in no hot spot. */
struct runtime_time {
	char *name; /* "Go's garbage collector" */
	double share;
};

/* The time of one line, as in a hot spot. */
struct line_share {
	char *file, *source_hash;
	unsigned line;
	double share;
};

/* A real function: what was inlined into it is part of it. */
struct function_time {
	struct frame frame; /* without a line; `function` is NULL if it has no name */
	double self;	    /* in its own instructions, so neither in the kernel nor waiting */
	double total;	    /* with all that it calls and waits for; recursion counts once */
	/* Samples are unequal, so these are how many equal ones would be as exact. The standard
	 * error of `self` is about self / sqrt(self_samples). */
	double self_samples, total_samples;
	ARRAY(struct line_share) lines; /* of a hot function of the user's; by file and line */
};

/* One system call from one function. */
struct system_call_time {
	char *name;
	struct frame caller; /* as a hot spot's place: the function's line with most of the time */
	double share;	     /* CPU time in the kernel */
	double blocked;	     /* waiting, besides that */
};

/* What threads waited for at one place. Sorted by `share`, and then by `seconds`. */
struct wait_time {
	enum wait_kind kind;
	char *system_call;  /* or NULL */
	struct frame place; /* as a hot spot's */
	double seconds;	    /* summed over threads, whether or not others ran meanwhile */
	double share;	    /* the part that held the program up */
};

/* It owns its strings, so it outlives the recordings. */
struct account {
	double seconds; /* the whole that the shares are of */
	double samples;
	/* They add up to 1, or are all 0 if `seconds` is. `unjudged` is the CPU time that the
	 * kernel reports and no sample stands for. */
	double user, kernel, blocked, unjudged;
	bool unjudged_known; /* the recording has the kernel's figure; version 1 does not */

	ARRAY(struct hot_spot) hot_spots;
	ARRAY(struct runtime_time) runtimes;
	ARRAY(struct function_time) functions; /* by `self`, and then by `total` */
	ARRAY(struct system_call_time) system_calls;
	ARRAY(struct wait_time) waits;
};

/* The caller account_free()s it. */
struct account *account_new(const struct recording *recording);
/* Adds a copy of `one`, as if the runs were made in turn. `all` may start zeroed. */
void account_add(struct account *all, const struct account *one);
/* Accepts NULL. */
void account_free(struct account *account);

/* The CPU seconds that the kernel reports and no sample stands for. */
double recording_unsampled_seconds(const struct recording *recording);

/* For each stack, the part of its blocked seconds that held the program up, as above.
 * Its share of the run is (running + that) / account.seconds. The caller g_free()s the array. */
double *recording_standstill(const struct recording *recording);

/* The place of the hot spot that the stack's time goes to, with the recording's own strings.
 * `*inlined` is set as in a hot spot. */
struct frame stack_spot(const struct recording *recording, const struct stack *stack,
			const char **inlined);

/* The same for two places of one hot spot. */
uint64_t frame_spot_key(const struct frame *place);

/* The same for two frames of one function, also in two runs or builds of a program. */
uint64_t frame_function_key(const struct frame *frame);
