/* The tables that the sweep store and recordings share. Private to db/. */
#pragma once

#include "db/sql.h"
#include "profile/cpu.h"
#include "profile/event.h"

enum {
	MOST_EVENTS = 65536,
};

/* Of struct cpu, keyed by `cpu`; and of struct event, keyed by `cpu` and `position`. */
extern const struct sql_table cpus_table, events_table;
/* For records that are one `char *`. */
extern const struct sql_column name_column[];

/* Fills an empty table with the events of one CPU, and sets sql->n_counts to their number. */
void events_read(struct sql *sql, int64_t cpu, struct event_table *events);
