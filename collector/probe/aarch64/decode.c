/* Finds an instruction's rule, puts its operands in order, and describes it for the counts. */
#include "collector/probe/aarch64/decode.h"

#include <glib.h>

#include "collector/probe/aarch64/rules.h"

/* From mnemonic to rule. */
struct rule_index {
	GHashTable *general, *other;
};

static void index_rules(GHashTable *table, const struct rule *rules)
{
	for (const struct rule *rule = rules; rule->names; rule++) {
		char **names = g_strsplit(rule->names, " ", 0);

		for (char **name = names; *name; name++)
			g_hash_table_insert(table, *name, (void *)rule);
		g_free(names);
	}
}

static void *build_index(void *unused)
{
	static struct rule_index index;

	(void)unused;
	index.general = g_hash_table_new(g_str_hash, g_str_equal);
	index.other = g_hash_table_new(g_str_hash, g_str_equal);
	index_rules(index.general, integer_rules);
	index_rules(index.other, control_rules);
	index_rules(index.other, transfer_rules);
	index_rules(index.other, packed_rules);
	index_rules(index.other, float_rules);
	index_rules(index.other, shuffle_rules);
	return &index;
}

static const struct rule *find_rule(const struct op *op)
{
	static GOnce once = G_ONCE_INIT;
	const struct rule_index *index = g_once(&once, build_index, NULL);
	const struct rule *general = g_hash_table_lookup(index->general, op->name);
	const struct rule *other = g_hash_table_lookup(index->other, op->name);

	if (general && (!other || !(operand_is_vector(op->to) || operand_is_vector(op->a))))
		return general;
	return other ? other : g_hash_table_lookup(index->other, "?integer");
}

static void insert_zero(struct op *op, unsigned at)
{
	memmove(&op->operands[at + 1], &op->operands[at],
		(MAX_OPERANDS - at - 1) * sizeof(*op->operands));
	op->operands[at] = general_operand(31, op->to.lane);
	op->n_operands++;
}

static void arrange_operands(struct op *op)
{
	for (unsigned i = op->n_operands; i < MAX_OPERANDS; i++)
		op->operands[i] = general_operand(31, 8);
	op->n_results = 1;
	if (op_has(op, NO_RESULT)) {
		insert_zero(op, 0);
		op->merges = false;
	}
	if (op_has(op, FROM_ZERO))
		insert_zero(op, 1);
	if (op->rule->prepare)
		op->rule->prepare(op);
	for (unsigned i = 0; i < op->n_results; i++)
		if (op->operands[i].place == ALWAYS_ZERO)
			op->operands[i].place = DISCARDED;
}

/* A widening or narrowing instruction whose name ends in 2 uses the upper half of the register
 * that has more lanes. */
static void choose_halves(struct op *op)
{
	if (op->a.lanes > 1 && op->to.lanes > op->a.lanes) {
		op->to.first = op->to.lanes = op->a.lanes;
		op->merges = true;
	}
	for (unsigned i = 1; i < op->n_operands; i++)
		if (op->operands[i].lanes > op->to.lanes)
			op->operands[i].first = op->operands[i].lanes = op->to.lanes;
}

static void use_widest_lanes(struct op *op)
{
	if (op->to.lanes < 2)
		return;
	op->immediate =
		(op->immediate & size_mask(op->to.lane)) * (UINT64_MAX / size_mask(op->to.lane));
	for (struct operand *it = op->operands; it < op->operands + op->n_operands; it++)
		if (it->lanes > 1)
			*it = (struct operand){ it->place, 8, it->lane * it->lanes / 8, 0 };
}

/* The other places are no part of the data flow. */
#define NOTE(list, place)                                                                          \
	INSTRUCTION_ADD(instruction, list, (place) < ALWAYS_ZERO ? (place) : UNTRACKED)

/* Unoptimised code reaches its variables from sp here, where x86 uses the frame pointer. What x86
 * would push and pop moves in pairs, or is a register that the callee must save. */
static bool is_frame_variable(const struct op *op)
{
	const struct address *address = &op->address;
	unsigned place = op->operands[op->n_operands - 1].place;
	bool is_single = op->n_operands == 1 + op_has(op, NO_RESULT);

	if (address->index != ALWAYS_ZERO || address->writeback)
		return false;
	return address->base == FRAME_POINTER ||
	       (address->base == STACK_POINTER && is_single &&
		(place < FIRST_CALLEE_SAVED || place > LINK_REGISTER));
}

/* A base that is written back is no output: it does not wait for the access. */
static void describe_address(const struct op *op, struct instruction *instruction)
{
	const struct address *address = &op->address;

	if (address->writeback && address->base != STACK_POINTER)
		instruction->flags |= INSTRUCTION_ADVANCES;
	NOTE(address_inputs, address->base);
	NOTE(address_inputs, address->index);
	if (is_frame_variable(op))
		instruction->flags |= INSTRUCTION_FRAME_POINTER;
	else if (address->base == STACK_POINTER)
		instruction->flags |= INSTRUCTION_FRAME;
	if (address->base == ALWAYS_ZERO)
		instruction->flags |= INSTRUCTION_FIXED_ADDRESS;
	if (op_has(op, ATOMIC))
		instruction->flags |= INSTRUCTION_ATOMIC;
	if (op_has(op, STREAMING))
		instruction->flags |= INSTRUCTION_STREAMING;
}

static void describe_flow(const struct op *op, struct instruction *instruction)
{
	for (unsigned i = 0; i < op->n_operands; i++) {
		if (i < op->n_results)
			NOTE(outputs, op->operands[i].place);
		if (i >= op->n_results || op->merges || op_has(op, READS_RESULT))
			NOTE(inputs, op->operands[i].place);
	}
	if (op_has(op, READS_FLAGS))
		INSTRUCTION_ADD(instruction, inputs, REGISTER_FLAGS);
	if (op->sets_flags)
		INSTRUCTION_ADD(instruction, outputs, REGISTER_FLAGS);
	if (op->has_address)
		describe_address(op, instruction);
}

static unsigned widest_vector(const struct op *op)
{
	unsigned widest = 0;

	for (unsigned i = 0; i < op->n_operands; i++)
		if (op->operands[i].lanes > 1)
			widest =
				MAX(widest, (unsigned)op->operands[i].lane * op->operands[i].lanes);
	return widest;
}

size_t executor_length(const uint8_t *bytes, size_t size)
{
	(void)bytes;
	/* The bytes end at an instruction's start, so their number tells the alignment. */
	return size && size % WORD_SIZE == 0 ? WORD_SIZE : 0;
}

bool executor_decode(struct op *op, const uint8_t *bytes, size_t size)
{
	struct instruction *instruction = &op->decoded.instruction;

	if (size < WORD_SIZE || instruction->pc % WORD_SIZE)
		return false;
	op->word = word_get(bytes, WORD_SIZE);
	op->name = decode_operands(op);
	if (!op->name)
		return false;
	op->rule = find_rule(op);
	op->decoded.execute = op->rule->execute;
	instruction->length = WORD_SIZE;
	instruction->operation = op->rule->operation;
	instruction->vector_bytes = widest_vector(op);
	if (op_has(op, BITWISE))
		use_widest_lanes(op);
	arrange_operands(op);
	if (op->decoded.execute == execute_lanes)
		choose_halves(op);
	describe_flow(op, instruction);
	return true;
}
