/* What `advise export` writes: a model, a sweep, or both, of one CPU. */
#pragma once

#include "models/archive.h"
#include "models/model.h"

/* A zeroed parcel is empty. */
struct parcel {
	struct model *model;	/* or NULL */
	struct archive archive; /* has no units if there is no sweep */
};

/* Checks all of the file. Returns 0, or a negative errno and leaves the parcel empty. */
int parcel_load(struct parcel *parcel, const char *path);
/* Replaces the file whole or not at all. Returns 0 or a negative errno. */
int parcel_save(const struct parcel *parcel, const char *path);

void parcel_clear(struct parcel *parcel);
