/* This machine's CPU. */
#pragma once

#include "profile/cpu.h"

/* Describes the CPU. On a hybrid one, that is the core type that the caller is pinned to, or else
 * the fastest. */
void host_cpu(struct cpu *cpu);

/* How many CPUs the caller may run on. */
unsigned host_cpu_count(void);
