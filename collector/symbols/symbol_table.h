/* Functions and variables by address, without DWARF. */
#pragma once

#include "collector/symbols/module.h"

struct symbol {
	const char *name; /* mangled; NULL if only the bounds are known */
	uint64_t start, end;
};

bool symbol_table_function(struct module *module, uint64_t offset, struct symbol *out);
bool symbol_table_object(struct module *module, uint64_t offset, struct symbol *out);
/* Whether the function around `offset` is the one of that name, or what that one hands its work to:
 * __strcmp_avx2 for strcmp, and strcoll_l for strcoll. */
bool symbol_table_implements(struct module *module, uint64_t offset, const char *name);
/* Where the function with that mangled name starts, or 0. It searches the whole table. */
uint64_t symbol_table_address(struct module *module, const char *name);
