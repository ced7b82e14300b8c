/* Tells a spin loop from its code alone. A burst cannot be relied on for that: its memory is newer
 * than the sample, so a wait that was short is over by then. */
#pragma once

#include "collector/probe/machine.h"

/* Whether `pc` lies in a few instructions that load from one place until it changes. */
bool is_in_spin_loop(struct machine *machine, struct memory *memory, uint64_t pc);
