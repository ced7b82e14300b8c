/* Which kernel families a sweep runs: a sample if time is short, and none that has failed. */
#pragma once

#include "base/array.h"
#include "base/listener.h"
#include "kernels/support/catalogue.h"

struct family_list {
	ARRAY_FIELDS(const struct catalogue_family *);
};

struct family_limits {
	size_t faulty, look_alikes; /* the most families of each pathology */
	size_t healthy;		    /* the most of the healthy set */
	bool known;		    /* also every family whose operations are known */
};

/* Appends the families in an order that is shuffled, and the same every time. Larger limits give
 * a superset. */
void families_choose(struct family_list *chosen, struct family_limits limits);

/* Takes the result of running one of a family's variants. If that crashed or hung, it tells the
 * listener, lists the family in `failed` and returns 0; else it returns `err`. A sweep skips the
 * other variants of a failed family and stores nothing of it, so that the next one tries again. */
int family_excuse(struct family_list *failed, const struct catalogue_family *family, int err,
		  const struct listener *listener);
bool family_is_listed(const struct family_list *list, const struct catalogue_family *family);
