/* The contents of /proc/PID/maps. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/array.h"

struct mapping {
	uint64_t start, end;
	uint64_t file_offset, inode;
	const char *path; /* "" if anonymous */
	bool readable, writable, executable, deleted;
	bool file;   /* a real one, and not memory that the kernel gives a file's name */
	bool device; /* or anything else where a read may have effects */

	/* For the address space to fill in: */
	bool resolved;
	uint32_t module;
	uint64_t bias; /* an address minus this is an offset in the module */
};

struct maps {
	ARRAY(struct mapping) all;
	char *text; /* holds the paths */
};

/* Returns false, and holds nothing, if the process is gone or closed to us. */
bool maps_read(struct maps *maps, pid_t pid);
/* Takes over `text`. */
void maps_parse(struct maps *maps, char *text);
struct mapping *maps_find(const struct maps *maps, uint64_t address);
void maps_clear(struct maps *maps);

/* Cuts " (deleted)" off a path from /proc. Returns whether it was there. */
bool maps_trim_deleted(char *path);
