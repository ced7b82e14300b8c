/* Sets up, runs, times and stops a workload in a process of its own, so that its heap, threads,
 * children or crash touch no other. Nothing that it starts outlives its runner, or the caller. */
#pragma once

#include <sys/types.h>

#include "collector/workload/variant.h"

/* A variant of a kernel family, or else an outside command. */
struct workload {
	const struct catalogue_family *family;
	unsigned number;
	size_t shared_bytes;   /* of zeroed memory that the caller shares with it */
	const struct cpu *cpu; /* whose caches size it; NULL for the host */

	char *const *command;	  /* looked for in the PATH of its own environment */
	char *const *environment; /* NULL for the caller's */
	const char *folder;	  /* NULL for the caller's */
	/* Files for stdin, stdout and stderr, relative to the caller's folder; NULL for none. */
	const char *input, *output, *errors;

	/* In place of `input`: a terminal of its own, at which nobody types. */
	bool terminal;

	int stop_fd;	 /* once this is readable, it is stopped; 0 for none */
	double patience; /* seconds that the set-up, and each run, may take; 0 for the default */
};

#define WORKLOAD_PATIENCE 120.0

struct run_result {
	double seconds;
	double user_seconds, kernel_seconds; /* of a command: with all its descendants */
	size_t peak_bytes;		     /* resident, of its largest process */
	/* Linux counts the caller's pages from before the exec, and a command that stays below
	 * those cannot be told from them. */
	bool peak_is_upper_bound;
	size_t faulted_bytes; /* a small page for each fault; a huge one counts no more */
	int status, signal;   /* of a command; the status is as a shell gives it */
};

/* One run of a kernel, in its process. `context` is as it was when the runner was made. */
typedef void kernel_work(struct variant *variant, void *context, void *shared);

struct runner;

/* Every int result is 0 or a negative errno. -ECHILD says that a kernel crashed, and -ETIMEDOUT
 * that the workload hung and was stopped; the runner can then only be freed. That also holds after
 * -EINTR, for `stop_fd`, and after -ENOTTY, for a command that waited on a terminal. */
bool workload_failed(int err);

/* Sets the workload up; a command is held before its exec. -ENOTSUP if the family cannot run on
 * this machine. What `workload` points to must outlive the runner. */
int runner_new(struct runner **out, const struct workload *workload);

pid_t runner_pid(const struct runner *runner);
/* Readable once a run is over. */
int runner_fd(const struct runner *runner);
void *runner_shared(const struct runner *runner);

/* Starts a run and returns at once. A kernel can have many; a command has one, with no `work`. */
void runner_begin(struct runner *runner, kernel_work *work, void *context);
/* The same for a command that a capture watches: see `release` in struct capture_options. Its last
 * counts can be read until runner_wait(). */
void runner_begin_watched(struct runner *runner, const char *library);
/* Waits for its end. A command has run whatever its status, and what it left running is stopped.
 * `result` may be NULL. */
int runner_wait(struct runner *runner, struct run_result *result);

/* Tears the workload down and stops all its processes. Accepts NULL. */
void runner_free(struct runner *runner);

/* All of the above for one run. */
int workload_run_command(const struct workload *workload, struct run_result *result);
/* `work` gets a copy of the `shared_bytes` at `results`, which is copied back if all ends well. */
int workload_run_kernel(const struct workload *workload, kernel_work *work, void *context,
			void *results);
