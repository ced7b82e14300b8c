#include "collector/pmu/enumerate.h"

#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "collector/pmu/listing.h"

enum {
	/* With fewer names than this, sysfs has only the basic events and the rest are unknown. */
	FULL_DESCRIPTION = 100,
	ARM_CHAIN = 0x1e,
};

static void add_generic(struct listing *listing)
{
	static const char *const names[] = {
		"cycles",
		"instructions",
		"cache-references",
		"cache-misses",
		"branches",
		"branch-misses",
		"bus-cycles",
		"stalled-cycles-frontend",
		"stalled-cycles-backend",
		"ref-cycles",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		listing_add(listing, listing->core, names[i],
			    (struct event){ .type = PERF_TYPE_HARDWARE, .config = i });
}

static void add_generic_caches(struct listing *listing)
{
	/* In the kernel's order, each with a bit for each operation that perf has a name for. */
	static const struct {
		const char *name;
		unsigned operations;
	} caches[] = { { "L1-dcache", 7 }, { "L1-icache", 5 }, { "LLC", 7 }, { "dTLB", 7 },
		       { "iTLB", 1 },	   { "branch", 1 },    { "node", 7 } };
	static const char *const results[][2] = { { "loads", "load-misses" },
						  { "stores", "store-misses" },
						  { "prefetches", "prefetch-misses" } };

	for (size_t cache = 0; cache < G_N_ELEMENTS(caches); cache++)
		for (size_t i = 0; i < 2 * G_N_ELEMENTS(results); i++) {
			size_t operation = i / 2, miss = i % 2;
			char name[48];

			if (!(caches[cache].operations >> operation & 1))
				continue;
			snprintf(name, sizeof(name), "%s-%s", caches[cache].name,
				 results[operation][miss]);
			listing_add(
				listing, listing->core, name,
				(struct event){ .type = PERF_TYPE_HW_CACHE,
						.config = cache | operation << 8 | miss << 16 });
		}
}

/* Returns how many events the device names. */
static size_t add_sysfs(struct listing *listing, const struct pmu_device *device)
{
	char **names = pmu_device_events(device);
	size_t n = g_strv_length(names);

	for (size_t i = 0; i < n; i++) {
		/* Intel's two memory events exist to be sampled precisely. */
		bool precise = !strcmp(names[i], "mem-loads") || !strcmp(names[i], "mem-stores");
		struct event event = { .type = device->type, .flags = precise ? EVENT_PRECISE : 0 };
		char *name = g_strdup_printf("%s/%s/", device->name, names[i]);

		if (pmu_device_encode_named(device, names[i], &event))
			listing_add(listing, device, name, event);
		g_free(name);
	}
	g_strfreev(names);
	return n;
}

/* Arm's codes have no masks, and are few enough to be listed whole. */
static void add_bare_codes(struct listing *listing)
{
	static const unsigned ranges[][2] = { { 1, 0x3ff },
					      { 0x4000, 0x403f },
					      { 0x8000, 0x81ff } };

	for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
		for (unsigned code = ranges[i][0]; code <= ranges[i][1]; code++) {
			struct event event = { 0 };
			char terms[24];

			snprintf(terms, sizeof(terms), "event=%u", code);
			if (code != ARM_CHAIN && pmu_device_encode(listing->core, terms, &event))
				listing_add_bare(listing, event.config, 0);
		}
}

static enum pmu_knowledge add_core(struct listing *listing)
{
	bool known = listing_add_libpfm(listing);

	if (!listing->core)
		return PMU_KNOWN;
	if (!known)
		listing_add_perf_names(listing);

	size_t named = add_sysfs(listing, listing->core);

	if (known)
		return PMU_KNOWN;
	if (named >= FULL_DESCRIPTION)
		return PMU_LISTED;
	if (listing_core_kind() != CORE_WITHOUT_MASKS)
		return PMU_TO_SEARCH;
	add_bare_codes(listing);
	return PMU_LISTED;
}

enum pmu_knowledge pmu_enumerate(struct event_table *events, bool uncore)
{
	struct listing listing = { .events = events, .core = pmu_core(), .uncore = uncore };
	size_t n;
	const struct pmu_device *devices = pmu_devices(&n);

	add_generic(&listing);
	add_generic_caches(&listing);

	enum pmu_knowledge knowledge = add_core(&listing);

	for (size_t i = 0; i < n; i++)
		if (listing_wants_uncore(&listing, &devices[i]))
			add_sysfs(&listing, &devices[i]);
	map_clear(&listing.by_encoding);
	return knowledge;
}

void pmu_add_stored(struct event_table *events, const struct event_table *stored)
{
	struct listing listing = listing_of(events);

	ARRAY_EACH(event, *stored) {
		g_autofree char *name = event_plain_name(event);

		if (listing_is_raw_core_event(event) && g_str_has_prefix(name, "pmu:"))
			listing_add(&listing, listing.core, name + strlen("pmu:"),
				    listing_core_event(event->config, event->config1));
	}
	map_clear(&listing.by_encoding);
}

static const struct event *find_claim(const struct event_table *events, const char *claim)
{
	ARRAY_EACH(event, *events)
		if (event->source == SOURCE_PMU && !g_strcmp0(event->claim, claim))
			return event;
	return NULL;
}

void pmu_set_denominators(struct event_table *events)
{
	const struct event *cycles = find_claim(events, "cycles");
	const struct event *instructions = find_claim(events, "instructions");

	ARRAY_EACH(event, *events) {
		const struct event *below =
			instructions && event != instructions ? instructions : cycles;

		if (event->source != SOURCE_PMU || event == cycles || !below)
			continue;
		g_free(event->denominator);
		g_free(event->unit);
		event->denominator = g_strdup(below->name);
		event->unit = g_strconcat("per 1,000 ", below->claim, NULL);
		event->scale = 1000;
	}
}

bool pmu_is_bare(const struct event *event)
{
	char name[32];

	snprintf(name, sizeof(name), "pmu:r%" PRIx64, event->config);
	return !strcmp(name, event->name);
}

char *pmu_selector(const struct event *event)
{
	const char *colon = strchr(event->name, ':'), *what = colon ? colon + 1 : event->name;

	if (!(event->flags & EVENT_COUNTER))
		return NULL;
	if (event->source != SOURCE_PMU || strchr(what, '/'))
		return g_strdup(what);
	if (event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE ||
	    pmu_is_bare(event))
		return event->pmu && pmu_core_count() > 1
			       ? g_strdup_printf("%s/%s/", event->pmu, what)
			       : g_strdup(what);

	GString *text = g_string_new(event->pmu ? event->pmu : "cpu");

	g_string_append_printf(text, "/config=0x%" PRIx64, event->config);
	if (event->config1)
		g_string_append_printf(text, ",config1=0x%" PRIx64, event->config1);
	if (event->config2)
		g_string_append_printf(text, ",config2=0x%" PRIx64, event->config2);
	g_string_append_printf(text, ",name=%s/", what);
	return g_string_free(text, FALSE);
}
