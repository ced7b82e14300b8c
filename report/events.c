#include "report/events.h"

#include <inttypes.h>

#include "base/json.h"

static json_t *json_hex(const struct event *event, uint64_t value)
{
	return event->flags & EVENT_COUNTER ? json_sprintf("0x%" PRIx64, value) : json_null();
}

static void add_json(json_t *array, const struct offered_event *entry)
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

static void print_entry(FILE *stream, const struct offered_event *entry)
{
	const struct event *event = entry->event;
	const char *remark = !entry->selector ? "  (read from the kernel; not for perf)"
			     : event->flags & EVENT_UNCORE    ? "  (uncore)"
			     : event->flags & EVENT_UNSAMPLED ? "  (counted only)"
			     : event->flags & EVENT_PRECISE   ? "  (precise)"
							      : "";

	fprintf(stream, "  %s%s\n", entry->selector ? entry->selector : event->name, remark);
}

/* One section for the events that open, and one for each reason why others do not. */
static void print_source(FILE *stream, const struct offered_source *offered, bool in_full)
{
	g_autoptr(GPtrArray) reasons = g_ptr_array_new();
	const char *source = source_name(offered->source);

	g_ptr_array_add(reasons, NULL);
	ARRAY_EACH(entry, offered->events)
		if (!g_ptr_array_find(reasons, entry->refusal, NULL))
			g_ptr_array_add(reasons, (char *)entry->refusal);
	for (unsigned i = 0; i < reasons->len; i++) {
		const char *reason = reasons->pdata[i];
		size_t n = 0;

		ARRAY_EACH(entry, offered->events)
			n += entry->refusal == reason;
		if (reason)
			fprintf(stream, "%s: %zu refused: %s%s\n", source, n, reason,
				in_full ? "" : " (--all lists them)");
		else
			fprintf(stream, "%s: %zu open\n", source, n);
		ARRAY_EACH(entry, offered->events)
			if (entry->refusal == reason && (in_full || !reason))
				print_entry(stream, entry);
	}
}

void events_print_text(FILE *stream, const struct event_offer *offer, bool in_full)
{
	ARRAY_EACH(offered, *offer) {
		if (offered->core_type)
			fprintf(stream, "Core type %s\n", offered->core_type);
		if (offered->source == SOURCE_PROBE)
			fputs("probe: its counts need no counter; `advise rank` lists them after a sweep\n",
			      stream);
		else
			print_source(stream, offered, in_full);
		if (offered->unsearched)
			fputs("pmu: libpfm4 lacks this CPU; `advise collect` searches for its other events\n",
			      stream);
	}
}

void events_print_json(FILE *stream, const struct event_offer *offer)
{
	json_t *array = json_array();

	ARRAY_EACH(offered, *offer)
		ARRAY_EACH(entry, offered->events)
			add_json(array, entry);
	json_print(stream, json_pack("{si so}", "schema", 1, "events", array));
}
