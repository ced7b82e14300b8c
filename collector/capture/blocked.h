/* Samples threads that wait, on the wall clock and without waking them. */
#pragma once

#include "collector/capture/thread_table.h"

/* Looks at a bounded number of threads, from `*cursor` on, and moves the cursor past them. Each
 * one that is blocked gives a sample that stands for the time since it was last looked at. */
void blocked_sample(struct thread_table *table, size_t *cursor);
