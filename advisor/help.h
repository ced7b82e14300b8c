/* Help that fits the language and the call. It only words a finding that the net has made. */
#pragma once

#include "advisor/finding.h"

/* The kind of a pathology's data; docs/pathologies.md has its keys. */
#define HELP_KIND "help"

/* As that data names it: "c", "c++", "rust", "go", "fortran", "python", "java" or
 * "javascript". NULL if it is none of them, or cannot be told. */
const char *place_language(const struct frame *place, const char *process);

/* Replaces the general help of a finding that has its place, if its pathology has a closer one.
 * `modules` are the paths of those that the place's time is spent in, ended by NULL. */
void finding_fit_help(struct finding *finding, const char *const *modules);
