/* advise events: what exists, what opens, and why the rest does not. */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "cli/options.h"
#include "cli/output.h"
#include "collector/host.h"
#include "collector/os/counters.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"

struct entry {
	const struct event *event;
	char *selector;
	const char *refusal; /* NULL if it opens */
};

struct entry_list {
	struct entry *at;
	size_t n, room;
};

static enum format format;
static const char *path;
static unsigned sources = SOURCE_ALL;
static bool all, uncore;

static bool matches(const struct event *event, const char *word)
{
	g_autofree char *name = g_ascii_strdown(event->name, -1);
	g_autofree char *wanted = g_ascii_strdown(word ? word : "", -1);

	return strstr(name, wanted);
}

static void try_events(const struct event_table *events, const char *word,
		       struct entry_list *entries)
{
	for (size_t i = 0; i < events->n; i++) {
		const struct event *event = &events->at[i];

		if (!matches(event, word))
			continue;

		int err = event->flags & EVENT_COUNTER
				  ? group_try(events, &(struct group){ 1, { i } })
				  : 0;

		*ARRAY_ADD(*entries) = (struct entry){ event, pmu_selector(event),
						       err ? counter_refusal(err) : NULL };
	}
}

static json_t *json_hex(const struct event *event, uint64_t value)
{
	return event->flags & EVENT_COUNTER ? json_sprintf("0x%" PRIx64, value) : json_null();
}

static void add_json(json_t *array, const struct entry *entry)
{
	const struct event *event = entry->event;

	json_array_append_new(
		array,
		json_pack("{so ss so sb so so so so so so sb sb so}", "event",
			  json_text(event->name), "source", source_name(event->source), "perf",
			  json_text(entry->selector), "opens", !entry->refusal, "reason",
			  json_text(entry->refusal), "pmu", json_text(event->pmu), "type",
			  json_hex(event, event->type), "config", json_hex(event, event->config),
			  "config1", json_hex(event, event->config1), "config2",
			  json_hex(event, event->config2), "precise",
			  !!(event->flags & EVENT_PRECISE), "uncore",
			  !!(event->flags & EVENT_UNCORE), "claim", json_text(event->claim)));
}

static void print_entry(FILE *stream, const struct entry *entry)
{
	const struct event *event = entry->event;
	const char *remark = !entry->selector ? "  (read from the kernel; not for perf)"
			     : event->flags & EVENT_UNCORE  ? "  (uncore)"
			     : event->flags & EVENT_PRECISE ? "  (precise)"
							    : "";

	fprintf(stream, "  %s%s\n", entry->selector ? entry->selector : event->name, remark);
}

/* One section for the events that open, and one for each reason why others do not. */
static void print_source(FILE *stream, const struct entry_list *entries, enum source source,
			 bool in_full)
{
	g_autoptr(GPtrArray) reasons = g_ptr_array_new();

	g_ptr_array_add(reasons, NULL);
	ARRAY_EACH(entry, *entries)
		if (entry->event->source == source &&
		    !g_ptr_array_find(reasons, entry->refusal, NULL))
			g_ptr_array_add(reasons, (char *)entry->refusal);
	for (unsigned i = 0; i < reasons->len; i++) {
		const char *reason = reasons->pdata[i];
		size_t n = 0;

		ARRAY_EACH(entry, *entries)
			n += entry->event->source == source && entry->refusal == reason;
		if (reason)
			fprintf(stream, "%s: %zu refused: %s%s\n", source_name(source), n, reason,
				in_full ? "" : " (--all lists them)");
		else
			fprintf(stream, "%s: %zu open\n", source_name(source), n);
		ARRAY_EACH(entry, *entries)
			if (entry->event->source == source && entry->refusal == reason &&
			    (in_full || !reason))
				print_entry(stream, entry);
	}
}

/* `array` is NULL for text. The system's events are the same on each core type. */
static void list_core_type(FILE *stream, json_t *array, unsigned wanted, const char *word)
{
	struct event_table events = { 0 };
	struct entry_list entries = { 0 };

	if (wanted & SOURCE_PMU)
		pmu_enumerate(&events, uncore);
	if (wanted & SOURCE_OS)
		os_counters_enumerate(&events);
	try_events(&events, word, &entries);
	for (enum source source = SOURCE_PMU; !array && source <= SOURCE_OS; source *= 2)
		if (wanted & source)
			print_source(stream, &entries, source, all || word);
	ARRAY_EACH(entry, entries) {
		if (array)
			add_json(array, entry);
		g_free(entry->selector);
	}
	ARRAY_FREE(entries);
	event_table_clear(&events);
}

static int run(G_GNUC_UNUSED int n, char **operands)
{
	struct output output;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;

	json_t *array = format == FORMAT_JSON ? json_array() : NULL;

	for (size_t type = 0; type < host_core_types() && sources & SOURCE_PMU; type++) {
		if (host_pin_core_type(type))
			continue;
		if (!array && host_core_type_name(type))
			fprintf(output.stream, "Core type %s\n", host_core_type_name(type));
		list_core_type(output.stream, array, SOURCE_PMU, operands[0]);
	}
	list_core_type(output.stream, array, sources & SOURCE_OS, operands[0]);
	if (array)
		json_print(output.stream, json_pack("{si so}", "schema", 1, "events", array));
	else if (sources & SOURCE_PROBE && !operands[0])
		fputs("probe: its counts need no counter; `advise rank` lists them after a sweep\n",
		      output.stream);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FLAG("all", all, "also list each event that does not open"),
	OPTION_FLAG("uncore", uncore, "include the events that count a whole socket"),
	OPTION_SOURCES(sources),
	OPTION_FORMAT(format),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise events", "list what can be counted here" },
	{ "advise events branch", "only the events with `branch` in their name" },
	{ 0 },
};

static const struct command events = {
	.name = "events",
	.operands = "[WORD]",
	.most_operands = 1,
	.summary = "list the events that can be counted, and why the others cannot",
	.description = "Opens each event once. An event is shown as `perf stat -e` takes it. One "
		       "that opens may still count nothing; `advise collect` finds out.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(events);
