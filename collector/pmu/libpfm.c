/* libpfm4's tables: each event with each unit mask, and a bounded set of variants. */
#include <perfmon/pfmlib_perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "collector/pmu/listing.h"

enum {
	MASKS_WITH_THRESHOLDS = 2, /* of one event */
	TOPDOWN_CODE = 0xa4,
};

struct table {
	struct listing *listing;
	pfm_pmu_info_t info;
	size_t accepted;
	bool foreign; /* of another CPU: no variants, and no device to match */
};

static const struct pmu_device *uncore_of_type(const struct listing *listing, uint32_t type)
{
	size_t n;
	const struct pmu_device *devices = pmu_devices(&n);

	for (size_t i = 0; i < n; i++)
		if (devices[i].type == type && listing_wants_uncore(listing, &devices[i]))
			return &devices[i];
	return NULL;
}

/* Adds "EVENT:MASK:MODIFIER=1" as "EVENT.MASK.MODIFIER_1", a name that perf accepts as a label. */
static bool add(struct table *table, bool precise, const char *format, ...)
	__attribute__((format(printf, 3, 4)));
static bool add(struct table *table, bool precise, const char *format, ...)
{
	struct perf_event_attr attr = { .size = sizeof(attr) };
	pfm_perf_encode_arg_t encoding = { .attr = &attr, .size = sizeof(encoding) };
	const struct pmu_device *device = table->listing->core;
	bool uncore = table->info.type == PFM_PMU_TYPE_UNCORE;
	va_list arguments;

	va_start(arguments, format);
	char *what = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	char *full = g_strconcat(table->info.name, "::", what, NULL);
	bool valid = pfm_get_os_event_encoding(full, uncore ? PFM_PLM0 | PFM_PLM3 : PFM_PLM3,
					       PFM_OS_PERF_EVENT, &encoding) == PFM_SUCCESS;

	/* libpfm4 4.13 gives these the event code of the fixed SLOTS counter, not their own. */
	if (g_str_has_prefix(what, "TOPDOWN:") && g_str_has_suffix(what, "_SLOTS"))
		attr.config |= TOPDOWN_CODE;
	if (uncore) {
		device = uncore_of_type(table->listing, attr.type);
		valid = valid && device;
	} else if (!table->foreign && pmu_core_count() > 1) {
		valid = valid && attr.type == device->type;
	}
	if (valid) {
		char *name =
			uncore ? g_strconcat(table->info.name, ".", what, NULL) : g_strdup(what);

		listing_add(table->listing, device,
			    g_strdelimit(g_strdelimit(name, ":", '.'), "=", '_'),
			    (struct event){ .flags = precise ? EVENT_PRECISE : 0,
					    .type = device ? device->type : attr.type,
					    .config = attr.config,
					    .config1 = attr.config1,
					    .config2 = attr.config2 });
		table->accepted++;
		g_free(name);
	}
	g_free(full);
	g_free(what);
	return valid;
}

/* libpfm4 refuses the combinations that a CPU lacks, so these are simply tried. */
static void add_variants(struct table *table, const char *event, const char *mask, bool precise)
{
	static const char *const responses[] = { "L3_MISS:SNP_ANY", "L3_HIT:SNP_HITM" };

	if (strstr(mask, "LATENCY"))
		for (unsigned cycles = 8; cycles <= 512; cycles *= 4)
			add(table, precise, "%s:%s:ldlat=%u", event, mask, cycles);
	if (!strcmp(event, "OFFCORE_RESPONSE_0") && g_str_has_prefix(mask, "DMND_"))
		for (size_t i = 0; i < G_N_ELEMENTS(responses); i++)
			add(table, precise, "%s:%s:%s", event, mask, responses[i]);
}

/* Where several can happen in a cycle, a counter mask gives the cycles with some, with none and
 * with many. `what` is "EVENT" or "EVENT:MASK". False if it is no such event, or has a counter
 * mask. */
static bool add_thresholds(struct table *table, const char *what)
{
	if (table->info.type != PFM_PMU_TYPE_CORE || table->foreign ||
	    !g_regex_match_simple("UOPS|_OPS|PEND|OUTSTANDING|DISPATCHED|MAB_COUNT", what, 0, 0) ||
	    !add(table, false, "%s:c=4", what))
		return false;
	add(table, false, "%s:c=1", what);
	add(table, false, "%s:c=1:i=1", what);
	return true;
}

static bool read_mask(int event, int attribute, pfm_event_attr_info_t *mask)
{
	*mask = (pfm_event_attr_info_t){ .size = sizeof(*mask) };
	return pfm_get_event_attr_info(event, attribute, PFM_OS_PERF_EVENT, mask) == PFM_SUCCESS &&
	       mask->type == PFM_ATTR_UMASK;
}

static void add_event(struct table *table, int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	bool has_masks = false;
	unsigned with_thresholds = 0;

	if (pfm_get_event_info(index, PFM_OS_PERF_EVENT, &event) != PFM_SUCCESS)
		return;
	/* Two names of the event that joins two of Arm's counters and measures nothing. */
	if (!strcmp(event.name, "CHAIN") || !strcmp(event.name, "COUNTER_OVERFLOW"))
		return;
	for (int i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t mask;

		if (!read_mask(index, i, &mask))
			continue;
		has_masks = true;
		add(table, mask.is_precise, "%s:%s", event.name, mask.name);
	}
	if (!has_masks) {
		add(table, event.is_precise, "%s", event.name);
		add_thresholds(table, event.name);
	}
	/* Variants come second, so that an encoding keeps the name that the table has for it. */
	for (int i = 0; i < event.nattrs && !table->foreign; i++) {
		pfm_event_attr_info_t mask;

		if (!read_mask(index, i, &mask))
			continue;

		g_autofree char *what = g_strconcat(event.name, ":", mask.name, NULL);

		add_variants(table, event.name, mask.name, mask.is_precise);
		if (with_thresholds < MASKS_WITH_THRESHOLDS)
			with_thresholds += add_thresholds(table, what);
	}
}

static void add_events(struct table *table)
{
	for (int i = table->info.first_event; i != -1; i = pfm_get_event_next(i))
		add_event(table, i);
}

static bool read_table(struct table *table, int pmu)
{
	table->info.size = sizeof(table->info);
	return pfm_get_pmu_info((pfm_pmu_t)pmu, &table->info) == PFM_SUCCESS;
}

bool listing_add_table(struct event_table *events, const char *name)
{
	struct listing listing = { .events = events };

	/* It encodes for a CPU that is not here only if this is set when it starts. */
	pfm_terminate();
	setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);

	bool started = pfm_initialize() == PFM_SUCCESS;

	unsetenv("LIBPFM_ENCODE_INACTIVE");
	for (int pmu = PFM_PMU_NONE; started && pmu < PFM_PMU_MAX; pmu++) {
		struct table table = { .listing = &listing, .foreign = true };

		if (read_table(&table, pmu) && !strcmp(table.info.name, name))
			add_events(&table);
	}
	map_clear(&listing.by_encoding);
	return events->n;
}

bool listing_add_libpfm(struct listing *listing)
{
	bool knows_core = false;

	if (pfm_initialize() != PFM_SUCCESS)
		return false;
	for (int pmu = PFM_PMU_NONE; pmu < PFM_PMU_MAX; pmu++) {
		struct table table = { .listing = listing };

		if (!read_table(&table, pmu) || !table.info.is_present)
			continue;

		bool core = table.info.type == PFM_PMU_TYPE_CORE;

		if (!core && !(listing->uncore && table.info.type == PFM_PMU_TYPE_UNCORE))
			continue;
		add_events(&table);
		/* Any Intel CPU matches the table of the few architectural events. */
		knows_core |= core && table.accepted && pmu != PFM_PMU_INTEL_X86_ARCH;
	}
	return knows_core;
}
