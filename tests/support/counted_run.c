#include "tests/support/counted_run.h"

const struct region *region_of(const struct recording *recording, const char *function)
{
	const struct region *best = NULL;

	ARRAY_EACH(stack, recording->stacks) {
		const struct region *region = &recording->regions.at[stack->region];

		if (!g_strcmp0(recording->frames.at[stack->frames.at[0]].function, function) &&
		    (!best || region->running > best->running))
			best = region;
	}
	if (!best)
		g_error("%s was not seen", function);
	return best;
}
