/* The functions that a module takes from others, by the relocations of its GOT. */
#pragma once

#include "collector/symbols/instruction.h"

/* The symbol that the call or jump just read reaches through the PLT or the GOT, or NULL. It lives
 * as long as the module. */
const char *imports_reached(struct module *module, const struct code_reader *branch);
/* The same for the stub of the PLT around `offset`. */
const char *imports_of_stub(struct module *module, uint64_t offset);
