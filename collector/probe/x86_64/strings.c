/* movs, stos, lods, cmps and scas. With `rep` they are one step, however long. */
#include <glib.h>

#include "collector/probe/x86_64/rules.h"

/* Beyond these, what is written and what is found are unknown. */
#define MAX_BYTES_WRITTEN 2048
#define MAX_ELEMENTS_COMPARED 256
#define PIECE 256

/* The variant says which pointers it follows. */
enum {
	FROM_RSI = 1,
	AT_RDI = 2
};

static struct value repeat_count(const struct cpu *cpu, const struct op *op)
{
	return op->repeat ? cpu->registers[RCX] : value_known(1);
}

static int64_t stride(const struct cpu *cpu, const struct op *op)
{
	return cpu->flags.bits & FLAG(DF) ? -op->lane : op->lane;
}

/* The lowest address of `count` elements from a pointer register. */
static struct value span_start(const struct cpu *cpu, const struct op *op, unsigned pointer,
			       uint64_t count)
{
	struct value start = cpu->registers[pointer];

	if (stride(cpu, op) < 0)
		start.bits -= (count - 1) * op->lane;
	return start;
}

static void note_span(struct cpu *cpu, const struct op *op, enum step_flag kind, unsigned pointer,
		      uint64_t count)
{
	processor_access(&cpu->processor, kind, span_start(cpu, op, pointer, count),
			 MIN(count, UINT32_MAX / op->lane) * op->lane);
}

static void advance(struct cpu *cpu, const struct op *op, struct value count)
{
	struct value distance = value_unless(count.unknown, count.bits * stride(cpu, op));
	struct value *source = &cpu->registers[RSI], *target = &cpu->registers[RDI];
	struct value *left = &cpu->registers[RCX];

	if (op->variant & FROM_RSI)
		*source = value_unless(source->unknown | distance.unknown,
				       source->bits + distance.bits);
	if (op->variant & AT_RDI)
		*target = value_unless(target->unknown | distance.unknown,
				       target->bits + distance.bits);
	if (op->repeat)
		*left = value_unless(left->unknown | count.unknown, left->bits - count.bits);
	cpu_note_result(cpu, count.unknown);
}

static struct value element_at(struct cpu *cpu, const struct op *op, unsigned pointer, uint64_t i)
{
	struct value start = cpu->registers[pointer];

	if (start.unknown)
		return value_masked(VALUE_UNKNOWN, size_mask(op->lane));
	return memory_load_value(cpu->processor.memory, start.bits + i * stride(cpu, op), op->lane);
}

static struct value source_element(struct cpu *cpu, const struct op *op, uint64_t i)
{
	return op->variant & FROM_RSI ? element_at(cpu, op, RSI, i) : cpu_get(cpu, RAX, op->lane);
}

/* The usual case, upwards and with no overlap within a piece, is done many elements at a time. */
static void write_elements(struct cpu *cpu, const struct op *op, uint64_t count)
{
	struct memory *memory = cpu->processor.memory;
	struct value from = cpu->registers[RSI];
	uint64_t to = cpu->registers[RDI].bits, size = count * op->lane;
	bool copies = op->variant & FROM_RSI;
	uint8_t bytes[PIECE], unknown[PIECE];

	if (stride(cpu, op) < 0 || (copies && (from.unknown || to - from.bits < PIECE))) {
		for (uint64_t i = 0; i < count; i++)
			memory_store_value(memory, to + i * stride(cpu, op),
					   source_element(cpu, op, i), op->lane);
		return;
	}
	for (size_t at = 0; !copies && at < MIN(size, PIECE); at += op->lane) {
		word_put(bytes + at, cpu->registers[RAX].bits, op->lane);
		word_put(unknown + at, cpu->registers[RAX].unknown, op->lane);
	}
	for (size_t at = 0; at < size; at += PIECE) {
		if (copies)
			memory_load_bits(memory, from.bits + at, bytes, unknown,
					 MIN(PIECE, size - at));
		memory_store_bits(memory, to + at, bytes, unknown, MIN(PIECE, size - at));
	}
}

static void write_string(struct cpu *cpu, const struct op *op)
{
	struct value count = repeat_count(cpu, op);
	uint64_t certain = count.unknown ? 1 : count.bits;
	uint64_t exact = MIN(certain, MAX_BYTES_WRITTEN / op->lane);

	if (!certain)
		return;
	if (op->variant & FROM_RSI)
		note_span(cpu, op, STEP_LOAD, RSI, certain);
	note_span(cpu, op, STEP_STORE, RDI, certain);
	if (!cpu->registers[RDI].unknown && !count.unknown) {
		uint64_t start = span_start(cpu, op, RDI, certain).bits;

		write_elements(cpu, op, exact);
		memory_forget(cpu->processor.memory,
			      stride(cpu, op) < 0 ? start : start + exact * op->lane,
			      (certain - exact) * op->lane);
	}
	advance(cpu, op, count);
	if (op->repeat)
		cpu->registers[RCX] = value_known(0);
}

static void load_string(struct cpu *cpu, const struct op *op)
{
	struct value count = repeat_count(cpu, op);

	if (value_ones(value_is_zero(count)))
		return;
	note_span(cpu, op, STEP_LOAD, RSI, count.unknown ? 1 : count.bits);
	cpu_set(cpu, RAX, op->lane,
		count.unknown ? VALUE_UNKNOWN : element_at(cpu, op, RSI, count.bits - 1));
	advance(cpu, op, count);
}

static void compare_strings(struct cpu *cpu, const struct op *op)
{
	struct value limit = repeat_count(cpu, op), done = { 0, limit.unknown };

	if (value_ones(value_is_zero(limit)))
		return;
	while (!done.unknown && done.bits < limit.bits) {
		struct value a = source_element(cpu, op, done.bits);
		struct value b = element_at(cpu, op, RDI, done.bits++);
		struct value equal = value_is_zero(cpu_subtract(cpu, a, b, op->lane));

		if (!op->repeat ||
		    (!equal.unknown && equal.bits != (op->repeat == REPEAT_WHILE_EQUAL)))
			break;
		done.unknown = equal.unknown || done.bits == MAX_ELEMENTS_COMPARED;
	}
	if (done.unknown)
		cpu->flags.unknown |= STATUS_FLAGS;
	note_span(cpu, op, STEP_LOAD, RDI, MAX(done.bits, 1));
	advance(cpu, op, done);
}

const struct rule *string_rule(uint8_t opcode)
{
	static const struct family writes = EXECUTES(write_string, OP_STRING),
				   loads = EXECUTES(load_string, OP_STRING),
				   compares = EXECUTES(compare_strings, OP_STRING);
	/* In the order of their opcodes, which come in pairs from 0xa4. */
	static const struct rule rules[] = {
		RULE(MOVSB, writes, FROM_RSI | AT_RDI), RULE(CMPSB, compares, FROM_RSI | AT_RDI),
		[3] = RULE(STOSB, writes, AT_RDI),	RULE(LODSB, loads, FROM_RSI),
		RULE(SCASB, compares, AT_RDI),
	};

	return &rules[(opcode - 0xa4) / 2];
}
