/* Which events of a stored sweep indicate a pathology best. It measures nothing. */
#pragma once

#include "base/listener.h"
#include "trainer/rank.h"

struct rank_request {
	const char *cpu_id;    /* NULL for the host's */
	const char *pathology; /* as typed; NULL for all */
	bool with_others;      /* rank the other pathologies too */
	unsigned sources;
};

/* A zeroed one is empty. */
struct rank_result {
	struct sweep *sweep;
	struct rankings *rankings;
	const struct ranking *asked; /* NULL if no pathology was */
	ARRAY(char *) selectors;     /* per event: what `perf stat -e` takes, or NULL */
};

/* Returns 0 or a negative errno. The caller clears *result either way. */
int rank_stored_sweep(const struct rank_request *request, struct rank_result *result,
		      const struct listener *listener);
void rank_result_clear(struct rank_result *result);
