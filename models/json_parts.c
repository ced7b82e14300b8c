#include "models/json_parts.h"

#include <inttypes.h>
#include <stdio.h>

json_t *cpu_to_json(const struct cpu *cpu)
{
	return json_pack("{ss ss sI sI sI}", "id", cpu->id, "name", cpu->name, "l1_bytes",
			 (json_int_t)cpu->l1_bytes, "l2_bytes", (json_int_t)cpu->l2_bytes,
			 "l3_bytes", (json_int_t)cpu->l3_bytes);
}

bool cpu_from_json(struct cpu *cpu, json_t *json)
{
	const char *id, *name;
	json_int_t l1, l2, l3;

	if (json_unpack(json, "{ss ss sI sI sI}", "id", &id, "name", &name, "l1_bytes", &l1,
			"l2_bytes", &l2, "l3_bytes", &l3))
		return false;
	*cpu = (struct cpu){ .l1_bytes = l1, .l2_bytes = l2, .l3_bytes = l3 };
	return *id && l1 >= 0 && l2 >= 0 && l3 >= 0 &&
	       g_strlcpy(cpu->id, id, sizeof(cpu->id)) < sizeof(cpu->id) &&
	       g_strlcpy(cpu->name, name, sizeof(cpu->name)) < sizeof(cpu->name);
}

/* JSON's integers have no room for all 64 bits. */
static json_t *bits_to_json(uint64_t bits)
{
	return json_sprintf("%" PRIx64, bits);
}

static bool bits_from_text(uint64_t *bits, const char *text)
{
	return g_ascii_string_to_unsigned(text, 16, 0, UINT64_MAX, bits, NULL);
}

json_t *events_to_json(const struct event_table *events)
{
	json_t *list = json_array();

	ARRAY_EACH(event, *events) {
		json_t *json = json_pack("{ss si si ss* sf ss* ss*}", "name", event->name, "source",
					 event->source, "flags", event->flags, "denominator",
					 event->denominator, "scale", event->scale, "unit",
					 event->unit, "claim", event->claim);

		if (event->flags & EVENT_COUNTER)
			json_object_set_new(json, "counter",
					    json_pack("{ss* sI so so so sf sf sI}", "pmu",
						      event->pmu, "type", (json_int_t)event->type,
						      "config", bits_to_json(event->config),
						      "config1", bits_to_json(event->config1),
						      "config2", bits_to_json(event->config2),
						      "least_rate", event->least_rate, "most_rate",
						      event->most_rate, "groups",
						      (json_int_t)event->groups));
		if (event->partner)
			json_object_set_new(json, "partner", json_string(event->partner));
		json_array_append_new(list, json);
	}
	return list;
}

static bool counter_from_json(struct event *event, json_t *json)
{
	const char *config, *config1, *config2;
	json_int_t type, groups;

	if (json_unpack(json, "{s?s sI ss ss ss s?F s?F sI}", "pmu", &event->pmu, "type", &type,
			"config", &config, "config1", &config1, "config2", &config2, "least_rate",
			&event->least_rate, "most_rate", &event->most_rate, "groups", &groups))
		return false;
	event->type = (uint32_t)type;
	event->groups = (uint32_t)groups;
	return event->type == type && event->least_rate >= 0 && event->most_rate >= 0 &&
	       event->groups == groups && bits_from_text(&event->config, config) &&
	       bits_from_text(&event->config1, config1) && bits_from_text(&event->config2, config2);
}

bool events_from_json(struct event_table *events, json_t *json)
{
	for (size_t i = 0; i < json_array_size(json); i++) {
		struct event event = { 0 };
		json_t *counter = NULL;
		int source, flags;

		if (json_unpack(json_array_get(json, i), "{ss si si s?s sF s?s s?s s?s s?o}",
				"name", &event.name, "source", &source, "flags", &flags,
				"denominator", &event.denominator, "scale", &event.scale, "unit",
				&event.unit, "claim", &event.claim, "partner", &event.partner,
				"counter", &counter) ||
		    !is_source((unsigned)source))
			return false;
		event.source = source;
		event.flags = (unsigned)flags;
		if (((flags & EVENT_COUNTER) && !counter_from_json(&event, counter)) ||
		    event_table_add(events, &event) != i)
			return false;
	}
	return json_is_array(json);
}
