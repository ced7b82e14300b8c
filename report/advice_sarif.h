/* Advice as SARIF 2.1.0, for code scanning. Files below the working folder are named from there. */
#pragma once

#include <stdio.h>

#include "advisor/advice.h"

void report_sarif(FILE *stream, const struct advice *advice);
