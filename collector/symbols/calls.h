/* What a call leads to, read from the instruction and not from the stack. */
#pragma once

#include "collector/symbols/module.h"

/* The symbol that is reached by the call or jump whose last byte is at `offset`; NULL if there is
 * none, or it goes through a pointer. It lives as long as the module. */
const char *calls_symbol(struct module *module, uint64_t offset);
