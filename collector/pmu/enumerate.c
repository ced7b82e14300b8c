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

static bool core_accepts(const struct listing *listing, const char *terms)
{
	struct event scratch = { 0 };

	return pmu_device_encode(listing->core, terms, &scratch);
}

static void add_code(struct listing *listing, unsigned code, unsigned mask)
{
	struct event event = { .type = listing->core->type };
	char text[48];

	snprintf(text, sizeof(text), mask ? "event=%u,umask=%u" : "event=%u", code, mask);
	if (!pmu_device_encode(listing->core, text, &event))
		return;
	snprintf(text, sizeof(text), "r%" PRIx64, event.config);
	listing_add(listing, listing->core, text, event);
}

static bool is_hazard_on_x86(unsigned code, bool amd)
{
	/* Fixed and top-down pseudo-codes, those that need a second register, and the memory events
	 * that corrupt a sibling thread's counts on some cores. */
	static const uint8_t intel[] = {
		0x00, 0x2a, 0x2b, 0xb7, 0xbb, 0xcd, 0xd0, 0xd1, 0xd2, 0xd3
	};

	if (amd)
		return code == 0x003; /* takes two counters; the merge code 0xfff is out of range */
	return memchr(intel, (int)code, sizeof(intel));
}

/* The layout of the format tells the vendors apart: Arm has no unit mask, and AMD 12-bit codes. */
static void add_bare_codes(struct listing *listing)
{
	static const unsigned masks[] = { 0, 1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0xff };
	static const unsigned arm[][2] = { { 1, 0x3ff }, { 0x4000, 0x403f }, { 0x8000, 0x81ff } };

	if (core_accepts(listing, "umask=1")) {
		bool amd = core_accepts(listing, "event=0x100");

		for (unsigned code = 0; code < (amd ? 0x200 : 0x100); code++)
			for (size_t i = 0; i < G_N_ELEMENTS(masks); i++)
				if (!is_hazard_on_x86(code, amd))
					add_code(listing, code, masks[i]);
		return;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(arm); i++)
		for (unsigned code = arm[i][0]; code <= arm[i][1]; code++)
			if (code != ARM_CHAIN)
				add_code(listing, code, 0);
}

void pmu_enumerate(struct event_table *events, bool uncore)
{
	struct listing listing = { .events = events, .core = pmu_core(), .uncore = uncore };
	size_t n;
	const struct pmu_device *devices = pmu_devices(&n);

	add_generic(&listing);
	add_generic_caches(&listing);

	bool known = listing_add_libpfm(&listing);

	if (listing.core && add_sysfs(&listing, listing.core) < FULL_DESCRIPTION && !known)
		add_bare_codes(&listing);
	for (size_t i = 0; i < n; i++)
		if (listing_wants_uncore(&listing, &devices[i]))
			add_sysfs(&listing, &devices[i]);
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
