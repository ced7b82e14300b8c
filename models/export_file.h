/* What `advise export` writes: a model, a sweep, or both, of one CPU. */
#pragma once

#include "models/archive.h"
#include "models/model.h"

/* A zeroed struct is empty. */
struct export_file {
	struct model *model;	/* or NULL */
	struct archive archive; /* has no units if there is no sweep */
};

/* Checks all of the file. Returns 0, or a negative errno and leaves the struct empty. */
int export_file_load(struct export_file *exported, const char *path);
/* Replaces the file whole or not at all. Returns 0 or a negative errno. */
int export_file_save(const struct export_file *exported, const char *path);

void export_file_clear(struct export_file *exported);
