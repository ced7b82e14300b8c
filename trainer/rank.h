/* Every event of a sweep, ordered by how well it follows a pathology and not the others.
 * docs/ranking.md explains the statistics. */
#pragma once

#include "trainer/combination.h"

/* An event is significant if it passes both. */
#define RANK_FALSE_DISCOVERY_RATE 0.05
#define RANK_LEAST_SCORE 0.4F

struct ranked_event {
	size_t event; /* in the sweep's table */
	struct score score;
	struct levels levels;
	double q;	   /* the lowest false-discovery rate at which it would be reported */
	bool barely_tried; /* on one of many faulty families, so it comes last whatever its score */
	bool significant;
	ARRAY(size_t) folded; /* nearly identical events, which are not listed themselves */
};

struct ranking {
	const char *pathology;
	uint8_t *labels; /* an enum label per point */
	size_t faulty;	 /* families in which the fault is costly on this CPU */
	size_t tested;	 /* events that vary, and were measured both with and without it */
	float *scores;	 /* per event of the sweep; NaN if it was not tested */
	ARRAY(struct ranked_event) events; /* best first */
	struct combination_list combinations;
};

struct rankings {
	const struct sweep *sweep;
	struct points points;
	ARRAY_FIELDS(struct ranking);
};

/* Ranks for that pathology; or, for NULL, for each that has a faulty row, by name. The sweep and
 * the name must outlive the result. */
struct rankings *rankings_new(const struct sweep *sweep, const char *pathology);
/* Accepts NULL. */
void rankings_free(struct rankings *rankings);
