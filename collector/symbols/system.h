/* Which code is the system's or a language's, and so not the user's to edit. */
#pragma once

#include <stdbool.h>

/* Whether a package manager put the executable or library there. */
bool system_installed(const char *path);
bool system_owns_source(const char *path);
/* For code without lines: whether the demangled name is of a standard library. Accepts NULL. */
bool system_owns_function(const char *name);
/* Whether a Go function is of the standard library, whose source is under `library` if that is
 * known, or of a downloaded module. `library` and `file` may be NULL. */
bool system_owns_go(const char *library, const char *function, const char *file);
