#include "trainer/rank.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "trainer/dataset.h"

/* Twins whose scores differ by more than this differ where it matters, and are listed apart. */
#define FOLDED_SCORE_GAP 0.05F

static bool varies(const struct points *points, size_t event)
{
	const float *values = points_column(points, event);

	for (size_t p = 0; p < points->n; p++)
		if (values[p] < points->healthy[event] || values[p] > points->healthy[event])
			return true;
	return false;
}

/* Leaves the p-value in `q`. */
static void test_event(struct ranking *ranking, const struct points *points, size_t event)
{
	const float *values = points_column(points, event);
	struct levels levels = { points->healthy[event],
				 points_median(points, values, ranking->labels, LABEL_PRESENT) };

	if (isnan(levels.present) || !varies(points, event))
		return;

	struct score score = score_values(points, values, ranking->labels, levels);

	/* One family could give a perfect score by luck, ahead of events tried on them all. */
	bool barely_tried = score.faulty < 2 && ranking->faulty > 2;

	if (!barely_tried)
		ranking->scores[event] = score.value;
	*ARRAY_ADD(ranking->events) = (struct ranked_event){
		event, score, levels, .barely_tried = barely_tried,
		.q = barely_tried ? 1 : score_p_value(points, values, ranking->labels, levels)
	};
}

/* Benjamini and Yekutieli's step-up, which holds however the events depend on each other. */
static void control_false_discoveries(struct ranked_event *events, size_t n)
{
	double *p = g_new(double, n);
	size_t *order = g_new(size_t, n);
	double harmonic = 0, q = 1;

	for (size_t i = 0; i < n; i++) {
		p[i] = events[i].q;
		harmonic += 1 / ((double)i + 1);
	}
	gsl_sort_index(order, p, 1, n);
	for (size_t place = n; place; place--) {
		struct ranked_event *event = &events[order[place - 1]];

		q = fmin(q, event->q * harmonic * (double)n / (double)place);
		event->q = q;
		event->significant =
			q <= RANK_FALSE_DISCOVERY_RATE && event->score.value >= RANK_LEAST_SCORE;
	}
	g_free(p);
	g_free(order);
}

static int compare_events(const void *a, const void *b)
{
	const struct ranked_event *left = a, *right = b;

	if (left->barely_tried != right->barely_tried)
		return left->barely_tried ? 1 : -1;
	if (left->score.value != right->score.value)
		return left->score.value > right->score.value ? -1 : 1;
	return left->event < right->event ? -1 : 1;
}

static void fold_twins(struct ranking *ranking, const struct kin *kin, size_t n_events)
{
	/* By leader: the latest of its twins that was listed. */
	struct ranked_event **listed = g_new0(struct ranked_event *, n_events + 1);
	size_t kept = 0;

	ARRAY_EACH(event, ranking->events) {
		struct ranked_event **twin = &listed[kin[event->event].leader];

		if (*twin && fabsf((*twin)->score.value - event->score.value) <= FOLDED_SCORE_GAP) {
			*ARRAY_ADD((*twin)->folded) = event->event;
		} else {
			*twin = &ranking->events.at[kept++];
			**twin = *event;
		}
	}
	ranking->events.n = kept;
	g_free(listed);
}

static void rank_events(struct ranking *ranking, const struct points *points, const struct kin *kin)
{
	ranking->labels = points_labels(points, ranking->pathology);
	ranking->scores = counts_new(points->events);
	for (size_t p = 0; p < points->n; p++)
		ranking->faulty += ranking->labels[p] == LABEL_PRESENT;
	for (size_t e = 0; e < points->events; e++)
		test_event(ranking, points, e);
	ranking->tested = ranking->events.n;
	if (!ranking->tested)
		return;
	control_false_discoveries(ranking->events.at, ranking->events.n);
	qsort(ranking->events.at, ranking->events.n, sizeof(*ranking->events.at), compare_events);
	fold_twins(ranking, kin, points->events);
}

/* Points are sorted by pathology. */
static void list_pathologies(struct rankings *rankings)
{
	const char *last = "";

	ARRAY_EACH(point, rankings->points) {
		if (point->row->role != ROLE_FAULT)
			continue;
		if (strcmp(point->row->pathology, last) != 0)
			ARRAY_ADD(*rankings)->pathology = point->row->pathology;
		last = point->row->pathology;
	}
}

struct rankings *rankings_new(const struct sweep *sweep, const char *pathology)
{
	struct rankings *rankings = g_new0(struct rankings, 1);

	gsl_set_error_handler_off();
	rankings->sweep = sweep;
	points_init(&rankings->points, sweep);
	if (pathology)
		ARRAY_ADD(*rankings)->pathology = pathology;
	else
		list_pathologies(rankings);

	struct kin *kin = kin_find(&rankings->points);
	struct combiner *combiner = combiner_new(&rankings->points, kin);

	ARRAY_EACH(ranking, *rankings) {
		rank_events(ranking, &rankings->points, kin);
		if (ranking->events.n)
			combiner_search(combiner, ranking->labels,
					fmaxf(RANK_LEAST_SCORE, ranking->events.at[0].score.value),
					&ranking->combinations);
	}
	combiner_free(combiner);
	g_free(kin);
	return rankings;
}

void rankings_free(struct rankings *rankings)
{
	if (!rankings)
		return;
	ARRAY_EACH(ranking, *rankings) {
		ARRAY_EACH(event, ranking->events)
			ARRAY_FREE(event->folded);
		ARRAY_FREE(ranking->events);
		ARRAY_FREE(ranking->combinations);
		g_free(ranking->labels);
		g_free(ranking->scores);
	}
	ARRAY_FREE(*rankings);
	points_clear(&rankings->points);
	g_free(rankings);
}
