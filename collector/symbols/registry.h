/* What `struct symbols` holds, for the files of this folder. */
#pragma once

#include "base/map.h"
#include "collector/symbols/maps.h"
#include "collector/symbols/module.h"
#include "collector/symbols/perf_map.h"
#include "collector/symbols/symbols.h"

struct symbols {
	ARRAY(struct module *) modules; /* a module's number is its index plus 1 */
	struct map by_file;		/* the number for a file's identity */
	uint32_t vdso;
	GHashTable *spaces; /* by pid */
	uint64_t spaces_made;
	GStringChunk *paths;
	struct rule_cache *rules;
	GHashTable *frames;	   /* answers of symbols_frames() */
	GHashTable *source_hashes; /* by path and time of change */
	struct perf_map_folders map_folders;
	ARRAY(struct code_address) lost; /* answers of symbols_lost_frame() */
	struct map lost_by_call;
	double samples; /* of running threads */
};

/* NULL for NO_MODULE. */
struct module *registry_module(const struct symbols *symbols, uint32_t number);
/* The function of that name in a library of the user's own, or NO_MODULE. */
struct code_address registry_own_export(const struct symbols *symbols, const char *name);

/* The module of a file that `pid` maps. A file that is only data is not opened. With `own`, it is
 * the user's wherever it lies, unless it is a language's runtime. */
uint32_t registry_add_file(struct symbols *symbols, pid_t pid, const struct mapping *mapping,
			   bool own);
uint32_t registry_add_vdso(struct symbols *symbols);
uint32_t registry_add_jit(struct symbols *symbols, pid_t pid);
