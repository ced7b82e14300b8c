/* The bounds of functions as .eh_frame has them, which stripping leaves alone. */
#pragma once

#include "collector/symbols/module.h"

/* Empty if no entry covers `offset`. */
struct span unwind_index_around(struct module *module, uint64_t offset);
/* The position, in order of address, of the last function that starts at or before `offset`; or
 * NONE. */
size_t unwind_index_find(struct module *module, uint64_t offset);
/* The function at a position no greater than one that was found. Empty if its entry is damaged. */
struct span unwind_index_at(const struct module *module, size_t position);
