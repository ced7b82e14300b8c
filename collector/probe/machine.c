/* The cache of decoded instructions and the loop that runs them, for any architecture.
 *
 * Code can change under the cache. The first instruction of each burst is always compared with the
 * process, and any other once an epoch. An epoch is many bursts long until a change is seen; then,
 * for a while, it is one burst. */
#include "collector/probe/machine.h"

#include <glib.h>

#include "base/map.h"
#include "collector/probe/executor.h"

#define BLOCK_LENGTH 128
#define MAX_BLOCKS (MACHINE_ROOM / BLOCK_LENGTH)
#define BURSTS_PER_EPOCH 128
#define WARY_BURSTS 256
#define NEVER_CHECKED 0
#define LOOK_BEHIND 64

struct machine {
	struct processor *processor;
	struct map numbers; /* by pc */
	size_t n;
	uint32_t epoch;
	unsigned bursts_in_epoch, wary_bursts;
	char *blocks[MAX_BLOCKS];
};

struct machine *machine_new(void)
{
	struct machine *machine = g_new0(struct machine, 1);

	machine->processor = g_malloc0(executor_cpu_size);
	machine->epoch = NEVER_CHECKED + 1;
	return machine;
}

void machine_free(struct machine *machine)
{
	if (!machine)
		return;
	for (size_t i = 0; i < MAX_BLOCKS; i++)
		g_free(machine->blocks[i]);
	map_clear(&machine->numbers);
	g_free(machine->processor);
	g_free(machine);
}

size_t machine_size(const struct machine *machine)
{
	return machine->n;
}

static struct decoded *numbered(const struct machine *machine, size_t number)
{
	return (struct decoded *)(machine->blocks[number / BLOCK_LENGTH] +
				  number % BLOCK_LENGTH * executor_op_size);
}

static struct decoded *cached_at(const struct machine *machine, uint64_t pc)
{
	size_t number = map_get(&machine->numbers, pc);

	return number == NONE ? NULL : numbered(machine, number);
}

static void start_epoch(struct machine *machine)
{
	machine->epoch = machine->epoch % UINT32_MAX + 1;
	machine->bursts_in_epoch = 0;
}

/* Its result and its last operand, or the two operands of a comparison or a store. */
static void choose_telling_registers(struct decoded *decoded)
{
	const struct instruction *instruction = &decoded->instruction;
	unsigned first = UNTRACKED, last = UNTRACKED;

	if (instruction->n_inputs) {
		first = instruction->inputs[0];
		last = instruction->inputs[instruction->n_inputs - 1];
	}
	if (instruction->n_outputs && instruction->outputs[0] < REGISTER_MASK)
		first = instruction->outputs[0];
	decoded->telling[0] = (uint16_t)executor_register_offset(first);
	decoded->telling[1] = (uint16_t)executor_register_offset(last);
}

static inline uint64_t value_of_step(const struct processor *processor,
				     const struct decoded *decoded)
{
	uint64_t first, last;

	memcpy(&first, (const char *)processor + decoded->telling[0], sizeof(first));
	memcpy(&last, (const char *)processor + decoded->telling[1], sizeof(last));
	return first + 9 * last + 3 * processor->loaded; /* unequal factors keep them apart */
}

static struct decoded *decode(struct machine *machine, struct memory *memory, uint64_t pc)
{
	uint8_t bytes[MAX_INSTRUCTION_LENGTH], unknown[MAX_INSTRUCTION_LENGTH];
	size_t block = machine->n / BLOCK_LENGTH;
	size_t size = 0;

	if (block == MAX_BLOCKS)
		return NULL;
	if (!machine->blocks[block])
		machine->blocks[block] = g_malloc_n(BLOCK_LENGTH, executor_op_size);
	memory_load_bits(memory, pc, bytes, unknown, sizeof(bytes));
	while (size < sizeof(bytes) && !unknown[size])
		size++;

	struct decoded *decoded = memset(numbered(machine, machine->n), 0, executor_op_size);

	decoded->instruction.pc = pc;
	if (!executor_decode((struct op *)decoded, bytes, size))
		return NULL;
	memcpy(decoded->bytes, bytes, size);
	choose_telling_registers(decoded);
	decoded->checked = machine->epoch;
	decoded->instruction.number = machine->n;
	map_put(&machine->numbers, pc, machine->n++);
	return decoded;
}

/* Whether the process still has this instruction. One that has changed stays allocated. */
static bool check(struct machine *machine, struct memory *memory, struct decoded *decoded)
{
	uint8_t bytes[MAX_INSTRUCTION_LENGTH];
	size_t length = decoded->instruction.length;

	if (!memory_load(memory, decoded->instruction.pc, bytes, length))
		return false;
	if (memcmp(bytes, decoded->bytes, length) != 0) {
		machine->wary_bursts = WARY_BURSTS;
		start_epoch(machine);
		return false;
	}
	decoded->checked = machine->epoch;
	return true;
}

static struct decoded *fetch(struct machine *machine, struct memory *memory, uint64_t pc,
			     bool must_check)
{
	struct decoded *decoded = cached_at(machine, pc);

	if (decoded && ((decoded->checked == machine->epoch && !must_check) ||
			check(machine, memory, decoded)))
		return decoded;
	return decode(machine, memory, pc);
}

static void run(struct machine *machine, struct memory *memory, struct burst *burst)
{
	struct processor *processor = machine->processor;
	struct decoded *first = NULL;
	struct decoded **link = &first;

	while (burst->n < burst->room && !processor->stopped) {
		struct decoded *decoded = *link;

		if (!decoded || decoded->instruction.pc != processor->pc ||
		    decoded->checked != machine->epoch)
			decoded = *link = fetch(machine, memory, processor->pc, !burst->n);
		if (!decoded) {
			burst->end = memory_is_spent(memory) ? BURST_MEMORY_SPENT : BURST_FAULT;
			return;
		}

		struct step *step = &burst->steps[burst->n++];

		*step = (struct step){ .instruction = &decoded->instruction };
		processor->step = step;
		processor->loaded = 0;
		processor->pc += decoded->instruction.length;
		decoded->execute((struct cpu *)processor, (const struct op *)decoded);
		if (burst->values)
			burst->values[burst->n - 1] = value_of_step(processor, decoded);
		link = &decoded->successors[step->flags & STEP_TAKEN];
		if (step->flags & (STEP_LOAD | STEP_STORE) && memory_is_spent(memory)) {
			burst->end = BURST_MEMORY_SPENT;
			return;
		}
	}
}

void machine_run(struct machine *machine, const struct snapshot *snapshot, struct memory *memory,
		 struct burst *burst)
{
	struct processor *processor = machine->processor;

	*burst = (struct burst){
		.steps = burst->steps, .values = burst->values, .room = burst->room, .syscall = -1
	};
	if (snapshot->foreign) {
		burst->end = BURST_FAULT;
		burst->after.pc = snapshot->pc;
		return;
	}
	if (machine->wary_bursts || ++machine->bursts_in_epoch == BURSTS_PER_EPOCH)
		start_epoch(machine);
	if (machine->wary_bursts)
		machine->wary_bursts--;
	*processor = (struct processor){ .pc = snapshot->pc, .memory = memory, .burst = burst };
	executor_begin((struct cpu *)processor, snapshot);
	run(machine, memory, burst);
	executor_end((struct cpu *)processor, &burst->after);
	burst->after.pc = processor->pc;
}

const struct instruction *machine_instruction(struct machine *machine, struct memory *memory,
					      uint64_t pc)
{
	const struct decoded *decoded = fetch(machine, memory, pc, false);

	return decoded ? &decoded->instruction : NULL;
}

/* Decoding that starts at a wrong byte soon falls into step. So this decodes from every start in a
 * window, and returns the last length that most of those which arrive at `pc` agree on, or 0. */
static size_t vote_on_previous_length(struct memory *memory, uint64_t pc)
{
	uint8_t bytes[LOOK_BEHIND], unknown[LOOK_BEHIND];
	uint8_t last_length[LOOK_BEHIND] = { 0 };
	unsigned votes[MAX_INSTRUCTION_LENGTH + 1] = { 0 };
	unsigned voters = 0;
	size_t first = LOOK_BEHIND;

	memory_load_bits(memory, pc - LOOK_BEHIND, bytes, unknown, LOOK_BEHIND);
	while (first && !unknown[first - 1]) {
		first--;

		size_t length = executor_length(bytes + first, LOOK_BEHIND - first);
		size_t next = first + length;

		last_length[first] = next == LOOK_BEHIND ? length : last_length[next];
	}
	for (size_t start = first; start < (first + LOOK_BEHIND + 1) / 2; start++) {
		votes[last_length[start]]++;
		voters += last_length[start] != 0;
	}
	for (size_t length = 1; length <= MAX_INSTRUCTION_LENGTH; length++)
		if (2 * votes[length] > voters)
			return length;
	return 0;
}

const struct instruction *machine_previous(struct machine *machine, struct memory *memory,
					   uint64_t pc)
{
	size_t length = MAX_INSTRUCTION_LENGTH;
	const struct decoded *decoded;

	for (; length; length--) {
		decoded = cached_at(machine, pc - length);
		if (decoded && decoded->instruction.length == length)
			break;
	}
	if (!length)
		length = vote_on_previous_length(memory, pc);
	decoded = length ? fetch(machine, memory, pc - length, false) : NULL;
	return decoded && decoded->instruction.length == length ? &decoded->instruction : NULL;
}
