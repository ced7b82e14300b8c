/* The registers at the start and the end of a burst. */
#include "collector/probe/x86_64/cpu.h"

#include <errno.h>

/* The kernel's own codes for a system call that it will restart. */
#define ERESTARTSYS 512
#define ERESTART_RESTARTBLOCK 516

const size_t executor_cpu_size = sizeof(struct cpu), executor_op_size = sizeof(struct op);

size_t executor_register_offset(unsigned number)
{
	if (number < GENERAL_REGISTERS)
		return offsetof(struct cpu, registers[0].bits) + number * sizeof(struct value);
	if (number >= REGISTER_VECTOR && number < REGISTER_MASK)
		return offsetof(struct cpu, vectors[0].bytes) +
		       (number - REGISTER_VECTOR) * sizeof(struct vector);
	return offsetof(struct cpu, processor.zero);
}

void cpu_forget_vectors(struct cpu *cpu, unsigned n)
{
	for (unsigned i = 0; i < n; i++)
		memset(cpu->vectors[i].unknown, 0xff, ZMM_SIZE);
}

static void load_vectors(struct cpu *cpu, const struct vector_registers *from)
{
	for (unsigned i = 0; i < 8; i++)
		cpu->registers[K0 + i] = from ? value_known(from->masks[i]) : VALUE_UNKNOWN;
	if (!from) {
		cpu_forget_vectors(cpu, 32);
		return;
	}
	for (unsigned i = 0; i < 32; i++) {
		memcpy(cpu->vectors[i].bytes, from->vectors[i], ZMM_SIZE);
		memset(cpu->vectors[i].unknown, 0, ZMM_SIZE);
	}
}

/* Whether rax holds what the kernel keeps there until a system call has its result. */
static bool is_inside_syscall(struct cpu *cpu)
{
	uint64_t code = -cpu->registers[RAX].bits;

	if (code != ENOSYS && (code < ERESTARTSYS || code > ERESTART_RESTARTBLOCK))
		return false;

	struct value before = memory_load_value(cpu->processor.memory, cpu->processor.pc - 2, 2);

	return before.unknown || before.bits == 0x050f;
}

void executor_begin(struct cpu *cpu, const struct snapshot *snapshot)
{
	for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
		cpu->registers[i] = value_unless(~snapshot->known >> i & 1, snapshot->registers[i]);
	cpu->registers[ALWAYS_ZERO] = value_known(0);
	cpu->registers[FS_BASE] = value_unless(!snapshot->thread_pointer, snapshot->thread_pointer);
	cpu->registers[GS_BASE] = VALUE_UNKNOWN;
	/* Bit 1 of RFLAGS is always set, so 0 means that the capture did not see them. */
	cpu->flags = (struct value){ snapshot->flags, snapshot->flags ? 0 : STATUS_FLAGS };
	load_vectors(cpu, snapshot->vectors);
	if (is_inside_syscall(cpu))
		cpu->registers[RAX] = VALUE_UNKNOWN;
}

void executor_end(const struct cpu *cpu, struct snapshot *after)
{
	for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
		snapshot_set_register(after, i, cpu->registers[i]);
}
