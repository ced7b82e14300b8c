/* The tracer's threads and processes, and what it does to them while one is stopped. */
#pragma once

#include "collector/capture/exemption.h"
#include "collector/capture/trace/timers.h"
#include "collector/capture/trace/tracer.h"
#include "collector/capture/trace/wakeups.h"

struct traced_process {
	pid_t pid;
	unsigned n_threads;
	uint64_t instruction; /* for remote calls; 0 until it is needed */
	struct timers timers;
	bool off_limits;  /* no calls may be made in it */
	bool interrupted; /* one of its threads has been asked to stop */
};

struct tracee {
	pid_t tid;
	struct traced_process *process;
	struct restart restart;
	bool group_stopped;
};

struct tracees {
	struct tracer_link *link;
	GHashTable *threads, *processes; /* by id */
	uint64_t own_filters;		 /* seccomp filters that the program inherits from us */
	double period;			 /* for every timer; 0 to remove them */
};

void tracees_init(struct tracees *all, struct tracer_link *link);
void tracees_clear(struct tracees *all);

/* NULL if it is not listed. */
struct tracee *tracees_find(const struct tracees *all, pid_t tid);
/* Lists a thread that has become traced. */
struct tracee *tracees_add(struct tracees *all, pid_t tid);
void tracees_remove(struct tracees *all, struct tracee *tracee);
/* The process has run exec: it has one thread, which is returned, and no timers. */
struct tracee *tracees_executed(struct tracees *all, pid_t pid);

void tracees_tell(const struct tracees *all, enum news_kind kind, const struct tracee *tracee,
		  pid_t child);
void tracees_tell_exempt(const struct tracees *all, pid_t pid, enum unsampled_reason reason);

/* Uses a stopped thread to bring its process's timers to `period`. */
void tracees_serve(struct tracees *all, struct tracee *tracee, double period);

/* Asks one thread to stop in each process whose timers are not as they should be, if that can be
 * done without harm. A running thread is spared unless `also_running`. Returns how many processes
 * are not yet served; `*coming` is for how many of them a stop can be expected. */
size_t tracees_request_stops(struct tracees *all, bool also_running, size_t *coming);
