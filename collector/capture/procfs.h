/* Looks at another thread through /proc and process_vm_readv(2). Nothing here stops it. */
#pragma once

#include "base/array.h"
#include "collector/sample.h"

/* Enough for a `status` file, even with hundreds of groups and CPUs. */
#define PROCFS_STATUS_SIZE 8192
#define PROCFS_NAME_SIZE 17

struct id_list {
	ARRAY_FIELDS(pid_t);
};

struct thread_stat {
	char state;    /* as ps shows it */
	bool executed; /* it has run exec since it was started */
	uint64_t minor_faults, major_faults;
	double user_seconds, kernel_seconds;		       /* in steps of 10 ms */
	double children_user_seconds, children_kernel_seconds; /* of those reaped, likewise */
};

struct cpu_use {
	double user_seconds, kernel_seconds;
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

/* Of the whole process, with the children that it has reaped. */
bool procfs_cpu_use(pid_t pid, struct cpu_use *use);

/* What ps calls it; "" if it is gone. */
void procfs_name(pid_t pid, char name[PROCFS_NAME_SIZE]);

/* Returns 1 and fills `wait`, 0 if the thread runs or waits for a CPU, or a negative errno. */
int procfs_wait(pid_t pid, pid_t tid, struct thread_wait *wait);

/* The threads of a process; none if it is gone. The caller ARRAY_FREE()s them. */
struct id_list procfs_threads(pid_t pid);

/* Appends the processes that this thread has started and not yet reaped. */
void procfs_children(pid_t pid, pid_t tid, struct id_list *children);

/* Where the kernel has mapped its own library, or 0. */
uint64_t procfs_vdso(pid_t tid);

/* Copies memory up to the first page that is unmapped or a device's. Returns how many bytes. */
size_t procfs_memory(pid_t tid, uint64_t address, void *bytes, size_t size);
