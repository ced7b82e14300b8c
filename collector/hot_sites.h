/* Lines and clues take long to look up, so only hot code gets them. */
#pragma once

#include "collector/sites.h"

bool is_hot(const struct tally *tally, double running, double blocked);

/* Per site: whether its lines are worth looking up. The caller g_free()s the array. */
bool *find_hot_sites(const struct tally *tally, struct symbols *symbols);

/* Where the function around `code` starts and ends. Code of no known function is cut into pages. */
uint64_t function_around(struct symbols *symbols, struct code_address code, uint64_t *end);
/* The same for all code of one function. */
uint64_t function_key(struct symbols *symbols, struct code_address code);

/* The instruction that the samples landed behind, unless it has no line or lies in another
 * function. */
struct code_address innermost_code(struct symbols *symbols, const struct site *site, bool lines);
