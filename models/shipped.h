/* What is built into the program. Each returns 0 or a negative errno. */
#pragma once

#include "models/archive.h"
#include "models/model.h"

int shipped_model(struct model **out);
/* The rows of generated programs and real packages, which a user cannot measure without their
 * sources. Fills an empty archive. */
int shipped_workloads(struct archive *archive);
