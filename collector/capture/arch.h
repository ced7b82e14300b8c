/* What each architecture supplies for reading a thread's state without tracing it. */
#pragma once

#include "collector/sample.h"

/* For perf_event_attr.sample_regs_user. */
extern const uint64_t arch_perf_registers;

/* Fills in the registers from the values that perf gives for that mask. */
void arch_read_perf_registers(struct snapshot *snapshot, const uint64_t *values);

/* Reads the vector registers as the kernel saves them. False if the area is too small. */
bool arch_read_vectors(struct vector_registers *vectors, const uint8_t *area, size_t size);

/* Sets `at_syscall`, and the call's number and arguments where they can be told, from the
 * registers and the code. In a call that has not returned, the result becomes unknown. */
void arch_find_syscall(struct sample *sample);

/* The thread pointer, or 0 if it cannot be told. */
uint64_t arch_find_thread_pointer(pid_t tid);
