/* The C library inside a statically linked program. */
#pragma once

#include "collector/symbols/module.h"

/* Whether the code at `offset`, which has no lines, is the C library's. `function` may be NULL. */
bool static_libc_owns(struct module *module, uint64_t offset, const char *function);
