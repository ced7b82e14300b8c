/* The source of the hot functions, with each line's share of the run. */
#pragma once

#include "profile/account.h"

struct listed_line {
	unsigned number;
	double share;	/* 0 for a line that is only context */
	char *text;	/* raw bytes, not yet safe; NULL if the file cannot be quoted */
	bool after_gap; /* quotable lines before it were left out */
};

/* What one function has of one file: code that was inlined into it may be in several. */
struct listing {
	const struct function_time *function;
	const char *file;
	double share;
	ARRAY(struct listed_line) lines; /* in order, with gaps */
};

struct listings {
	ARRAY_FIELDS(struct listing);
};

/* The hottest first. They point into the account. */
struct listings listings_of(const struct account *account);
void listings_clear(struct listings *listings);
