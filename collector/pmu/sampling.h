/* What sampling a counter takes, wherever it is done. */
#pragma once

#include <linux/perf_event.h>

#include "profile/event.h"

/* counter_attr(), asking for the most precision that the event may have. */
int sampling_attr(const struct event *event, struct perf_event_attr *attr);

/* After a refusal: asks for one step less precision. False if there is none left to give up. */
bool sampling_step_down(struct perf_event_attr *attrs, size_t n);
