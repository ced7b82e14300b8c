#include "collector/probe/counts/spin_loop.h"

enum {
	LONGEST_LOOP = 10,   /* instructions */
	MOST_ARITHMETIC = 2, /* enough to count the attempts and to mask a flag */
};

static bool is_access(const struct instruction *instruction)
{
	return instruction->n_address_inputs || (instruction->flags & INSTRUCTION_FIXED_ADDRESS);
}

static bool only_looks(const struct instruction *instruction)
{
	enum operation operation = instruction->operation;

	if (operation > OP_SELECT)
		return operation == OP_PAUSE || operation == OP_FENCE || operation == OP_BRANCH ||
		       operation == OP_JUMP;
	/* An atomic one may well succeed at once. */
	if (instruction->vector_bytes ||
	    (instruction->flags & (INSTRUCTION_FRAME | INSTRUCTION_ADVANCES | INSTRUCTION_ATOMIC)))
		return false;
	return !is_access(instruction) || operation == OP_COMPARE ||
	       (instruction->n_outputs && instruction->outputs[0] < REGISTER_VECTOR);
}

/* Collects the instructions from `pc` to the first branch back to `start` or before it. Returns how
 * many they are, or 0 if they are too many or do more than look. */
static size_t follow_to_back_edge(struct machine *machine, struct memory *memory, uint64_t pc,
				  uint64_t start, const struct instruction *body[LONGEST_LOOP])
{
	for (size_t n = 0; n < LONGEST_LOOP; pc += body[n++]->length) {
		body[n] = machine_instruction(machine, memory, pc);
		if (!body[n] || !only_looks(body[n]))
			return 0;
		if (body[n]->target && body[n]->target <= start)
			return n + 1;
		if (body[n]->operation == OP_JUMP)
			return 0;
	}
	return 0;
}

static bool polls(const struct instruction *const *body, size_t n)
{
	uint32_t addressing = 0, written = 0;
	unsigned arithmetic = 0, loads = 0;

	for (size_t i = 0; i < n; i++) {
		for (size_t k = 0; k < body[i]->n_address_inputs; k++)
			addressing |= 1U << body[i]->address_inputs[k] % REGISTER_VECTOR;
		for (size_t k = 0; k < body[i]->n_outputs; k++)
			if (body[i]->outputs[k] < REGISTER_VECTOR)
				written |= 1U << body[i]->outputs[k];
		arithmetic += body[i]->operation == OP_INTEGER;
		loads += is_access(body[i]);
	}
	return loads && !(addressing & written) && arithmetic <= MOST_ARITHMETIC;
}

bool is_in_spin_loop(struct machine *machine, struct memory *memory, uint64_t pc)
{
	const struct instruction *body[LONGEST_LOOP];
	size_t n = follow_to_back_edge(machine, memory, pc, pc, body);

	if (!n)
		return false;

	const struct instruction *back_edge = body[n - 1];

	n = follow_to_back_edge(machine, memory, back_edge->target, back_edge->target, body);
	return n && body[n - 1] == back_edge && polls(body, n);
}
