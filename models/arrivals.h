/* What `advise import` found in its files, and what became of it. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "profile/cpu.h"

struct arriving_model {
	struct cpu cpu;
	const char *file;
	char *text, *path;
	enum {
		MODEL_NEW,
		MODEL_SAME,
		MODEL_REPLACES
	} standing;
	bool installed;
	char *outranked_by; /* the path of a model trained here, which comes first; or NULL */
};

struct arriving_sweep {
	struct cpu cpu;
	const char *file; /* the first with this CPU */
	size_t units, new_units;
};

struct arrivals {
	ARRAY(struct arriving_model) models;
	ARRAY(struct arriving_sweep) sweeps;
	bool sweeps_joined;
};
