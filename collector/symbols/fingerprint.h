/* An identity for a function that has no name. */
#pragma once

#include "collector/symbols/module.h"

/* Eight hexadecimal digits that stand for the instructions of the function around `offset`,
 * wherever it and what it refers to are placed. NULL if its bounds are unknown. The caller
 * g_free()s it. Baselines hold these, so the way to compute them must not change. */
char *fingerprint_function(struct module *module, uint64_t offset);
