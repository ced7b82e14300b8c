/* Tells a signal that was sent to our whole process group from one that was sent to us alone. The
 * kernel does not say which it was, so a second member of the group keeps what it is sent. */
#pragma once

#include "collector/capture/companion.h"

/* `command` is the program's, and lies among our own arguments or nowhere near them.
 * Returns 0 or a negative errno. End it with companion_end(). */
int witness_start(struct companion *witness, char *const *command);

/* How often it got that signal since it was last asked; 0 if there is no witness. */
unsigned witness_count(const struct companion *witness, int signal);
