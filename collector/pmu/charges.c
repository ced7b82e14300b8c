#include "collector/pmu/charges.h"

#include <math.h>

#define NOTABLE_SHARE 0.05 /* of the time */

void charges_init(struct charges *charges, const struct source_context *context,
		  const struct layout *layout)
{
	*charges = (struct charges){
		context, layout, .histories = g_new0(struct counter_history, layout->events->n + 1)
	};
	ARRAY_EACH(counter, layout->counters)
		*ARRAY_ADD(charges->estimate.counters) = (struct estimate_counter){
			.event = counter->event,
			.below = counter->below,
			.divides = counter->divides,
		};
}

void charges_clear(struct charges *charges)
{
	estimate_clear(&charges->estimate);
	g_free(charges->histories);
	ARRAY_FREE(charges->sites);
	ARRAY_FREE(charges->places);
	map_clear(&charges->functions);
	map_clear(&charges->place_by_key);
}

void charges_add_time(struct charges *charges, size_t site, uint64_t function, double seconds)
{
	while (charges->sites.n <= site)
		ARRAY_ADD(charges->sites)->function = NONE;

	struct charged_site *own = &charges->sites.at[site];

	own->seconds += seconds;
	if (own->function == NONE)
		own->function = map_get(&charges->functions, function);
	if (own->function == NONE) {
		own->function = charges->functions.n;
		map_put(&charges->functions, function, own->function);
	}
}

/* The event NONE stands for tagged operations. */
static struct exact_place *place_of(const struct charges *charges, size_t site, size_t event)
{
	size_t index = map_get(&charges->place_by_key, hash_mix(site, event));

	return index == NONE ? NULL : &charges->places.at[index];
}

struct exact_place *charges_vote(struct charges *charges, size_t site, size_t counter,
				 struct code_address code)
{
	size_t event = counter == NONE ? NONE : charges->layout->counters.at[counter].event;
	struct exact_place *place = place_of(charges, site, event);

	if (!place) {
		map_put(&charges->place_by_key, hash_mix(site, event), charges->places.n);
		place = ARRAY_ADD(charges->places);
	}
	place->lead += place->lead && place->code.offset == code.offset ? 1 : -1;
	if (place->lead >= 0)
		return NULL;
	*place = (struct exact_place){ code, .lead = 1 };
	return place;
}

void charges_add_stint(struct charges *charges, const struct watch *watch,
		       const struct stint_sample *samples, size_t n)
{
	struct estimate *estimate = &charges->estimate;
	enum stint outcome = watch_outcome(watch);

	charges->stint_seconds[outcome] += watch->seconds;
	for (size_t i = 0; i < watch->counters.n; i++) {
		const struct watch_counter *counter = &watch->counters.at[i];

		counter_history_add(&charges->histories[estimate->counters.at[i].event],
				    counter->count, counter->running, (double)counter->period,
				    outcome == STINT_WHOLE);
	}
	if (outcome != STINT_WHOLE)
		return;
	for (size_t i = 0; i < watch->counters.n; i++) {
		estimate->counters.at[i].total += watch->counters.at[i].count;
		estimate->counters.at[i].seconds += watch->counters.at[i].running;
	}
	for (const struct stint_sample *sample = samples; sample < samples + n; sample++) {
		size_t function = charges->sites.at[sample->site].function;

		if (sample->counter == NONE) {
			estimate_add_time(estimate, sample->site, function, sample->seconds);
			continue;
		}
		estimate_add_overflow(estimate, sample->site, function, sample->counter,
				      (double)watch->counters.at[sample->counter].period);
		charges->histories[estimate->counters.at[sample->counter].event].samples++;
	}
}

/* The share of a site's time in which its thread had counters. */
static double watched_share(const struct charges *charges, size_t site)
{
	double seconds = charges->sites.at[site].seconds;

	return site < charges->estimate.sites.n && seconds > 0
		       ? charges->estimate.sites.at[site].seconds / seconds
		       : 0;
}

/* Only an exact sample gives a clue. Without one, the advice points at the region. */
static void charge_event(const struct charges *charges, size_t event, size_t recorded)
{
	struct tally *tally = charges->context->tally;

	for (size_t site = 0; site < charges->sites.n; site++) {
		double watched = watched_share(charges, site);

		if (watched <= 0)
			continue;

		struct estimate_value value = estimate_at(&charges->estimate, site, event);
		const struct exact_place *place = place_of(charges, site, event);

		place = place ? place : place_of(charges, site, NONE);
		if (value.variance > 0)
			tally_add_variance(tally, site, recorded,
					   value.variance / (watched * watched));
		tally_add(tally, site, recorded, value.count / watched);
		if (place && value.count > 0)
			tally_add_clue(tally, site, recorded,
				       &(struct tally_clue){ value.count / watched, place->code,
							     .data = place->data });
	}
}

static void note(const struct charges *charges, char *text)
{
	charges->context->note(charges->context->listener, text);
	g_free(text);
}

/* One note for each flaw, however many events have it. */
static void note_flaws(const struct charges *charges, const char **flaws)
{
	const struct event_table *events = charges->layout->events;

	for (size_t first = 0; first < events->n; first++) {
		g_autofree char *flaw = g_strdup(flaws[first]);
		size_t others = 0;

		for (size_t e = first + 1; flaw && e < events->n; e++)
			if (!g_strcmp0(flaws[e], flaw)) {
				flaws[e] = NULL;
				others++;
			}
		if (others)
			note(charges, g_strdup_printf("the hardware counters %s and %zu more %s",
						      events->at[first].name, others, flaw));
		else if (flaw)
			note(charges, g_strdup_printf("the hardware counter %s %s",
						      events->at[first].name, flaw));
	}
}

static void note_stints(const struct charges *charges)
{
	static const char *const causes[STINT_KINDS] = {
		[STINT_LOSSY] =
			"their samples were lost, as advise fell behind or the kernel throttled them",
		[STINT_STALLED] =
			"they did not run, as on another type of core or when another tool holds them",
	};
	double seconds = 0;

	for (enum stint kind = 0; kind < STINT_KINDS; kind++)
		seconds += charges->stint_seconds[kind];
	for (enum stint kind = 0; kind < STINT_KINDS; kind++)
		if (causes[kind] && charges->stint_seconds[kind] > NOTABLE_SHARE * seconds)
			note(charges,
			     g_strdup_printf(
				     "hardware counters were not used for %.0f%% of their time: %s",
				     100 * charges->stint_seconds[kind] / seconds, causes[kind]));
}

void charges_finish(struct charges *charges, double rotation)
{
	const struct event_table *events = charges->layout->events;
	struct tally *tally = charges->context->tally;
	double seconds = charges->stint_seconds[STINT_WHOLE];
	double rotations = seconds / rotation;
	g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
	const char **flaws = g_new0(const char *, events->n + 1);

	ARRAY_EACH(counter, charges->estimate.counters)
		counter->share = seconds > 0 ? fmin(counter->seconds / seconds, 1) : 0;
	for (size_t site = 0; site < charges->sites.n; site++)
		tally_set_watched(tally, site, charges->sites.at[site].seconds,
				  watched_share(charges, site));
	for (size_t e = 0; e < events->n; e++) {
		const struct event *event = &events->at[e];
		size_t recorded = event_table_find(charges->context->events, event->name);

		if (event->source != SOURCE_PMU)
			continue;
		if (charges->layout->refusals[e]) {
			g_autofree char *text = g_strconcat(
				"did not open: ", counter_refusal(charges->layout->refusals[e]),
				NULL);

			flaws[e] = g_string_chunk_insert(texts, text);
		} else {
			flaws[e] = counter_flaw(event, is_denominator(events, event),
						&charges->histories[e], rotations);
		}
		tally_set_counted(tally, recorded,
				  flaws[e] ? 0 : estimate_share(&charges->estimate, e));
		if (!flaws[e])
			charge_event(charges, e, recorded);
	}
	note_flaws(charges, flaws);
	note_stints(charges);
	g_free(flaws);
}
