/* What `advise import` did. */
#pragma once

#include <stdio.h>

#include "models/arrivals.h"

void arrivals_print(FILE *stream, const struct arrivals *arrivals);
