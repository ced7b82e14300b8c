/* Where a verdict points: the line to edit, its callers and the data. */
#pragma once

#include "advisor/verdict.h"

/* Fills in the finding's process, place, stack and object. A place that it has already gives way
 * only to one in the user's own code. */
void finding_locate(struct finding *finding, const struct judge *judge,
		    const struct verdict *verdict);

/* Whether two verdicts are about one piece of code: the same function, or one and another that it
 * calls. */
bool verdicts_adjoin(const struct judge *judge, const struct verdict *a, const struct verdict *b);
