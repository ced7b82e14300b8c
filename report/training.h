/* How good a model is that has just been fitted, and saved in `path`. */
#pragma once

#include <stdio.h>

#include "trainer/pool.h"

/* `adapted` says that it was made from the shipped one. */
void training_print_text(FILE *out, const struct model *model, const char *path);
void training_print_json(FILE *out, const struct model *model, const char *path);

/* One of `transfers` per pooled CPU. */
void pool_print_text(FILE *out, const struct transfer *transfers, size_t n, const char *path);
void pool_print_json(FILE *out, const struct transfer *transfers, size_t n, const char *path);
