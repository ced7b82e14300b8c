/* From a recording's regions to the rows that a net learns from and judges. */
#pragma once

#include "profile/recording.h"

/* A row with fewer samples is too noisy to learn from or to judge. */
#define ROW_LEAST_SAMPLES 12

/* A region; or all of a process's small regions, so that a thinly spread fault adds up. */
struct row {
	ARRAY(size_t) regions;
	size_t process;
	double running, blocked, samples;
	float *counts, *errors; /* one per event of the recording; errors are 0 where unknown */
};

struct rows {
	struct row *at;
	size_t n, room;
	double running, blocked; /* of them all */
};

/* The caller releases the result with rows_clear(). */
struct rows rows_of(const struct recording *recording);
void rows_clear(struct rows *rows);
