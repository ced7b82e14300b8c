/* The bounds of a function that has neither a symbol nor an unwind table, as most of Chromium's. */
#pragma once

#include "collector/symbols/module.h"

/* From the places that are called and the instructions with which functions begin. The result is
 * empty if no start is near. */
struct span guess_function(struct module *module, uint64_t offset);
