/* Judges from its executable whether a process would work as usual if it were sampled. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "collector/capture/reasons.h"

/* Under a tracer. */
enum unsampled_reason exemption_from_tracing(pid_t pid);

struct static_traits {
	bool is_go, has_threads;
};

/* With the sampler in it, for a static program. That sampler sees none of its calls. */
enum unsampled_reason exemption_of_static(pid_t pid, struct static_traits *traits);
