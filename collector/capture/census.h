/* Finds threads and processes by looking, where no sampler tells of them all. */
#pragma once

#include "collector/capture/thread_table.h"

/* A zeroed one is due. */
struct census {
	double due;
	unsigned number;
	size_t cursor;
};

/* If one is due: brings the table up to date for a bounded number of its processes, in turn. */
void census_take(struct census *census, struct thread_table *table);

/* Lists the children of a new thread, and the threads of a new process. */
void census_add_offspring(struct thread_table *table, pid_t pid, pid_t tid);

/* Lists every process that descends from those in the table. */
void census_complete(struct census *census, struct thread_table *table);
