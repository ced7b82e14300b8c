/* Checks whether the events of a stored sweep count what their names say. */
#pragma once

#include "base/listener.h"
#include "trainer/audit.h"

/* A zeroed one is empty. */
struct audit_result {
	struct sweep *sweep;
	struct audit *audit;
	ARRAY(char *) selectors; /* per event: what `perf stat -e` takes, or NULL */
};

/* For a NULL `cpu_id` it audits this CPU, and first counts the kernels that the sweep lacks.
 * Returns 0 or a negative errno. The caller clears *result either way. */
int audit_stored_sweep(const char *cpu_id, struct audit_result *result,
		       const struct listener *listener);
void audit_result_clear(struct audit_result *result);
