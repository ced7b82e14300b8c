/* The event tables of an installed perf, which may know a CPU that libpfm4 does not. */
#pragma once

/* What `perf list --details pmu` prints; NULL without a perf that works. The caller g_free()s it.
 */
char *perf_tables_read(void);
