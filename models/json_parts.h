/* The pieces that a model's JSON shares with an exported sweep's. Readers return false for
 * anything that is not well formed. */
#pragma once

#include <jansson.h>

#include "profile/cpu.h"
#include "profile/event.h"

json_t *cpu_to_json(const struct cpu *cpu);
bool cpu_from_json(struct cpu *cpu, json_t *json);

json_t *events_to_json(const struct event_table *events);
bool events_from_json(struct event_table *events, json_t *json);
