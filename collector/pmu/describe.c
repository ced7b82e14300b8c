/* Plain words for hardware events. libpfm4 has them for all but the kernel's generic ones. */
#include <perfmon/pfmlib_perf_event.h>
#include <string.h>

#include "collector/pmu/enumerate.h"

static const char *describe_generic(uint64_t config)
{
	static const char *const words[] = {
		[PERF_COUNT_HW_CPU_CYCLES] = "CPU cycles",
		[PERF_COUNT_HW_INSTRUCTIONS] = "instructions",
		[PERF_COUNT_HW_CACHE_REFERENCES] = "cache accesses",
		[PERF_COUNT_HW_CACHE_MISSES] = "cache misses",
		[PERF_COUNT_HW_BRANCH_INSTRUCTIONS] = "branches",
		[PERF_COUNT_HW_BRANCH_MISSES] = "mispredicted branches",
		[PERF_COUNT_HW_BUS_CYCLES] = "bus cycles",
		[PERF_COUNT_HW_STALLED_CYCLES_FRONTEND] = "cycles waiting for instructions",
		[PERF_COUNT_HW_STALLED_CYCLES_BACKEND] = "cycles waiting for data or a free unit",
		[PERF_COUNT_HW_REF_CPU_CYCLES] = "cycles at the nominal frequency",
	};

	return config < G_N_ELEMENTS(words) ? words[config] : NULL;
}

static const char *describe_cache(uint64_t config)
{
	static const char *const caches[] = {
		"L1 data cache",   "L1 instruction cache", "last-level cache",	"data TLB",
		"instruction TLB", "branch predictor",	   "local memory node",
	};
	static const char *const operations[] = { "loads", "stores", "prefetches" };
	uint8_t cache = (uint8_t)config, operation = (uint8_t)(config >> 8);

	if (cache >= G_N_ELEMENTS(caches) || operation >= G_N_ELEMENTS(operations))
		return NULL;

	g_autofree char *text = g_strdup_printf("%s that %s the %s", operations[operation],
						config >> 16 & 1 ? "miss" : "ask", caches[cache]);

	return g_intern_string(text);
}

static void append_first_sentence(GString *text, const char *description)
{
	const char *stop = strstr(description, ". ");

	g_string_append_len(text, description, stop ? stop - description : -1);
	if (g_str_has_suffix(text->str, "."))
		g_string_truncate(text, text->len - 1);
}

static const char *mask_description(const pfm_event_info_t *event, const char *name)
{
	for (int i = 0; i < event->nattrs; i++) {
		pfm_event_attr_info_t mask = { .size = sizeof(mask) };

		if (pfm_get_event_attr_info(event->idx, i, PFM_OS_NONE, &mask) == PFM_SUCCESS &&
		    mask.type == PFM_ATTR_UMASK && !strcmp(mask.name, name))
			return mask.desc;
	}
	return NULL;
}

/* Of "EVENT" or "EVENT.MASK". A modifier changes what is counted, so then the words do not hold. */
static const char *describe_by_libpfm(const char *name)
{
	g_auto(GStrv) parts = g_strsplit(name, ".", 2);
	pfm_event_info_t event = { .size = sizeof(event) };

	if (!parts[0] || pfm_initialize() != PFM_SUCCESS ||
	    pfm_get_event_info(pfm_find_event(parts[0]), PFM_OS_NONE, &event) != PFM_SUCCESS ||
	    !event.desc)
		return NULL;

	const char *mask = parts[1] ? mask_description(&event, parts[1]) : NULL;
	g_autoptr(GString) text = g_string_new(NULL);

	if (parts[1] && !mask)
		return NULL;
	append_first_sentence(text, event.desc);
	if (mask)
		append_first_sentence(g_string_append(text, ": "), mask);
	return g_intern_string(text->str);
}

const char *pmu_describe(const struct event *event)
{
	const char *colon = strchr(event->name, ':');

	if (event->type == PERF_TYPE_HARDWARE)
		return describe_generic((uint32_t)event->config);
	if (event->type == PERF_TYPE_HW_CACHE)
		return describe_cache(event->config);
	return colon ? describe_by_libpfm(colon + 1) : NULL;
}
