/* The search for the fastest recipe: each remedy alone, then the winners together, and then the
 * best once more, so that luck in the choice is no part of its figure. */
#pragma once

#include <stdint.h>

#include "advisor/trials.h"

/* Tries trials->remedies, in their order. Returns 0, also if it was stopped, or the stopwatch's
 * negative errno. */
int trials_search(struct trials *trials, const struct stopwatch *stopwatch, uint32_t seed);
