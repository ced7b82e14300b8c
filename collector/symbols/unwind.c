#include "collector/symbols/unwind.h"

#include <string.h>
#include <sys/uio.h>

#include "collector/symbols/arch.h"
#include "collector/symbols/survey.h"
#include "collector/symbols/symbol_table.h"

#define WORD sizeof(uint64_t)
/* How far beyond a function's fixed locals its frame pointer is sought. */
#define SCAN_BYTES 4096

static bool copy_word(const uint8_t *bytes, uint64_t start, size_t size, uint64_t address,
		      uint64_t *word)
{
	if (size < WORD || address - start > size - WORD)
		return false;
	memcpy(word, bytes + (address - start), WORD);
	return true;
}

static void move_window(struct unwinder *unwinder, uint64_t address)
{
	const struct mapping *mapping = space_data_mapping(unwinder->space, address);
	struct iovec local = { unwinder->window, 0 }, remote;
	ssize_t got;

	if (!mapping || mapping->device)
		return;
	/* A frame's saved registers lie a little below its return address. */
	unwinder->window_address = address - MIN(address - mapping->start, 16 * WORD);
	local.iov_len = MIN(UNWIND_WINDOW, mapping->end - unwinder->window_address);
	remote = (struct iovec){ (void *)unwinder->window_address, local.iov_len };
	got = process_vm_readv(unwinder->space->task, &local, 1, &remote, 1, 0);
	unwinder->window_size = MAX(got, 0);
}

static bool read_window(const struct unwinder *unwinder, uint64_t address, uint64_t *word)
{
	return copy_word(unwinder->window, unwinder->window_address, unwinder->window_size, address,
			 word);
}

/* Beyond the snapshot's copy the thread may have moved on, but outer frames change seldom. */
static bool read_word(struct unwinder *unwinder, uint64_t address, uint64_t *word)
{
	const struct snapshot *snapshot = unwinder->snapshot;

	if (copy_word(snapshot->stack, snapshot->stack_address, snapshot->stack_size, address,
		      word) ||
	    read_window(unwinder, address, word))
		return true;
	move_window(unwinder, address);
	return read_window(unwinder, address, word);
}

static bool knows(const struct unwinder *unwinder, unsigned number)
{
	return number < BASE_CFA && unwinder->known >> number & 1;
}

static void set_register(struct unwinder *unwinder, unsigned number, uint64_t value)
{
	unwinder->registers[number] = value;
	unwinder->known |= UINT32_C(1) << number;
}

static bool fetch(struct unwinder *unwinder, struct place place, uint64_t cfa, uint64_t *value)
{
	if (place.kind == PLACE_UNKNOWN || (place.base != BASE_CFA && !knows(unwinder, place.base)))
		return false;
	*value = (place.base == BASE_CFA ? cfa : unwinder->registers[place.base]) + place.offset;
	return place.kind == PLACE_VALUE || read_word(unwinder, *value, value);
}

/* In an epilogue the tables still point to the slot of a register that has been popped. */
static bool fetch_saved(struct unwinder *unwinder, struct place place, unsigned number,
			uint64_t cfa, uint64_t *value)
{
	if (place.kind == PLACE_MEMORY && place.base == BASE_CFA &&
	    cfa + place.offset < unwinder->snapshot->stack_address &&
	    cfa + place.offset < unwinder->registers[SNAPSHOT_SP])
		place = (struct place){ 0, PLACE_VALUE, number };
	return fetch(unwinder, place, cfa, value);
}

/* Whether `word` is where a call of the function at `start` in the current module would return. */
static bool may_return_to(struct unwinder *unwinder, uint64_t word, uint64_t start)
{
	struct code_address caller = space_known_code(unwinder->space, word & ARCH_ADDRESS_MASK);
	struct module *module = registry_module(unwinder->space->symbols, caller.module);
	uint64_t target;

	if (!module || !arch_call_before(module, caller.offset, &target))
		return false;
	return !target || spans_find(&module->stubs, target) ||
	       (caller.module == unwinder->code.module && target == start);
}

/* Of a blocked thread we get no frame pointer. It points just below the return address, which is
 * the first one that fits above the function's locals: those may hold stale ones. */
static void recover_frame_pointer(struct unwinder *unwinder)
{
	struct module *module = registry_module(unwinder->space->symbols, unwinder->code.module);
	struct symbol function;
	uint64_t lowest, word;

	if (!module || !symbol_table_function(module, unwinder->code.offset, &function))
		return;
	lowest = unwinder->registers[SNAPSHOT_SP] + arch_locals_size(module, function.start);
	for (uint64_t at = lowest; at < lowest + SCAN_BYTES; at += 2 * WORD) {
		if (!read_word(unwinder, at + WORD, &word))
			return;
		if (may_return_to(unwinder, word, function.start)) {
			set_register(unwinder, SNAPSHOT_FP, at);
			return;
		}
	}
}

void unwinder_start(struct unwinder *unwinder, struct address_space *space,
		    const struct snapshot *snapshot)
{
	unwinder->space = space;
	unwinder->snapshot = snapshot;
	unwinder->pc = snapshot->pc;
	unwinder->code = space_locate_code(space, snapshot->pc);
	memcpy(unwinder->registers, snapshot->registers, sizeof(unwinder->registers));
	unwinder->known = snapshot->foreign ? 0 : snapshot->known;
	unwinder->at_call = false;
	unwinder->window_address = unwinder->window_size = 0;
}

/* A runtime's own routines often have no frame, so the frame pointer would skip their caller. */
static bool is_called_by_generated_code(struct unwinder *unwinder)
{
	struct address_space *space = unwinder->space;
	uint64_t cfa, pc;

	return space->jit && !unwinder->at_call && fetch(unwinder, arch_entry_rule.cfa, 0, &cfa) &&
	       fetch(unwinder, arch_entry_rule.pc, cfa, &pc) &&
	       space_known_code(space, pc & ARCH_ADDRESS_MASK).module == space->jit;
}

bool unwinder_step(struct unwinder *unwinder)
{
	const struct rule *rule = rule_find(unwinder->space->symbols, unwinder->code,
					    unwinder->space->task, unwinder->at_call);
	uint64_t sp = unwinder->registers[SNAPSHOT_SP], cfa, pc, fp, spare;
	bool has_fp, has_spare;

	if (!knows(unwinder, SNAPSHOT_SP) || !unwinder->code.module)
		return false;
	if (rule->guessed && is_called_by_generated_code(unwinder))
		rule = &arch_entry_rule;
	if (rule->cfa.base == SNAPSHOT_FP && !knows(unwinder, SNAPSHOT_FP))
		recover_frame_pointer(unwinder);
	if (!fetch(unwinder, rule->cfa, 0, &cfa))
		return false;
	cfa += rule->cfa_addend;
	/* Callers lie higher, unless a handler runs on its own stack. A leaf may have no frame. */
	if (!rule->interrupted && !rule->other_stack &&
	    (cfa < sp || (cfa == sp && unwinder->at_call)))
		return false;
	if (!fetch(unwinder, rule->pc, cfa, &pc) || !pc)
		return false;
	has_fp = fetch_saved(unwinder, rule->fp, SNAPSHOT_FP, cfa, &fp);
	has_spare = fetch_saved(unwinder, rule->spare, ARCH_SPARE_REGISTER, cfa, &spare);

	unwinder->known = 0;
	set_register(unwinder, SNAPSHOT_SP, cfa);
	if (has_fp)
		set_register(unwinder, SNAPSHOT_FP, fp);
	if (has_spare)
		set_register(unwinder, ARCH_SPARE_REGISTER, spare);
	unwinder->at_call = !rule->interrupted;
	unwinder->pc = pc & ARCH_ADDRESS_MASK;
	unwinder->code = space_known_code(unwinder->space, unwinder->pc - unwinder->at_call);
	/* It is garbage, or a library that came after the maps were read. */
	if (!unwinder->code.module) {
		space_data_mapping(unwinder->space, unwinder->pc);
		unwinder->code =
			space_known_code(unwinder->space, unwinder->pc - unwinder->at_call);
	}
	return unwinder->code.module;
}

size_t space_unwind(struct address_space *space, const struct snapshot *snapshot,
		    uint64_t *backtrace, size_t room)
{
	struct unwinder unwinder;
	struct survey survey = { .running = snapshot->known >> SNAPSHOT_FP & 1 };
	size_t n = 0;

	space_refresh(space);
	unwinder_start(&unwinder, space, snapshot);
	backtrace[n++] = snapshot->pc;
	survey_frame(&survey, space, unwinder.code);
	while (n < room && unwinder_step(&unwinder)) {
		backtrace[n++] = unwinder.pc + !unwinder.at_call;
		survey_frame(&survey, space, unwinder.code);
	}
	survey.ends_in_jit &= n < room;
	survey_end(&survey, space);
	return n;
}
