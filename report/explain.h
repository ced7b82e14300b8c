/* The formats of `advise explain`. */
#pragma once

#include <stdio.h>

#include "kernels/kernel.h"

/* Names and headlines, by group. */
void explain_print_list(FILE *stream, const struct pathology *const *list, size_t n);
void explain_print_one(FILE *stream, const struct pathology *pathology);
void explain_print_json(FILE *stream, const struct pathology *const *list, size_t n);
