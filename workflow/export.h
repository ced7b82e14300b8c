/* A model, its sweep or both, as one file for other hosts. */
#pragma once

#include <stdbool.h>

#include "base/listener.h"

struct export_request {
	const char *path;
	const char *cpu_id; /* NULL for the host's */
	bool with_data;
	bool no_model, rounded; /* each implies `with_data` */
};

/* Replaces the file whole or not at all. Returns 0 or a negative errno. */
int export_to_file(const struct export_request *request, const struct listener *listener);
