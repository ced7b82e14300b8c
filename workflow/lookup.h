/* A pathology, by the name that a user typed. */
#pragma once

#include "kernels/kernel.h"

/* Finds it in any letter case. Returns 0, or -ENOENT with the nearest name suggested. */
int pathology_lookup(const char *name, const struct pathology **out);
