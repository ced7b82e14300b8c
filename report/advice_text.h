/* Advice for people, in the manner of a compiler's diagnostics. */
#pragma once

#include <stdio.h>

#include "advisor/advice.h"

struct text_style {
	bool colour;
	size_t width; /* 0 for no wrapping */
	bool verbose; /* everything; otherwise what fits on one screen */
};

/* Colour and wrapping on a terminal, unless NO_COLOR or TERM=dumb forbids colour. */
struct text_style text_style_for(FILE *stream);

void report_text(FILE *stream, const struct advice *advice, const struct text_style *style);
