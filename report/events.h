/* The formats of `advise events`. */
#pragma once

#include <stdio.h>

#include "profile/event_offer.h"

/* Events that do not open are only counted, unless `in_full`. */
void events_print_text(FILE *stream, const struct event_offer *offer, bool in_full);
void events_print_json(FILE *stream, const struct event_offer *offer);
