/* What Python, node and Java mean by the names in their perf maps. */
#pragma once

#include "profile/recording.h"

/* Sets the frame's function, file, line, `script` and `system` from a map's entry. `known_runtime`
 * says that an entry in none of the known forms is one of the runtime's own routines. */
void script_describe(struct frame *frame, const char *entry, bool known_runtime);
