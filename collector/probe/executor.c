/* The instructions that are the same on every architecture. */
#include "collector/probe/executor.h"

#include <glib.h>

void execute_nothing(struct cpu *cpu, const struct op *op)
{
	(void)cpu;
	(void)op;
}

void execute_trap(struct cpu *cpu, const struct op *op)
{
	(void)op;
	processor_stop((struct processor *)cpu, BURST_FAULT);
}

void processor_syscall(struct processor *processor, struct value number,
		       const struct value arguments[3])
{
	struct burst *burst = processor->burst;

	burst->syscall = number.unknown ? -1 : (long)number.bits;
	for (size_t i = 0; i < G_N_ELEMENTS(burst->syscall_arguments); i++)
		burst->syscall_arguments[i] = arguments[i].unknown ? 0 : arguments[i].bits;
	processor_stop(processor, BURST_SYSCALL);
}
