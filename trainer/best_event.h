/* Which single event follows a pathology best. */
#pragma once

#include "trainer/dataset.h"

/* Its index among the dataset's inputs; NONE if no rows have the fault, or all do. */
size_t best_input(const struct dataset *dataset, const char *pathology);
