#include "collector/pmu/listing.h"

#include <string.h>

/* What the kernel's generic names and Arm's architected ones promise to count. */
static const char *claim_of(const char *name)
{
	static const char *const claims[][2] = {
		{ "instructions", "instructions" },
		{ "inst_retired", "instructions" },
		{ "cycles", "cycles" },
		{ "cpu-cycles", "cycles" },
		{ "cpu_cycles", "cycles" },
		{ "branches", "branches" },
		{ "branch-instructions", "branches" },
		{ "branch-loads", "branches" },
		{ "br_retired", "branches" },
		{ "L1-dcache-loads", "loads" },
		{ "dTLB-loads", "loads" },
		{ "ld_retired", "loads" },
		{ "L1-dcache-stores", "stores" },
		{ "dTLB-stores", "stores" },
		{ "st_retired", "stores" },
	};
	const char *slash = strchr(name, '/'), *word = slash ? slash + 1 : name;
	size_t length = strcspn(word, "/");

	for (size_t i = 0; i < G_N_ELEMENTS(claims); i++)
		if (strlen(claims[i][0]) == length &&
		    !g_ascii_strncasecmp(word, claims[i][0], length))
			return claims[i][1];
	return NULL;
}

void listing_add(struct listing *listing, const struct pmu_device *device, const char *name,
		 struct event event)
{
	uint64_t key =
		hash_mix(hash_mix(hash_mix(hash_mix(0, event.type), event.config), event.config1),
			 event.config2);
	size_t same = map_get(&listing->by_encoding, key);

	if (same != NONE) {
		listing->events->at[same].flags |= event.flags;
		return;
	}
	event.name = g_strconcat("pmu:", name, NULL);
	event.source = SOURCE_PMU;
	event.flags |= EVENT_COUNTER;
	event.scale = 1;
	event.unit = "per second";
	event.pmu = device ? device->name : NULL;
	if (device && device->kind == PMU_UNCORE)
		event.flags |= EVENT_UNCORE;
	else
		event.claim = (char *)claim_of(name);
	map_put(&listing->by_encoding, key, event_table_add(listing->events, &event));
	g_free(event.name);
}

bool listing_wants_uncore(const struct listing *listing, const struct pmu_device *device)
{
	const char *suffix = strrchr(device->name, '_');
	guint64 box = 0;

	if (suffix)
		g_ascii_string_to_unsigned(suffix + 1, 10, 0, G_MAXUINT64, &box, NULL);
	return listing->uncore && device->kind == PMU_UNCORE && !box;
}
