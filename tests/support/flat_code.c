#include "tests/support/flat_code.h"

#include <errno.h>
#include <glib.h>

#include "base/map.h"

#define ROOM 256
#define READ_BUDGET 12

int flat_read(void *flat, uint64_t address, void *bytes, size_t size)
{
	uint64_t offset = address - FLAT_ADDRESS;

	if (offset >= FLAT_SIZE)
		return offset < 2 * FLAT_SIZE ? -ENODATA : -EFAULT;
	memcpy(bytes, (uint8_t *)flat + offset, size);
	return 0;
}

static void check_registers(const uint8_t *registers, size_t n, size_t room)
{
	g_assert_true(n <= room);
	for (size_t i = 0; i < n; i++)
		g_assert_true(registers[i] < REGISTER_COUNT);
}

static void check_burst(const struct machine *machine, const struct burst *burst)
{
	g_assert_true(burst->n <= burst->room);
	g_assert_true(burst->end != BURST_FULL || burst->n == burst->room);
	for (size_t i = 0; i < burst->n; i++) {
		const struct step *step = &burst->steps[i];
		const struct instruction *it = step->instruction;

		g_assert_true(it->number < machine_size(machine));
		g_assert_true(it->operation < OP_COUNT);
		g_assert_true(it->length > 0);
		check_registers(it->inputs, it->n_inputs, sizeof(it->inputs));
		check_registers(it->outputs, it->n_outputs, sizeof(it->outputs));
		check_registers(it->address_inputs, it->n_address_inputs,
				sizeof(it->address_inputs));
		if (i + 1 < burst->n && !(step->flags & STEP_TAKEN))
			g_assert_true(step[1].instruction->pc == it->pc + it->length);
	}
}

static void draw_registers(struct snapshot *snapshot, uint64_t seed)
{
	for (size_t i = 0; i < G_N_ELEMENTS(snapshot->registers); i++) {
		uint64_t bits = hash_mix(seed, i);
		uint64_t choices[] = { FLAT_ADDRESS + bits % FLAT_SIZE, bits % 3 - 1, 1ULL << 63,
				       bits };

		snapshot->registers[i] = choices[bits >> 62];
	}
	snapshot->known = seed & 1 ? UINT32_MAX : (uint32_t)(seed >> 32 | seed >> 8);
	snapshot->flags = seed >> 20;
}

size_t flat_run_checked(const uint8_t *bytes, size_t size)
{
	static uint8_t flat[FLAT_SIZE];
	static struct vector_registers vectors;
	static struct memory *memory;
	struct memory_reader reader = { flat, flat_read };
	struct step steps[ROOM];
	struct burst burst = { .steps = steps, .room = ROOM };
	struct machine *machine = machine_new();
	uint64_t seed = 0;
	size_t total = 0;

	if (!memory)
		memory = memory_new();
	for (size_t i = 0; i < FLAT_SIZE; i++)
		flat[i] = size ? bytes[i % size] : 0;
	for (size_t i = 0; i < MIN(size, 8); i++)
		seed = hash_mix(seed, bytes[size - 1 - i]);
	memcpy(&vectors, flat, sizeof(vectors));
	for (size_t start = 0; start < MIN(size, 64); start += 4) {
		struct snapshot snapshot = { .pc = FLAT_ADDRESS + start,
					     .vectors = start % 8 ? NULL : &vectors };

		draw_registers(&snapshot, hash_mix(seed, start));
		memory_begin(memory, &reader, &snapshot, READ_BUDGET);
		machine_run(machine, &snapshot, memory, &burst);
		check_burst(machine, &burst);
		total += burst.n;

		const struct instruction *previous = machine_previous(machine, memory, snapshot.pc);

		g_assert_true(!previous || previous->pc + previous->length == snapshot.pc);
	}
	machine_free(machine);
	return total;
}
