#include "collector/pmu/listing.h"

#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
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

static bool core_accepts(const char *terms)
{
	struct event scratch = { 0 };

	return pmu_device_encode(pmu_core(), terms, &scratch);
}

enum core_kind listing_core_kind(void)
{
	if (!core_accepts("umask=1"))
		return CORE_WITHOUT_MASKS;
	return core_accepts("event=0x100") ? CORE_AMD : CORE_INTEL;
}

struct event listing_core_event(uint64_t config, uint64_t config1)
{
	const struct pmu_device *core = pmu_core();

	return (struct event){ .source = SOURCE_PMU,
			       .flags = EVENT_COUNTER,
			       .pmu = core->name,
			       .type = core->type,
			       .config = config,
			       .config1 = config1 };
}

bool listing_is_raw_core_event(const struct event *event)
{
	return event->source == SOURCE_PMU && !g_strcmp0(event->pmu, pmu_core()->name) &&
	       event->type != PERF_TYPE_HARDWARE && event->type != PERF_TYPE_HW_CACHE;
}

static uint64_t encoding_of(const struct event *event)
{
	return hash_mix(hash_mix(hash_mix(hash_mix(0, event->type), event->config), event->config1),
			event->config2);
}

struct listing listing_of(struct event_table *events)
{
	struct listing listing = { .events = events, .core = pmu_core() };

	for (size_t i = 0; i < events->n; i++)
		map_put(&listing.by_encoding, encoding_of(&events->at[i]), i);
	return listing;
}

void listing_add(struct listing *listing, const struct pmu_device *device, const char *name,
		 struct event event)
{
	uint64_t key = encoding_of(&event);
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

void listing_add_bare(struct listing *listing, uint64_t config, uint64_t config1)
{
	char name[40];

	snprintf(name, sizeof(name), config1 ? "r%" PRIx64 "_%" PRIx64 : "r%" PRIx64, config,
		 config1);
	listing_add(listing, listing->core, name, listing_core_event(config, config1));
}

bool listing_wants_uncore(const struct listing *listing, const struct pmu_device *device)
{
	const char *suffix = strrchr(device->name, '_');
	guint64 box = 0;

	if (suffix)
		g_ascii_string_to_unsigned(suffix + 1, 10, 0, G_MAXUINT64, &box, NULL);
	return listing->uncore && device->kind == PMU_UNCORE && !box;
}
