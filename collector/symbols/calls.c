/* Also brings back the user's functions that tail calls took off the stack. */
#include "collector/symbols/calls.h"

#include <string.h>

#include "collector/symbols/arch.h"
#include "collector/symbols/imports.h"
#include "collector/symbols/symbol_table.h"

#define FUNCTION_BYTES_MAX 16384 /* that are searched for jumps and for addresses */
#define TAIL_CALLS_MAX 3	 /* in a row */
#define PASSING_FRAMES_MAX 3	 /* through which a callback is taken to be handed down */

/* The library code that a lost function must have jumped to. */
struct search {
	struct symbols *symbols;
	struct code_address reached;
	struct code_address exact, other; /* the last bytes of jumps that do or may lead there */
	size_t others;
};

/* Reads the call or jump with a fixed destination whose last byte is at `offset`. */
static bool read_branch(struct module *module, uint64_t offset, struct code_reader *branch)
{
	static const int lengths[] = { ARCH_FIXED_BRANCH_LENGTHS };

	for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
		*branch = (struct code_reader){ .module = module, .end = offset + 1 - lengths[i] };
		if (code_reader_next(branch) && branch->end == offset + 1 &&
		    (branch->kind == INSTRUCTION_CALL || branch->kind == INSTRUCTION_JUMP) &&
		    (module_has_code(module, branch->target) || imports_reached(module, branch)))
			return true;
	}
	return false;
}

static const char *symbol_reached(struct module *module, const struct code_reader *branch)
{
	const char *import = imports_reached(module, branch);
	struct symbol function;

	if (import)
		return import;
	return symbol_table_function(module, branch->target, &function) &&
			       function.start == branch->target
		       ? function.name
		       : NULL;
}

const char *calls_symbol(struct module *module, uint64_t offset)
{
	struct code_reader branch;

	return module_is_readable(module) && read_branch(module, offset, &branch)
		       ? symbol_reached(module, &branch)
		       : NULL;
}

static bool is_system(struct symbols *symbols, struct code_address code, bool lines)
{
	size_t n;
	const struct frame *frames = symbols_frames(symbols, code, lines, &n);

	return frames[n - 1].system;
}

/* The user's function that starts exactly there. */
static bool own_function(struct symbols *symbols, struct code_address code, struct symbol *out)
{
	struct module *module = registry_module(symbols, code.module);

	return module_has_code(module, code.offset) &&
	       symbol_table_function(module, code.offset, out) && out->start == code.offset &&
	       !is_system(symbols, code, false);
}

static bool leads_there(const struct search *search, uint32_t number,
			const struct code_reader *jump)
{
	struct module *library = registry_module(search->symbols, search->reached.module);
	const char *name = symbol_reached(registry_module(search->symbols, number), jump);

	if (number == search->reached.module && search->reached.offset - jump->target < STUB_BYTES)
		return true;
	return name && symbol_table_implements(library, search->reached.offset, name);
}

static void search_jumps(struct search *search, struct code_address start, int depth)
{
	struct module *module = registry_module(search->symbols, start.module);
	struct code_reader reader = { .module = module, .end = start.offset };
	struct symbol function, next;

	if (depth == TAIL_CALLS_MAX || !own_function(search->symbols, start, &function))
		return;
	while (!search->exact.module &&
	       reader.end < MIN(function.end, function.start + FUNCTION_BYTES_MAX) &&
	       code_reader_next(&reader)) {
		struct code_address here = { start.module, reader.end - 1 };
		struct code_address target = { start.module, reader.target };

		if (reader.kind != INSTRUCTION_JUMP ||
		    reader.target - function.start < function.end - function.start)
			continue;
		if (own_function(search->symbols, target, &next)) {
			search_jumps(search, target, depth + 1);
		} else if (leads_there(search, start.module, &reader)) {
			search->exact = here;
		} else if (symbol_reached(module, &reader) || !reader.target) {
			search->other = here;
			search->others += reader.target || reader.address ? 1 : 2;
		}
	}
}

/* The caller called a function of the user's, which is gone. Its only way out must be the one, even
 * if the library has jumped on since. */
static struct code_address search_called(struct search *search, struct code_address caller,
					 const struct code_reader *call)
{
	struct symbols *symbols = search->symbols;
	const char *import = imports_reached(registry_module(symbols, caller.module), call);

	if (!import)
		search_jumps(search, (struct code_address){ caller.module, call->target }, 0);
	else if (!symbol_table_implements(registry_module(symbols, search->reached.module),
					  search->reached.offset, import))
		search_jumps(search, registry_own_export(symbols, import), 0);
	return search->exact.module || search->others != 1 ? search->exact : search->other;
}

/* A pointer was called. It may be to any function whose address the user's code takes. */
static void search_callbacks(struct search *search, struct code_address user)
{
	struct module *module = registry_module(search->symbols, user.module);
	struct code_reader reader = { .module = module };
	struct symbol function;

	if (!module || !module->elf || !symbol_table_function(module, user.offset, &function))
		return;
	/* Of several, the last before the call is its argument. */
	reader.end = function.start;
	while (user.offset - function.start < FUNCTION_BYTES_MAX && reader.end <= user.offset &&
	       code_reader_next(&reader)) {
		struct search trial = { .symbols = search->symbols, .reached = search->reached };

		if (reader.address)
			search_jumps(&trial, (struct code_address){ user.module, reader.address },
				     0);
		if (trial.exact.module)
			search->exact = trial.exact;
	}
}

static struct code_address find_lost(struct symbols *symbols, struct code_address reached,
				     struct code_address caller, const struct code_address *users,
				     size_t n_users)
{
	struct search search = { .symbols = symbols, .reached = reached };
	struct code_reader call;

	if (read_branch(registry_module(symbols, caller.module), caller.offset, &call))
		return symbols_is_system(symbols, caller.module)
			       ? search.exact
			       : search_called(&search, caller, &call);
	for (size_t i = 0; i < n_users && !search.exact.module; i++)
		search_callbacks(&search, users[i]);
	return search.exact;
}

bool symbols_lost_frame(struct symbols *symbols, const struct code_address *backtrace, size_t depth,
			size_t i, struct code_address *lost)
{
	struct module *library = registry_module(symbols, backtrace[i - 1].module);
	struct module *caller = registry_module(symbols, backtrace[i].module);
	struct code_address users[PASSING_FRAMES_MAX];
	size_t n_users = 0, known;
	uint64_t key;

	if (!library || !caller || !library->elf || !caller->elf || caller->go ||
	    (caller->runtime && caller->runtime->scripts.language) ||
	    !is_system(symbols, backtrace[i - 1], false))
		return false;
	key = hash_mix(hash_mix(backtrace[i - 1].module, backtrace[i - 1].offset),
		       hash_mix(backtrace[i].module, backtrace[i].offset));
	for (size_t k = i; k < depth && n_users < PASSING_FRAMES_MAX; k++)
		if (!symbols_is_system(symbols, backtrace[k].module) &&
		    !is_system(symbols, backtrace[k], false)) {
			users[n_users++] = backtrace[k];
			key = hash_mix(key, backtrace[k].offset);
		}
	known = map_get(&symbols->lost_by_call, key);
	if (known == NONE) {
		struct code_address found = { 0 };

		if (module_is_readable(caller))
			found = find_lost(symbols, backtrace[i - 1], backtrace[i], users, n_users);
		known = symbols->lost.n;
		*ARRAY_ADD(symbols->lost) = found;
		map_put(&symbols->lost_by_call, key, known);
	}
	*lost = symbols->lost.at[known];
	return lost->module;
}
