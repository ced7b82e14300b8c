/* What is written down beside a pathology's kernels, in kernels/NAME.ini. Each group there is
 * called [KIND LABEL], and each kind has a reader of its own. No fingerprint depends on it. */
#pragma once

#include "base/array.h"

/* The groups of one kind, in the file's order. */
struct pathology_data {
	GKeyFile *keys;
	ARRAY(char *) groups;
};

/* It has no groups for a pathology without such data. The caller clears it. */
struct pathology_data pathology_data_read(const char *pathology, const char *kind);
/* The same for the text of such a file. `error` may be NULL. */
struct pathology_data pathology_data_parse(const char *text, const char *kind, GError **error);
void pathology_data_clear(struct pathology_data *data);

/* A value as it is written, or NULL. The caller g_free()s it. */
char *pathology_data_text(const struct pathology_data *data, const char *group, const char *key);
/* The same, split at spaces. The caller g_strfreev()s it. */
char **pathology_data_words(const struct pathology_data *data, const char *group, const char *key);

/* Made by the build. One with a NULL pathology ends it. */
extern const struct pathology_file {
	const char *pathology, *text;
} pathology_files[];
