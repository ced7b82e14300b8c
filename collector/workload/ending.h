/* What a command has left behind: its status, and the files that took its output. */
#pragma once

#include "collector/workload/runner.h"

/* Returns 0 if it succeeded. Else -ECHILD, with "it exited with status 2, after saying: ..." for
 * the text. `errors` is the file that took its stderr. */
int run_check_status(const struct run_result *result, const char *errors);

/* "" if there is none. The caller g_free()s it. */
char *output_last_line(const char *path);

/* Of the file's contents; 0 if it cannot be read. */
uint64_t output_checksum(const char *path);
