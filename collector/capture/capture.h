/* Follows a program with its threads and children, and samples them without disturbing them. */
#pragma once

#include "collector/sample.h"
#include "profile/event.h"

struct capture;

struct capture_options {
	char *const *command; /* the program to start, or NULL to attach to */
	pid_t pid;	      /* this one */
	enum access access;   /* the most to use; the capture steps down to what is permitted */
	bool trace;	      /* trace the program where nothing harmless can sample it */
	double delay;	      /* seconds to let pass before the first sample */
	double duration;      /* stop after so many seconds; 0 for no limit */
	int until_fd;	      /* stop once this is readable; -1 for none */
	double fixed_rate;    /* samples per CPU second; 0 to start densely and back off */
	/* If `pid` is held before its exec: has it call launch_follow(library) and go on. */
	void (*release)(void *holder, const char *library);
	void *holder;
};

struct capture_sink {
	void *context;
	void (*sample)(void *context, const struct sample *sample);
	/* The process has new code mappings; with `replaced`, it ran exec or its id was reused. */
	void (*remapped)(void *context, pid_t pid, bool replaced);
	void (*exited)(void *context, pid_t pid);
	/* Called as the watch begins, then every few milliseconds, later less often, and once at
	 * the end. */
	void (*tick)(void *context, double time);
	/* For the user: what could not be used, why, and the fix. */
	void (*note)(void *context, const char *text);
};

struct capture_result {
	int exit_status; /* as a shell gives it; -1 if the program is still running */
	int signal;
	double started, seconds; /* of the watch, which begins after the delay */
	/* The CPU time that the kernel reports for the program and all its descendants during the
	 * watch, sampled or not. */
	double user_seconds, kernel_seconds;
	unsigned outliving; /* processes that were still at work when the main one ended */
	/* Why part of the program could not be sampled, and the fix; static text, or NULL. */
	const char *why_unsampled;
};

/* A thread that has not ended. */
struct capture_thread {
	pid_t pid, tid;
	double born;  /* when it started; 0 if that was before the capture */
	bool waiting; /* it was blocked when last seen */
	unsigned threads_started, processes_started; /* by this one */
	/* Of those that have ended: the most CPU time that starting them can have cost unseen, and
	 * the time that their samples stand for. */
	double brief_seconds, offspring_seconds;
	bool shares_samples; /* with other new threads: its own do not add up to its CPU time */
	/* If it has not been sampled all along: since when, or INFINITY if it is not now. */
	double clocked_since;
};

/* The best level that this user is permitted here. */
enum access capture_best_access(void);

/* The first perf event after a quiet second takes the kernel some 13 ms to open. This does `work`
 * while a child process waits that out. A thread would change the signals that a program inherits.
 */
void capture_warm_up_during(void (*work)(void *context), void *context);

/* Prepares the capture; a new program is held before its exec. Returns 0 or a negative errno.
 * Unless there is an `until_fd`, it handles Ctrl-C and the like until capture_free(). */
int capture_new(struct capture **out, const struct capture_options *options,
		const struct capture_sink *sink);

/* The level in use. */
enum access capture_access(const struct capture *capture);

/* Whether each sample makes its thread leave the CPU once. */
bool capture_stops_threads(const struct capture *capture);

/* When samples were last lost, or 0. The CPU time up to then may be more than they show. */
double capture_latest_loss(const struct capture *capture);

/* The live threads, by index from 0 or by id; NULL if there is no such one. The result is valid
 * until the caller returns to the capture. */
const struct capture_thread *capture_thread_at(const struct capture *capture, size_t index);
const struct capture_thread *capture_thread(const struct capture *capture, pid_t tid);

/* Delivers samples until the program ends or a limit is reached. Returns 0 or a negative errno;
 * if the exec failed, result->exit_status is 126 or 127 as well. */
int capture_run(struct capture *capture, struct capture_result *result);

/* Lets go of the program, which runs on if it has not ended. Accepts NULL. */
void capture_free(struct capture *capture);
