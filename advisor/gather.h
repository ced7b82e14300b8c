/* From verdicts on rows to findings about the whole program. */
#pragma once

#include "advisor/verdict.h"

/* Adds the findings that reach advice->least_gain, and the cost of all to advice->costs. */
void gather_findings(struct advice *advice, const struct judge *judge,
		     const struct verdicts *verdicts);
