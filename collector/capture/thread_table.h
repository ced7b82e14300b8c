/* The live threads of a capture. All that the sink hears about them passes through here. */
#pragma once

#include "collector/capture/capture.h"
#include "collector/capture/losses.h"
#include "collector/capture/procfs.h"
#include "collector/capture/reasons.h"

/* How much of a stack is copied with each sample. */
#define STACK_COPY_SIZE 12288

/* What is put down to starting a process that runs a new program. */
#define PROCESS_START_SECONDS 0.001

struct thread {
	struct capture_thread public;
	uint64_t thread_pointer; /* 0 until it is known */
	pid_t starter;		 /* 0 if unknown */
	bool announced;		 /* the sampler knows it, or has said why it does not sample it */
	enum unsampled_reason unsampled; /* of a process's first thread */
	unsigned census;		 /* the latest that found it */
	size_t missed_at;		 /* `readings` when a census first missed it, or 0 */
	unsigned whole_periods;		 /* of perf's clock that it has run for */
	double sampled_seconds, last_sampled;
	double unclocked_seconds; /* its CPU time when last seen without a clock of its own */
	double light_seconds;	  /* since its last full sample */
	double start_seconds;	  /* the CPU time that is put down to starting it */
	double lent_seconds; /* of its brief offspring's work, yet to be taken off its waiting */
	uint64_t code_size;  /* of its process at its last sample, where mmap is not reported */

	/* For finding it blocked: */
	double visited;	   /* its time is accounted for up to here */
	double idle_since; /* it has not run since then; 0 if it has */
	uint64_t turns;
};

struct thread_table {
	struct capture_sink sink;
	GPtrArray *threads;
	GHashTable *by_id;
	GHashTable *notes;
	pid_t first_pid;
	GHashTable *hidden;	    /* ids of threads that are ours */
	bool expects_announcements; /* from a sampler inside each process */
	const char *why_unsampled;  /* for the first process that it mattered in, or NULL */
	double begins;		    /* earlier samples are dropped */
	size_t samples;		    /* running ones so far */
	double sampled_seconds;	    /* that those samples stand for */
	double spared;	       /* pace_spared() while the program leaves no CPU idle, or else 0 */
	double fleeting_share; /* of the latest processes: they ended within the cost of their start
				*/
	bool fixed_pace;
	size_t readings; /* of perf's rings; 0 for other samplers */
	struct losses losses;
};

void thread_table_init(struct thread_table *table, const struct capture_sink *sink);
void thread_table_clear(struct thread_table *table);

/* NULL if it is not listed. */
struct thread *thread_table_find(const struct thread_table *table, pid_t tid);
/* Lists the thread unless it is listed. `born` is 0 for one that is older than the capture. */
struct thread *thread_table_add(struct thread_table *table, pid_t pid, pid_t tid, double born);

/* Whether a new process is past its start, which is put down to the code that started it. */
bool thread_has_started(const struct thread *thread, double time);

void thread_table_started(struct thread_table *table, pid_t pid, pid_t tid, double time);
/* The thread has started `child`: a process, or else a thread. */
void thread_table_cloned(struct thread_table *table, pid_t tid, pid_t child, bool process);
void thread_table_ended(struct thread_table *table, pid_t tid, double time);
void thread_table_process_ended(struct thread_table *table, pid_t pid, double time);
void thread_table_executed(struct thread_table *table, pid_t pid, double time);
void thread_table_remapped(struct thread_table *table, pid_t pid);

/* Whether nearly all of the latest processes did no more than start. */
bool thread_table_is_churning(const struct thread_table *table);

/* Whether it is a process that is best left alone for now, as it is likely to be one more such. */
bool thread_is_fleeting(const struct thread_table *table, const struct thread *thread, double now);

/* Each process once. The caller ARRAY_FREE()s them. */
struct id_list thread_table_processes(const struct thread_table *table);

/* Before a sample, where nothing reports an mmap: looks whether the code has changed in size. */
void thread_table_check_code(struct thread_table *table, const struct sample *sample);

/* Completes a sample of a running thread with what the thread table knows, and passes it on. */
void thread_table_deliver(struct thread_table *table, struct sample *sample);

/* Both for a timer's sample, with which the kernel reports nothing. */
void thread_table_deliver_tick(struct thread_table *table, struct sample *sample);

/* Tells the user why the program `name` gives no samples. That explains the run's missing time once
 * its process is seen to use some; at once if that is the first process, or `pid` is not listed. */
void thread_table_unsampled(struct thread_table *table, pid_t pid, const char *name,
			    enum unsampled_reason reason);

/* Tells the user, but never the same thing twice. */
void thread_table_note(struct thread_table *table, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
