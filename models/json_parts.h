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

/* Little-endian floats in Base64: exact, compact, and the same in every locale. */
json_t *floats_to_json(const float *floats, size_t n);
/* The caller g_free()s the result; NULL if one is not finite. */
float *floats_from_json(const json_t *json, size_t *n);
