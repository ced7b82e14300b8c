/* The formats of `advise models`. */
#pragma once

#include <stdio.h>

#include "models/inventory.h"

void inventory_print_text(FILE *stream, const struct inventory *inventory);
void inventory_print_json(FILE *stream, const struct inventory *inventory);
