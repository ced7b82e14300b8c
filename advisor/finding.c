#include "advisor/finding.h"

#include "base/map.h"
#include "profile/account.h"

void finding_set_cost(struct finding *finding, struct cost cost)
{
	finding->cost = cost;
	finding->speedup = speedup_of(cost.expected, 1);
	finding->speedup_low = speedup_of(cost.low, 1);
	finding->speedup_high = speedup_of(cost.high, 1);
}

uint64_t place_key(const struct frame *frame, const char *runtime)
{
	return runtime ? hash_text(0, runtime) : frame_spot_key(frame);
}

double finding_share_at(const struct finding *finding, const struct frame *frame,
			const char *runtime)
{
	uint64_t key = place_key(frame, runtime);

	ARRAY_EACH(place, finding->places)
		if (place_key(&place->frame, place->runtime) == key)
			return place->share;
	return 0;
}

static void place_clear(struct place *place)
{
	frame_clear(&place->frame);
	g_free(place->runtime);
}

void finding_sort_places(struct finding *finding)
{
	uint64_t quoted = place_key(&finding->place, finding->runtime);
	size_t kept = 0;

	SORT_DOWN(finding->places, share);
	ARRAY_EACH(place, finding->places)
		if (kept < FINDING_MOST_PLACES ||
		    place_key(&place->frame, place->runtime) == quoted)
			finding->places.at[kept++] = *place;
		else
			place_clear(place);
	finding->places.n = kept;
}

void finding_clear(struct finding *finding)
{
	g_free(finding->pathology);
	g_free(finding->headline);
	g_free(finding->help);
	g_free(finding->process);
	g_free(finding->inlined);
	g_free(finding->callee);
	g_free(finding->runtime);
	g_free(finding->object);
	g_free(finding->detail);
	frame_clear(&finding->place);
	ARRAY_FREE_TEXTS(finding->stack);
	ARRAY_FREE_TEXTS(finding->found_in);
	ARRAY_EACH(place, finding->places)
		place_clear(place);
	ARRAY_FREE(finding->places);
	ARRAY_EACH(evidence, finding->evidence) {
		g_free(evidence->event);
		g_free(evidence->description);
		g_free(evidence->unit);
	}
	ARRAY_FREE(finding->evidence);
	ARRAY_FREE(finding->regions);
}
