/* "Did you mean": the candidate nearest to a misspelt word. */
#pragma once

#include <stddef.h>

struct suggestion {
	const char *word;
	const char *best; /* NULL while nothing is near enough */
	size_t distance;
};

/* `candidate` must outlive the suggestion. */
void suggestion_offer(struct suggestion *suggestion, const char *candidate);
