/* System calls, traps, hints, and every instruction whose result is not computed. */
#include "collector/probe/x86_64/rules.h"

static void forget_register(struct cpu *cpu, const struct op *op, unsigned number)
{
	if (number >= REGISTER_VECTOR && number < REGISTER_MASK)
		memset(cpu->vectors[number - REGISTER_VECTOR].unknown, 0xff,
		       op->keeps_upper ? XMM_SIZE : ZMM_SIZE);
	else if (number >= REGISTER_MASK && number < REGISTER_FLAGS)
		cpu->registers[K0 + number - REGISTER_MASK] = VALUE_UNKNOWN;
}

static void access_unknown(struct cpu *cpu, const struct op *op, unsigned size)
{
	struct processor *processor = &cpu->processor;
	struct value address = cpu_address(cpu, op);

	if (op->variant & ZYDIS_OPERAND_ACTION_MASK_READ)
		processor_access(processor, STEP_LOAD, address, size);
	if (op->variant & ZYDIS_OPERAND_ACTION_MASK_WRITE &&
	    processor_access(processor, STEP_STORE, address, size))
		memory_store(processor->memory, address.bits, NULL, size);
}

void execute_unknown(struct cpu *cpu, const struct op *op)
{
	const struct instruction *instruction = &op->decoded.instruction;
	struct operand memory = op->to.kind == OPERAND_MEMORY  ? op->to
				: op->a.kind == OPERAND_MEMORY ? op->a
							       : op->b;

	if (memory.kind == OPERAND_MEMORY && instruction->operation != OP_GATHER)
		access_unknown(cpu, op, memory.size);
	for (unsigned rest = op->written_registers; rest; rest &= rest - 1)
		cpu->registers[__builtin_ctz(rest)] = VALUE_UNKNOWN;
	for (size_t i = 0; i < instruction->n_outputs; i++)
		forget_register(cpu, op, instruction->outputs[i]);
	cpu->flags.unknown |= op->written_flags;
	cpu->processor.step->flags |= STEP_UNKNOWN;
}

static void restore_state(struct cpu *cpu, const struct op *op)
{
	processor_access(&cpu->processor, STEP_LOAD, cpu_address(cpu, op), op->to.size);
	cpu_forget_vectors(cpu, 32);
	for (unsigned i = 0; i < 8; i++)
		cpu->registers[K0 + i] = VALUE_UNKNOWN;
	cpu->processor.step->flags |= STEP_UNKNOWN;
}

/* Its address is reported as a load's, but nothing is read. */
static void touch_line(struct cpu *cpu, const struct op *op)
{
	processor_access(&cpu->processor, STEP_LOAD, cpu_address(cpu, op), 1);
}

static void stop_at_syscall(struct cpu *cpu, const struct op *op)
{
	const struct value arguments[] = { cpu->registers[RDI], cpu->registers[RSI],
					   cpu->registers[RDX] };

	(void)op;
	processor_syscall(&cpu->processor, cpu_get(cpu, RAX, 4), arguments);
}

static const struct family nothing = EXECUTES(execute_nothing, OP_NOTHING),
			   fence = EXECUTES(execute_nothing, OP_FENCE),
			   spin = EXECUTES(execute_nothing, OP_PAUSE),
			   prefetch = EXECUTES(touch_line, OP_PREFETCH),
			   flush = EXECUTES(touch_line, OP_MICROCODED),
			   trap = EXECUTES(execute_trap, OP_MICROCODED),
			   system_call = EXECUTES(stop_at_syscall, OP_SYSCALL),
			   restore = EXECUTES(restore_state, OP_MICROCODED),
			   microcoded = EXECUTES(execute_unknown, OP_MICROCODED),
			   x87 = EXECUTES(execute_unknown, OP_X87);

const struct rule system_rules[] = {
	RULE(NOP, nothing),
	RULE(ENDBR64, nothing),
	RULE(ENDBR32, nothing),
	/* No-ops in a program without a shadow stack. */
	RULE(RDSSPD, nothing),
	RULE(RDSSPQ, nothing),
	RULE(LFENCE, fence),
	RULE(SFENCE, fence),
	RULE(MFENCE, fence),
	RULE(PAUSE, spin),
	RULE(PREFETCH, prefetch),
	RULE(PREFETCHNTA, prefetch),
	RULE(PREFETCHT0, prefetch),
	RULE(PREFETCHT1, prefetch),
	RULE(PREFETCHT2, prefetch),
	RULE(PREFETCHW, prefetch),
	RULE(PREFETCHWT1, prefetch),
	RULE(CLDEMOTE, prefetch),
	RULE(CLFLUSH, flush),
	RULE(CLFLUSHOPT, flush),
	RULE(CLWB, flush),
	RULE(UD0, trap),
	RULE(UD1, trap),
	RULE(UD2, trap),
	RULE(SYSENTER, trap),
	RULE(IRET, trap),
	RULE(IRETD, trap),
	RULE(IRETQ, trap),
	RULE(XBEGIN, trap),
	RULE(SYSCALL, system_call),
	RULE(FXRSTOR, restore),
	RULE(FXRSTOR64, restore),
	RULE(XRSTOR, restore),
	RULE(XRSTOR64, restore),
	RULE(FSIN, microcoded),
	RULE(FCOS, microcoded),
	RULE(FSINCOS, microcoded),
	RULE(FPTAN, microcoded),
	RULE(FPATAN, microcoded),
	RULE(FPREM, microcoded),
	RULE(FPREM1, microcoded),
	RULE(F2XM1, microcoded),
	RULE(FYL2X, microcoded),
	RULE(FYL2XP1, microcoded),
	RULE(FSCALE, microcoded),
	RULE(FBLD, microcoded),
	RULE(FBSTP, microcoded),
	RULE(FNSTENV, microcoded),
	RULE(FLDENV, microcoded),
	RULE(FNINIT, microcoded),
	RULE(FNCLEX, microcoded),
	RULE(FNSAVE, microcoded),
	RULE(FRSTOR, microcoded),
	SSE(MASKMOVDQU, microcoded),
	RULE(EMMS, x87),
	{ 0 },
};
