#include "collector/pmu/landings.h"

#include <stdlib.h>

void landings_add(struct landings *landings, uint64_t function, uint64_t offset, size_t site)
{
	size_t index = map_get(&landings->by_key, function);

	if (index == NONE) {
		index = landings->functions.n;
		map_put(&landings->by_key, function, index);
		ARRAY_ADD(landings->functions)->at = g_new(struct landing, LANDINGS_KEPT);
	}

	struct function_landings *own = &landings->functions.at[index];

	own->at[own->seen++ % LANDINGS_KEPT] = (struct landing){ (uint32_t)offset, (uint32_t)site };
}

/* Of several that are as near, one at random, and so each caller by its time. */
static size_t nearest(const struct function_landings *own, uint32_t offset)
{
	size_t site = NONE;
	long least = LONG_MAX;
	int equals = 0;

	for (size_t i = 0; i < MIN(own->seen, LANDINGS_KEPT); i++) {
		long distance = labs((int32_t)(own->at[i].offset - offset));

		if (distance > least)
			continue;
		equals = distance < least ? 1 : equals + 1;
		least = distance;
		if (equals == 1 || !g_random_int_range(0, equals))
			site = own->at[i].site;
	}
	return site;
}

size_t landings_find(const struct landings *landings, uint64_t function, uint64_t offset)
{
	size_t index = map_get(&landings->by_key, function);

	if (!landings->functions.n)
		return NONE;
	/* A function's first sample stands for the time of all those that have none, so it gets
	 * their events too. */
	if (index == NONE)
		return landings->functions.at[landings->functions.n - 1].at[0].site;
	return nearest(&landings->functions.at[index], (uint32_t)offset);
}

void landings_clear(struct landings *landings)
{
	ARRAY_EACH(function, landings->functions)
		g_free(function->at);
	ARRAY_FREE(landings->functions);
	map_clear(&landings->by_key);
}
