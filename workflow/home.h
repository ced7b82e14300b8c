/* The data folder: $ADVISE_HOME, by default $XDG_DATA_HOME/pmu-advise. It holds advise.db,
 * models/trained/CPU.model, models/imported/CPU.model and remedies/NAME.ini. The caller g_free()s
 * every path. */
#pragma once

#include <glib.h>

#define HOME_DATABASE "advise.db"

/* The path of `name` in it; of the folder itself for NULL. Creates nothing. */
char *home_path(const char *name);

/* The paths in one of its folders that have that ending, sorted. The array owns them. */
GPtrArray *home_list(const char *folder, const char *ending);
/* Those of the installed models of one origin, "trained" or "imported". */
GPtrArray *home_model_paths(const char *origin);
/* Where the model of that origin for that CPU belongs. Any id gives a path inside the folder. */
char *home_model_path(const char *origin, const char *cpu_id);

/* Creates the folders above one of these paths, and checks that the file can be written.
 * Returns 0 or a negative errno. */
int home_prepare(const char *path);
