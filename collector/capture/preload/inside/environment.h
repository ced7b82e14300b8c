/* How the sampler rides in the environment through an exec, and leaves no trace there. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define ENVIRONMENT_EXTRA 3 /* entries that environment_extend() adds, with the final NULL */

/* How many entries it has, and in *preloaded the value of LD_PRELOAD or NULL. */
size_t environment_survey(char *const *environment, const char **preloaded);

/* Whether it tells the loader to print what it loads. */
bool environment_shows_libraries(char *const *environment);

/* The room that environment_extend() needs for its text. */
size_t environment_text_size(const char *first, const char *path);

/* Copies the `n` entries to `extended`, and has the loader take `first` (which may be NULL) and
 * then `path`. */
void environment_extend(char **extended, char *const *environment, size_t n, char *text,
			const char *first, const char *path);

/* Undoes that on a new process's stack, and copies out the path. False if it was not done. */
bool environment_restore(char **environment, char *path, size_t size);
