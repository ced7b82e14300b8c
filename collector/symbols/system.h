/* Which code is the system's or a language runtime's, and so not the user's to edit. */
#pragma once

#include <stdbool.h>

bool system_owns_library(const char *path);
bool system_owns_source(const char *path);
