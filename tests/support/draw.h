/* Random operands for the interpreters' tests. */
#pragma once

#include <glib.h>

#include "collector/probe/value.h"

unsigned draw_below(GRand *random, unsigned limit);
uint64_t draw_bits(GRand *random);

/* Values at which arithmetic has its edges, as integers and as floating point. */
uint64_t draw_word(GRand *random);
void draw_words(GRand *random, void *bytes, size_t size);

/* Now and then makes some bits unknown, and wrong. */
struct value draw_hidden(GRand *random, struct value value);
