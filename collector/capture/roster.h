/* The live threads of a capture. All that the sink hears about them passes through here. */
#pragma once

#include "collector/capture/capture.h"

/* How much of a stack is copied with each sample. */
#define STACK_COPY_SIZE 12288

struct thread {
	struct capture_thread public;
	uint64_t thread_pointer; /* 0 until it is known */
	pid_t starter;		 /* 0 if unknown, and once this one has been seen running */
	uint64_t code_size;	 /* of its process at its last sample, where mmap is not reported */

	/* For finding it blocked: */
	double visited;	   /* its time is accounted for up to here */
	double idle_since; /* it has not run since then; 0 if it has */
	uint64_t turns;
};

struct roster {
	struct capture_sink sink;
	GPtrArray *threads;
	GHashTable *by_id;
	GHashTable *notes;
	size_t samples, starts; /* running samples and new threads so far */
	double sampled_seconds; /* that those samples stand for */
};

void roster_init(struct roster *roster, const struct capture_sink *sink);
void roster_clear(struct roster *roster);

/* NULL if it is not listed. */
struct thread *roster_find(const struct roster *roster, pid_t tid);
/* Lists the thread unless it is listed. `born` is 0 for one that is older than the capture. */
struct thread *roster_add(struct roster *roster, pid_t pid, pid_t tid, double born);

void roster_started(struct roster *roster, pid_t pid, pid_t tid, double time);
/* The thread has started `child`: a process, or else a thread. Returns how many it has started. */
unsigned roster_cloned(struct roster *roster, pid_t tid, pid_t child, bool process);
void roster_ended(struct roster *roster, pid_t tid, double time);
void roster_executed(struct roster *roster, pid_t pid, double time);
void roster_remapped(struct roster *roster, pid_t pid);

/* Completes a sample of a running thread with what the roster knows, and passes it on. */
void roster_deliver(struct roster *roster, struct sample *sample);

/* Tells the user, but never the same thing twice. */
void roster_note(struct roster *roster, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
