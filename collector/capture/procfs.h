/* Looks at another thread through /proc and process_vm_readv(2). Nothing here stops it. */
#pragma once

#include "base/array.h"
#include "collector/sample.h"

/* Enough for a `status` file, even with hundreds of groups and CPUs. */
#define PROCFS_STATUS_SIZE 8192

struct id_list {
	pid_t *at;
	size_t n, room;
};

struct thread_stat {
	char state; /* as ps shows it */
	uint64_t minor_faults, major_faults;
	double user_seconds, kernel_seconds; /* in steps of 10 ms */
	double children_seconds; /* CPU time of the process's reaped children, likewise */
};

struct thread_schedule {
	double running_seconds, queued_seconds;
	uint64_t turns; /* how often it was given a CPU */
};

/* Where a thread that is not runnable waits. */
struct thread_wait {
	long syscall; /* -1 outside of one, as in a page fault */
	uint64_t arguments[6], sp, pc;
};

/* Reads the start of /proc/PID/task/TID/NAME and ends it with a NUL. Returns the length, or a
 * negative errno with `text` empty. */
ssize_t procfs_read(pid_t pid, pid_t tid, const char *name, char *text, size_t size);

/* The last number on the line "KEY: ..." of such a text, or 0 if there is none. */
uint64_t procfs_field(const char *text, const char *key, int base);

/* These return false if the thread is gone or may not be looked at. */
bool procfs_stat(pid_t pid, pid_t tid, struct thread_stat *stat);
bool procfs_schedule(pid_t pid, pid_t tid, struct thread_schedule *schedule);

/* Returns 1 and fills `wait`, 0 if the thread runs or waits for a CPU, or a negative errno. */
int procfs_wait(pid_t pid, pid_t tid, struct thread_wait *wait);

/* The threads of a process; none if it is gone. The caller ARRAY_FREE()s them. */
struct id_list procfs_threads(pid_t pid);

/* Copies memory up to the first page that is unmapped or a device's. Returns how many bytes. */
size_t procfs_memory(pid_t tid, uint64_t address, void *bytes, size_t size);
