/* Debug files from the servers in DEBUGINFOD_URLS. Nothing else in the product uses the network. */
#pragma once

#include "collector/symbols/registry.h"

/* If that variable names a server, gets the missing debug files of the modules in which much time
 * was spent. It gives up after a time limit. Returns a note for the user, which the caller
 * g_free()s, or NULL. */
char *debuginfod_fetch_missing(struct symbols *symbols);
