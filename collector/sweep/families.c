#include "collector/sweep/families.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/map.h"
#include "collector/workload/runner.h"

static uint64_t lot(const struct catalogue_family *family)
{
	return hash_text(hash_text(1, family->name), family->pathology_name);
}

static int compare_lots(const void *a, const void *b)
{
	uint64_t left = lot(*(const struct catalogue_family *const *)a);
	uint64_t right = lot(*(const struct catalogue_family *const *)b);

	return (left > right) - (left < right);
}

static bool is_faulty(const struct catalogue_family *family)
{
	return family->builds[0].family->slow;
}

void families_choose(struct family_list *chosen, struct family_limits limits)
{
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);

	for (const struct catalogue_family *family = families; family < families + n; family++) {
		size_t ahead = 0, most = is_faulty(family)	   ? limits.faulty
					 : *family->pathology_name ? limits.look_alikes
								   : limits.healthy;

		for (const struct catalogue_family *rival = families; rival < families + n; rival++)
			ahead += !strcmp(rival->pathology_name, family->pathology_name) &&
				 is_faulty(rival) == is_faulty(family) && lot(rival) < lot(family);
		if (ahead < most || (limits.known && family->builds[0].family->known))
			*ARRAY_ADD(*chosen) = family;
	}
	if (chosen->n)
		qsort(chosen->at, chosen->n, sizeof(void *), compare_lots);
}

int family_excuse(struct family_list *failed, const struct catalogue_family *family, int err,
		  const struct listener *listener)
{
	if (!workload_failed(err))
		return err;
	listener_warn(listener, "%s; it is left out", error_text());
	*ARRAY_ADD(*failed) = family;
	return 0;
}

bool family_is_listed(const struct family_list *list, const struct catalogue_family *family)
{
	ARRAY_EACH(listed, *list)
		if (*listed == family)
			return true;
	return false;
}
