#include "workflow/lookup.h"

#include <errno.h>

#include "base/error.h"
#include "base/suggest.h"
#include "kernels/support/catalogue.h"

int pathology_lookup(const char *name, const struct pathology **out)
{
	*out = catalogue_find(name);
	if (*out)
		return 0;

	struct suggestion suggestion = { .word = name };
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);

	for (size_t i = 0; i < n; i++)
		suggestion_offer(&suggestion, all[i]->name);
	if (suggestion.best)
		return error_set(-ENOENT, "unknown pathology `%s`; did you mean %s?", name,
				 suggestion.best);
	return error_set(-ENOENT, "unknown pathology `%s`; `advise explain` lists them", name);
}
