/* When findings of different runs are the same one. Lines and folders do not count, since edits
 * and checkouts move them. */
#pragma once

#include "advisor/advice.h"

/* The same pathology in a function of the same name. */
bool findings_alike(const struct finding *a, const struct finding *b);
/* Alike, and in a source file of the same name; or in such a module, if either has no file. */
bool findings_same(const struct finding *a, const struct finding *b);

/* Its source file's name without the folders, or else its module's; "" if neither is known. */
const char *finding_unit(const struct finding *finding);
