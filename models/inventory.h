/* The models and sweeps that are installed, and which model this host uses. */
#pragma once

#include "models/model.h"

struct installed_model {
	const char *origin;
	char *path;	     /* NULL for the shipped one */
	struct model *model; /* NULL if it cannot be read */
	bool used;
	char *reason; /* why it is used, or is not */
};

struct installed_sweep {
	struct cpu cpu;
	size_t events, units;
	size_t counted, recorded; /* rows, by method */
};

struct inventory {
	struct cpu host;
	enum access access;
	ARRAY(struct installed_model) entries;
	ARRAY(struct installed_sweep) sweeps;
};
