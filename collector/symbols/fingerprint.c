#include "collector/symbols/fingerprint.h"

#include "base/map.h"
#include "collector/symbols/imports.h"
#include "collector/symbols/symbol_table.h"
#include "collector/symbols/unwind_index.h"

/* These bound the work for a large program, in which thousands of functions are met. */
#define INSTRUCTIONS_MAX 128
#define NEIGHBOURS_MAX 64

static uint64_t hash_instructions(struct module *module, struct span function)
{
	struct code_reader reader = { .module = module, .end = function.start };
	size_t known = map_get(&module->shapes, function.start);
	uint64_t hash = 0;

	if (known != NONE)
		return known;
	for (int n = 0;
	     n < INSTRUCTIONS_MAX && reader.end < function.end && code_reader_next(&reader);) {
		const char *import = imports_reached(module, &reader);

		if (reader.kind == INSTRUCTION_PADDING)
			continue;
		hash = hash_mix(hash, reader.shape);
		if (import)
			hash = hash_text(hash, import);
		n++;
	}
	map_put(&module->shapes, function.start, hash >> 1); /* which is never NONE */
	return hash >> 1;
}

/* Functions that differ only in the addresses that they use are told apart by their order. */
static uint64_t hash_among_twins(struct module *module, struct span function)
{
	size_t position = unwind_index_find(module, function.start - 1) + 1;
	uint64_t hash = hash_instructions(module, function), twins = 0;

	for (size_t i = position - MIN(position, NEIGHBOURS_MAX); i < position; i++) {
		struct span other = unwind_index_at(module, i);

		twins += other.end - other.start == function.end - function.start &&
			 hash_instructions(module, other) == hash;
	}
	return hash_mix(hash, twins);
}

char *fingerprint_function(struct module *module, uint64_t offset)
{
	struct symbol function;
	size_t fingerprint;

	if (!symbol_table_function(module, offset, &function))
		return NULL;
	fingerprint = map_get(&module->fingerprints, function.start);
	if (fingerprint == NONE) {
		fingerprint = (uint32_t)hash_among_twins(
			module, (struct span){ function.start, function.end, 0 });
		map_put(&module->fingerprints, function.start, fingerprint);
	}
	return g_strdup_printf("%08zx", fingerprint);
}
