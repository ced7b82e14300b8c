/* Remedies that are not built in. Every int result is 0 or a negative errno. */
#pragma once

#include "advisor/remedy.h"

/* Adds those of the data folder, and then those of `path` unless that is NULL. */
int remedy_files_read(struct remedies *remedies, const char *path);

/* Copies the data that lies beside a plug-in, mine.ini for mine.so, to the data folder. */
int remedy_files_install(const char *plug_in);
