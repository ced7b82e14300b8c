/* Reads a running process's memory for the probe, without stopping it or faulting its data in. */
#pragma once

#include "collector/probe/memory.h"
#include "collector/symbols/symbols.h"

/* Serves one address space, and so ends at an exec. Any number of them share a few descriptors. */
struct reader;

/* `space` must outlive it. */
struct reader *reader_new(pid_t pid, struct address_space *space);
/* Accepts NULL. */
void reader_free(struct reader *reader);

/* Its reads give -EFAULT where space_may_read() forbids them, -ENODATA for a data page that is not
 * resident, and the kernel's error if the process is gone or closed to us. */
struct memory_reader reader_interface(struct reader *reader);
