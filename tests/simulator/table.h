/* A hidden truth made from one of libpfm4's tables, which the product then does not get to see. */
#pragma once

#include "profile/event.h"
#include "tests/simulator/internal.h"

/* Every event of the table with each single unit mask, once per encoding. */
extern struct event_table table_entries;

/* signals.c: what each encoding counts. */
void signals_start(void);
void signals_stop(void);
double signals_count(uint64_t config, uint64_t config1, const struct activity *activity,
		     const double *operations);

enum table_finding {
	TABLE_MISSED,
	TABLE_ITSELF, /* one of the events has the entry's encoding */
	TABLE_SAME,   /* one counts exactly what the entry does */
	TABLE_SUM,    /* the entry is exactly the sum of some */
	TABLE_FINDINGS,
};

enum table_finding signals_find(const struct event *entry, const struct event_table *events);

/* table.c: the CPU and its driver. */
void table_start(void);
void table_stop(void);
bool table_is_intel(void);
/* What the driver programs for an event: for a generic one, the raw encoding. */
uint64_t table_config(uint32_t type, uint64_t config);
/* The bits that the config's second register has; 0 if it uses none. */
uint64_t table_register_bits(uint64_t config);
/* The general counters that the config fits. */
uint32_t table_counters(uint64_t config);
