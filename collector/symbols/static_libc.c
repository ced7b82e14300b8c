#include "collector/symbols/static_libc.h"

#include <string.h>

#include "collector/symbols/debug_info.h"
#include "collector/symbols/instruction.h"

#define START_INSTRUCTIONS 24

/* A linker places the program's objects before the libraries'. glibc's first is the function that
 * _start calls, with the address of main. Gives UINT64_MAX where the order is another. */
static uint64_t find_glibc(const struct module *module)
{
	struct code_reader reader = { .module = module, .end = module->entry };
	uint64_t main_address = 0;

	if (!image_has_section(module->elf, ".note.ABI-tag"))
		return UINT64_MAX;
	for (int i = 0; i < START_INSTRUCTIONS && code_reader_next(&reader); i++) {
		if (reader.kind == INSTRUCTION_CALL)
			return reader.target > MAX(main_address, reader.end) ? reader.target
									     : UINT64_MAX;
		main_address = reader.address ? reader.address : main_address;
	}
	return UINT64_MAX;
}

bool static_libc_owns(struct module *module, uint64_t offset, const char *function)
{
	if (!module->executable || module->is_dynamic || !module_is_readable(module))
		return false;
	if (!module->libc_start)
		module->libc_start = find_glibc(module);
	if (offset >= module->libc_start || (function && g_str_has_prefix(function, "__")))
		return true;
	/* Rust's library brings lines even where the program has none. */
	return module->debug_info && !(function && strstr(function, "::")) &&
	       !debug_info_covers(module->debug_info, offset);
}
