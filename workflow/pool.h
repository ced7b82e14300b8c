/* One model from the exported sweeps of several CPUs, as the shipped one is made. */
#pragma once

#include "base/listener.h"
#include "trainer/pool.h"

struct pool_request {
	char *const *files;
	size_t n;
	const char *path;  /* of the model */
	bool from_scratch; /* without the shipped workloads */
};

/* Saves the model, and fills in one of `transfers` per file; a lone CPU cannot be left out, and has
 * no figures. Returns 0 or a negative errno. */
int pool_files(const struct pool_request *request, struct transfer *transfers,
	       const struct listener *listener);
