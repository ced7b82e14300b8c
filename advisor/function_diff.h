/* Which functions take more or less time in one run than in another. docs/commands.md explains the
 * statistics. */
#pragma once

#include "profile/account.h"

/* The chance that any function of an unchanged program is called changed. */
#define FUNCTION_FALSE_ALARM_RATE 0.01
/* One run on each side cannot tell less than this from a drift in the machine's speed. */
#define FUNCTION_LEAST_FACTOR 1.05

enum trend {
	TREND_SAME, /* as far as the samples tell */
	TREND_FASTER,
	TREND_SLOWER,
};

struct time_change {
	double before, after; /* seconds, times the run's scale */
	double error;	      /* the standard sampling error of their difference */
	double p; /* of so great a difference by chance, before allowing for many tests */
	enum trend trend;
};

struct function_change {
	const struct frame *frame; /* of the second run, if that has the function */
	struct time_change self, total;
	bool by_total; /* `total` tells what happened to it, and `self` does not */
};

struct function_changes {
	ARRAY_FIELDS(struct function_change);
};

/* A run's functions, and a factor for its seconds that makes them comparable with the other's. */
struct scaled_account {
	const struct account *account;
	double scale;
};

/* Appends each function that takes 0.5% of either run: first those that changed by themselves, then
 * by their callees, then the rest, each by the size of the change. They point into the accounts. */
void functions_compare(struct function_changes *changes, struct scaled_account before,
		       struct scaled_account after);

/* `self` or `total`. */
const struct time_change *function_change_main(const struct function_change *change);
const char *trend_name(enum trend trend);
