/* Which events exist here, and which of them open. */
#pragma once

#include "profile/event_offer.h"

struct events_request {
	unsigned sources;
	const char *word; /* that a name must hold, in any letter case; or NULL */
	bool uncore;
};

/* Opens each event once. It leaves the caller pinned to the last core type. */
void events_try(const struct events_request *request, struct event_offer *offer);
void event_offer_clear(struct event_offer *offer);
