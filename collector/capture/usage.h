/* The kernel's own account of the program, which shows what the samples have missed. */
#pragma once

#include "collector/capture/thread_table.h"

/* The CPU time of the listed processes but `except`, and of all that they have reaped. */
struct cpu_use usage_total(const struct thread_table *table, pid_t except);

/* How many of them are at work, and not merely waiting as a daemon does. */
unsigned usage_at_work(const struct thread_table *table, pid_t except);
