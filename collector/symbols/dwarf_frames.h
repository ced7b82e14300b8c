/* From a code address to functions and lines, by DWARF. */
#pragma once

#include "collector/symbols/module.h"
#include "profile/recording.h"

/* Appends to `frames` the inlined functions at `offset` from the innermost out, then the real one,
 * with only their names, positions and `system`. `symbol` is the real one's demangled symbol, or
 * NULL. Returns false, and appends nothing, if the address has no DWARF. */
bool dwarf_frames_add(struct module *module, uint64_t offset, const char *symbol, GArray *frames);
