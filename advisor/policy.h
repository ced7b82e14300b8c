/* Which findings are left out, and which fail a build. */
#pragma once

#include "advisor/advice.h"

struct level_rule {
	const char *pathology; /* NULL for all */
	enum level level;
};

struct policy {
	ARRAY(struct level_rule) rules; /* the last that matches wins */
	/* Or NULL. With one, a finding is denied unless it is in there or a rule says otherwise. */
	struct advice *baseline;
};

/* Sets each finding's level and removes those that are allowed. Returns how many are denied.
 * If the policy denies anything, it also sets advice->warnings, and advice->inconclusive for a run
 * with too few samples, of which over a fifth went unjudged, or whose work outlived it. That
 * outranks a denied finding. */
size_t policy_apply(const struct policy *policy, struct advice *advice);
/* Whether enough of the run was judged for it to pass or fail, under any policy. */
bool advice_is_conclusive(const struct advice *advice);
void policy_clear(struct policy *policy);
