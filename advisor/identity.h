/* When findings of different runs are the same one. Lines and folders do not count, since edits
 * and checkouts move them. A function without a name is known by its fingerprint; or, in files from
 * before there were any, by its address. */
#pragma once

#include "advisor/finding.h"

/* The same pathology in a function of the same name. */
bool findings_alike(const struct finding *a, const struct finding *b);
/* Alike, and in a source file of the same name; or in such a module, if either has no file. A
 * spread finding may also have moved to another function that had much of its cost. */
bool findings_same(const struct finding *earlier, const struct finding *later);

/* The part of the earlier one's cost, from 0 to 1, that lay in functions that the later one has. */
double finding_overlap(const struct finding *earlier, const struct finding *later);

/* Whether only its address tells its function from others, which any rebuild can change. */
bool finding_known_by_address(const struct finding *finding);

/* Its source file's name without the folders, or else its module's; "" if neither is known. */
const char *finding_unit(const struct finding *finding);
