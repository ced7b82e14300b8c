#include "workflow/audit.h"

#include <errno.h>

#include "base/error.h"
#include "collector/pmu/enumerate.h"
#include "workflow/collect.h"

/* A second's work, which a later `advise collect` does not repeat. */
static int count_if_lacking(const struct listener *listener)
{
	struct collect_request request = COLLECT_DEFAULTS;
	struct sweep *sweep = NULL;
	int err = stored_sweep_read(NULL, &sweep, NULL);
	bool lacking = err == -ENOENT || (!err && !audit_possible(sweep));

	sweep_free(sweep);
	request.known_only = true;
	return lacking ? collect_sweeps(&request, NULL, listener) : err;
}

int audit_stored_sweep(const char *cpu_id, struct audit_result *result,
		       const struct listener *listener)
{
	int err = cpu_id ? 0 : count_if_lacking(listener);

	if (!err)
		err = stored_sweep_read(cpu_id, &result->sweep, listener);
	if (err)
		return err;
	if (!audit_possible(result->sweep))
		return error_set(-ENODATA,
				 "the sweep of %s has too few kernels with known operations; "
				 "run `advise collect` on that CPU",
				 result->sweep->cpu.id);
	result->audit = audit_new(result->sweep);
	ARRAY_EACH(event, result->sweep->events)
		*ARRAY_ADD(result->selectors) = pmu_selector(event);
	return 0;
}

void audit_result_clear(struct audit_result *result)
{
	ARRAY_FREE_TEXTS(result->selectors);
	g_clear_pointer(&result->audit, audit_free);
	g_clear_pointer(&result->sweep, sweep_free);
}
