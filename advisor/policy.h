/* Which findings are left out, and which fail a build. */
#pragma once

#include "advisor/advice.h"

struct level_rule {
	const char *pathology; /* NULL for all */
	enum level level;
};

struct policy {
	ARRAY(struct level_rule) rules; /* the last that matches wins */
	/* Or NULL. With one, a cost that has surely grown is denied unless a rule says otherwise.
	 */
	struct advice *baseline;
};

/* The level that the rules give a pathology. */
enum level policy_level(const struct policy *policy, const char *pathology);

/* Sets the level of each finding and cost, and removes the findings that are allowed. Returns how
 * many are denied. If the policy denies anything, it also sets advice->warnings, and
 * advice->inconclusive for a run with too few samples, of which over a fifth went unjudged, or
 * whose work outlived it. That outranks a denied finding. */
size_t policy_apply(const struct policy *policy, struct advice *advice);
/* Whether enough of the run was judged for it to pass or fail, under any policy. */
bool advice_is_conclusive(const struct advice *advice);
void policy_clear(struct policy *policy);
