/* Whether a pathology surely costs more in one run than in another. With the runs swapped, that is
 * whether it has surely shrunk. docs/reports.md has the rules. */
#pragma once

#include "advisor/advice.h"

struct growth {
	bool known;   /* the other run could have seen it */
	bool sure;    /* that it costs more than */
	double other; /* its share of the other run */
};

/* In the whole run, with a finding or without. */
struct growth growth_of_cost(const struct advice *run, const char *pathology,
			     const struct advice *other);
/* At the places of one of the run's findings. */
struct growth growth_of_finding(const struct advice *run, const struct finding *finding,
				const struct advice *other);

/* Whether one net judged both, so that its errors are the same in both. */
bool advices_share_model(const struct advice *a, const struct advice *b);
/* The pathology's entry in advice->costs, or NULL. */
const struct pathology_cost *advice_cost(const struct advice *advice, const char *pathology);
