/* Sapphire Rapids and Zen 4 as their drivers show them: formats, a few names, and constraints. */
#include "tests/simulator/table.h"

#include <perfmon/pfmlib.h>
#include <stdio.h>
#include <string.h>

#include "collector/pmu/listing.h"
#include "collector/pmu/x86.h"
#include "tests/support/fake_sysfs.h"

struct named {
	const char *name;
	uint64_t config;
	const char *more_terms;
};

struct format {
	const char *name, *bits;
};

struct event_table table_entries;

static const struct named intel_names[] = {
	{ "cpu-cycles", 0x3c, "" },
	{ "instructions", 0xc0, "" },
	{ "cache-references", 0x4f2e, "" },
	{ "cache-misses", 0x412e, "" },
	{ "branch-instructions", 0xc4, "" },
	{ "branch-misses", 0xc5, "" },
	{ "bus-cycles", 0x13c, "" },
	{ "ref-cycles", 0x300, "" },
	{ "slots", SLOTS, "" },
	{ "topdown-retiring", 0x8000, "" },
	{ "topdown-bad-spec", 0x8100, "" },
	{ "topdown-fe-bound", 0x8200, "" },
	{ "topdown-be-bound", 0x8300, "" },
	{ "topdown-heavy-ops", 0x8400, "" },
	{ "topdown-br-mispredict", 0x8500, "" },
	{ "topdown-fetch-lat", 0x8600, "" },
	{ "topdown-mem-bound", LAST_METRIC, "" },
	{ "mem-loads", LOAD_LATENCY, ",ldlat=3" },
	{ "mem-stores", 0x2cd, "" },
	{ "mem-loads-aux", LOAD_LATENCY_HELPER, "" },
	{ 0 },
};

static const struct named amd_names[] = {
	{ "cpu-cycles", 0x76, "" },
	{ "instructions", 0xc0, "" },
	{ "cache-references", 0xff60, "" },
	{ "cache-misses", 0x964, "" },
	{ "branch-instructions", 0xc2, "" },
	{ "branch-misses", 0xc3, "" },
	{ 0 },
};

/* Both lists begin with these, in the order of PERF_TYPE_HARDWARE. */
static const char *const generic_names[] = { "cycles",	     "instructions", "cache-references",
					     "cache-misses", "branches",     "branch-misses" };

bool table_is_intel(void)
{
	return !g_str_has_prefix(simulator.config.table, "amd");
}

static const struct named *names(void)
{
	return table_is_intel() ? intel_names : amd_names;
}

uint64_t table_config(uint32_t type, uint64_t config)
{
	return type == PERF_TYPE_HARDWARE ? names()[config].config : config;
}

uint64_t table_register_bits(uint64_t config)
{
	switch (table_is_intel() ? config & CODE_AND_MASK : 0) {
	case OFF_CORE:
	case OFF_CORE + 1:
		return 0x3fffffffff;
	case LOAD_LATENCY:
		return 0xffff;
	case FRONT_END:
		return 0x7fff1f;
	case 0x40ad:
		return 0x7;
	case 0x04c2:
		return 0x8;
	default:
		return 0;
	}
}

uint32_t table_counters(uint64_t config)
{
	unsigned code = x86_code(config), whole = config & CODE_AND_MASK;

	if (!table_is_intel() || code == 0x2e || code == 0x3c)
		return 0xff;
	if (whole == 0x04a4 || whole == 0x08a4 || whole == 0x02cd || code == 0xce)
		return 0x1;
	if (whole == LOAD_LATENCY)
		return 0xfe;
	return code < 0x90 || code >> 4 == 0xd || whole == 0x01a3 || whole == 0x02a3 ||
			       whole == 0x08a3
		       ? 0xf
		       : 0xff;
}

WRAPPED(int, pfm_get_pmu_info, pfm_pmu_t pmu, pfm_pmu_info_t *info);
int __wrap_pfm_get_pmu_info(pfm_pmu_t pmu, pfm_pmu_info_t *info)
{
	int result = __real_pfm_get_pmu_info(pmu, info);

	if (result != PFM_SUCCESS)
		return result;
	info->is_present = 0; /* that would be the real CPU */
	return table_entries.n && !g_strcmp0(info->name, simulator.config.table) ? PFM_ERR_NOTSUPP
										 : result;
}

static void write_formats(void)
{
	static const struct format all[] = {
		{ "edge", "config:18" },     { "inv", "config:23" },
		{ "cmask", "config:24-31" }, { "offcore_rsp", "config1:0-63" },
		{ "ldlat", "config1:0-15" }, { "frontend", "config1:0-23" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
		if (table_is_intel() || !g_str_has_prefix(all[i].bits, "config1"))
			fake_sysfs_write(all[i].bits, FAKE_DEVICES "cpu/format/%s", all[i].name);
	if (!table_is_intel())
		fake_sysfs_write("config:0-7,32-35", FAKE_DEVICES "cpu/format/event");
}

static void add_name(uint32_t type, uint64_t config, const char *before, const char *name,
		     const char *after)
{
	struct hidden_event event = {
		.type = type, .config = config, .kind = HIDDEN_TABLED, .precise = BEST_PRECISION
	};

	snprintf(event.name, sizeof(event.name), "pmu:%s%s%s", before, name, after);
	hidden_add(event);
}

void table_start(void)
{
	struct event_table entries = { 0 };

	if (!listing_add_table(&entries, simulator.config.table))
		g_error("libpfm4 has no table %s", simulator.config.table);
	table_entries = entries;
	simulator.config.fixed = table_is_intel();
	simulator.config.tagged_ops = !table_is_intel();
	simulator.config.counters = table_is_intel() ? 8 : 6;
	write_formats();
	for (size_t i = 0; i < G_N_ELEMENTS(generic_names); i++)
		add_name(PERF_TYPE_HARDWARE, i, "", generic_names[i], "");
	for (const struct named *named = names(); named->name; named++) {
		g_autofree char *terms =
			g_strdup_printf("event=0x%x,umask=0x%x%s", x86_code(named->config),
					x86_mask(named->config), named->more_terms);

		fake_sysfs_write(terms, FAKE_DEVICES "cpu/events/%s", named->name);
		add_name(SIMULATED_TYPE, named->config, "cpu/", named->name, "/");
	}
	signals_start();
}

void table_stop(void)
{
	signals_stop();
	event_table_clear(&table_entries);
}
