/* A map from 64-bit keys to indexes, for lookups made per sample. A zeroed one is empty. */
#pragma once

#include <stdint.h>

#include "base/array.h"

struct map {
	struct map_slot *slots;
	size_t n, room;
};

/* The index stored under `key`, or NONE. */
size_t map_get(const struct map *map, uint64_t key);
/* Adds or replaces. `index` is not NONE. */
void map_put(struct map *map, uint64_t key, size_t index);
/* Frees it and leaves it empty. */
void map_clear(struct map *map);

/* Folds `value` into a hash, to make one key of several. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	hash = (hash * 0x9e3779b97f4a7c15ULL + value + 1) * 0xbf58476d1ce4e5b9ULL;
	return hash ^ (hash >> 31);
}

uint64_t hash_text(uint64_t hash, const char *text);
