#include "base/map.h"

struct map_slot {
	uint64_t key;
	size_t index_plus_one;
};

static struct map_slot *map_slot(const struct map *map, uint64_t key)
{
	size_t at = hash_mix(0, key) & (map->room - 1);

	while (map->slots[at].index_plus_one && map->slots[at].key != key)
		at = (at + 1) & (map->room - 1);
	return &map->slots[at];
}

static void map_grow(struct map *map)
{
	struct map old = *map;

	map->room = old.room ? old.room * 2 : 16;
	map->slots = g_new0(struct map_slot, map->room);
	for (size_t i = 0; i < old.room; i++)
		if (old.slots[i].index_plus_one)
			*map_slot(map, old.slots[i].key) = old.slots[i];
	g_free(old.slots);
}

size_t map_get(const struct map *map, uint64_t key)
{
	return map->room ? map_slot(map, key)->index_plus_one - 1 : NONE;
}

void map_put(struct map *map, uint64_t key, size_t index)
{
	if (map->n * 2 >= map->room)
		map_grow(map);

	struct map_slot *slot = map_slot(map, key);

	map->n += !slot->index_plus_one;
	*slot = (struct map_slot){ key, index + 1 };
}

void map_clear(struct map *map)
{
	g_free(map->slots);
	*map = (struct map){ 0 };
}

uint64_t hash_text(uint64_t hash, const char *text)
{
	for (; text && *text; text++)
		hash = hash_mix(hash, (unsigned char)*text);
	return hash_mix(hash, 0);
}
