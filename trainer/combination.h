/* Differences, ratios and small sums of events that follow a pathology better than any one event.
 */
#pragma once

#include "trainer/rank_kin.h"
#include "trainer/rank_score.h"

enum {
	COMBINATION_TERMS = 3,
};

enum combination_kind {
	COMBINATION_SINGLE, /* what the others must beat */
	COMBINATION_DIFFERENCE,
	COMBINATION_RATIO,
	COMBINATION_SUM,
	COMBINATION_KINDS,
};

/* Of the events' values: the first over the second for a ratio, and otherwise a weighted sum. */
struct formula {
	enum combination_kind kind;
	size_t n;
	size_t events[COMBINATION_TERMS];
	float weights[COMBINATION_TERMS];
};

struct combination {
	struct formula formula;
	struct levels levels;
	/* Both on held-out families: the search is repeated without them, choice of events too. */
	struct score score;
	float best_single;
};

struct combination_list {
	ARRAY_FIELDS(struct combination);
};

/* What the searches for all pathologies share. `points` must outlive it. */
struct combiner;

struct combiner *combiner_new(const struct points *points, const struct kin *kin);
void combiner_free(struct combiner *combiner);

/* Appends the best of each kind if it clearly beats the best single event, best first.
 * `least_score` is what it must reach on held-out families besides. */
void combiner_search(const struct combiner *combiner, const uint8_t *labels, float least_score,
		     struct combination_list *found);

/* Its value at one point; NaN if a term is missing there. */
float formula_value(const struct formula *formula, const struct points *points, size_t point);
/* As "a - 0.98 * b". The caller g_free()s it. */
char *formula_text(const struct formula *formula, const struct event_table *events);
