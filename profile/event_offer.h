/* The events that a host offers, and whether each opens. */
#pragma once

#include "profile/event.h"

struct offered_event {
	const struct event *event;
	char *selector;	     /* what `perf stat -e` takes, or NULL */
	const char *refusal; /* static text; NULL if it opens */
};

/* Those of one source, on one core type. */
struct offered_source {
	enum source source;
	const char *core_type; /* NULL unless it matters */
	bool unsearched;       /* the CPU has more events, which no sweep has looked for yet */
	struct event_table table;
	ARRAY(struct offered_event) events; /* those of the table that were asked for */
};

struct event_offer {
	ARRAY_FIELDS(struct offered_source);
};
