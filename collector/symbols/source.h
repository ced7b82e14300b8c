/* The source files that frames refer to. */
#pragma once

#include "collector/symbols/registry.h"

/* The text of a regular file of a size that reports quote, or NULL. `size` may be NULL. The caller
 * g_free()s it. */
char *source_read(const char *path, size_t *size);
/* Its SHA-256; NULL if it cannot be read, or changed after the module was built. The caller
 * g_free()s it. */
char *source_hash(struct symbols *symbols, const struct module *module, const char *path);
