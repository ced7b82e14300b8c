/* The registers at the start and the end of a burst, and the condition codes. */
#include "collector/probe/aarch64/cpu.h"

#define PSTATE_NZCV_SHIFT 28

const size_t executor_cpu_size = sizeof(struct cpu), executor_op_size = sizeof(struct op);

static struct value vector_half(const struct vector_registers *from, unsigned i, unsigned half)
{
	return from ? value_known(word_get(from->vectors[i] + 8 * half, 8)) : VALUE_UNKNOWN;
}

size_t executor_register_offset(unsigned number)
{
	if (number >= REGISTER_MASK)
		return offsetof(struct cpu, processor.zero);
	return offsetof(struct cpu, registers[0].half[0].bits) + number * sizeof(struct vector);
}

void executor_begin(struct cpu *cpu, const struct snapshot *snapshot)
{
	/* PSTATE can be 0. A perf sample lacks it, and lacks the vectors too. */
	bool has_flags = snapshot->flags || snapshot->vectors;

	for (unsigned i = 0; i < GENERAL_REGISTERS; i++) {
		cpu->registers[i] = (struct vector){ { value_unless(~snapshot->known >> i & 1,
								    snapshot->registers[i]) } };
		cpu->registers[REGISTER_VECTOR + i] =
			(struct vector){ { vector_half(snapshot->vectors, i, 0),
					   vector_half(snapshot->vectors, i, 1) } };
	}
	cpu->registers[THREAD_POINTER].half[0] =
		value_unless(!snapshot->thread_pointer, snapshot->thread_pointer);
	cpu->flags = flags_of(value_unless(!has_flags, snapshot->flags >> PSTATE_NZCV_SHIFT));
}

void executor_end(const struct cpu *cpu, struct snapshot *after)
{
	for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
		snapshot_set_register(after, i, cpu->registers[i].half[0]);
}

static struct value even_condition(const struct flags *flags, unsigned pair)
{
	switch (pair) {
	case 0: /* eq */
		return flags->zero;
	case 1: /* hs */
		return flags->carry;
	case 2: /* mi */
		return flags->negative;
	case 3: /* vs */
		return flags->overflow;
	case 4: /* hi */
		return value_and(flags->carry, value_not(flags->zero));
	case 5: /* ge */
		return value_not(value_xor(flags->negative, flags->overflow));
	default: /* gt */
		return value_not(
			value_or(value_xor(flags->negative, flags->overflow), flags->zero));
	}
}

struct value cpu_condition(const struct cpu *cpu, unsigned code)
{
	if (code >= 14)
		return value_known(1);
	return value_masked(value_xor(even_condition(&cpu->flags, code / 2), value_known(code)), 1);
}

void cpu_set_flags_if(struct cpu *cpu, const struct op *op, struct flags compared)
{
	struct value holds = cpu_condition(cpu, op_field(op, 12, 4));
	struct flags given = flags_of(value_known(op_field(op, 0, 4)));

	cpu_set_flags(cpu,
		      (struct flags){ value_select(holds, compared.negative, given.negative),
				      value_select(holds, compared.zero, given.zero),
				      value_select(holds, compared.carry, given.carry),
				      value_select(holds, compared.overflow, given.overflow) });
}
