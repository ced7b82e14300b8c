#include "advisor/coverage.h"

#include <math.h>
#include <string.h>

/* Unsampled CPU time below this is no more than the start of a program takes. */
#define START_SECONDS 0.02
/* Of the net's events. A net misses faults more often if the recording lacks more. */
#define MOST_UNRECORDED 0.1

static const char *const abstention_causes[ABSTENTIONS] = {
	[ABSTENTION_THIN] = "its code got too few samples; a longer run gives more",
	[ABSTENTION_UNREAD] = "its code could not be read, as when a process ends too soon",
	[ABSTENTION_UNCOUNTED] = "hardware counters that the model reads did not count it",
	[ABSTENTION_UNFAMILIAR] = "it is unlike the code that the model knows",
	[ABSTENTION_NO_MODEL] =
		"no model serves these sources at this level of access; run `advise train`",
};

struct pathology_cost *coverage_of(struct advice *advice, const char *pathology)
{
	ARRAY_EACH(known, advice->costs)
		if (!strcmp(known->pathology, pathology))
			return known;

	struct pathology_cost *added = ARRAY_ADD(advice->costs);

	added->pathology = g_strdup(pathology);
	return added;
}

void coverage_add_unjudged(struct advice *advice, const char *cause, double share)
{
	if (!(share > 0))
		return;
	advice->abstained_share = fmin(advice->abstained_share + share, 1);
	ARRAY_EACH(unjudged, advice->unjudged)
		if (!strcmp(unjudged->cause, cause)) {
			unjudged->share = fmin(unjudged->share + share, 1);
			return;
		}
	*ARRAY_ADD(advice->unjudged) = (struct unjudged){ g_strdup(cause), fmin(share, 1) };
}

static const char *why_unsampled(const struct recording *recording)
{
	return recording->why_unsampled ? recording->why_unsampled
					: "the kernel counted CPU time that no sample stands for";
}

static char *why_too_few(const struct advice *advice, const struct recording *recording)
{
	const struct account *account = advice->account;
	double unsampled = recording_unsampled_seconds(recording);

	if (unsampled >= advice->cpu_seconds / 2 &&
	    (recording->why_unsampled || unsampled > START_SECONDS))
		return g_strdup(why_unsampled(recording));
	if (recording->outliving && !recording->signal)
		return g_strdup(
			"the program ended before the processes that do its work; make it wait for them");
	if (account->blocked > 0.5 && account->blocked * account->seconds > START_SECONDS)
		return g_strdup_printf("the program spent %.0f%% of the run waiting for %s",
				       100 * account->blocked,
				       wait_kind_words(account->waits.at[0].kind));
	if (recording->part)
		return g_strdup("choose a larger part of the run");
	if (recording->attached)
		return g_strdup("watch the process for longer, while it is at work");
	if (recording->exit_status > 0)
		return g_strdup("the program ended early; if it did not fail, give it more work");
	/* Version 1 does not know how much went unsampled, and has only its notes to say why. */
	if (!account->unjudged_known && recording->notes.n && !account->samples)
		return g_strdup("the program gave none; see the notes");
	return g_strdup("give the program more work");
}

/* A hardware counter that it lacks is never guessed at, so those do not count. */
static bool lacks_events(const struct judge *judge)
{
	size_t lacking = 0, all = 0;

	ARRAY_EACH(input, judge->net->inputs) {
		const struct event *event = &judge->model->events.at[input->event];

		if (event->source == SOURCE_PMU)
			continue;
		lacking += event_table_find(&judge->recording->events, event->name) == NONE;
		all++;
	}
	return (double)lacking > MOST_UNRECORDED * (double)all;
}

/* The seconds of a row that was judged without the counters that alone could show the pathology. */
static double seconds_uncounted(const struct verdict *verdict, const struct head *head)
{
	if (!verdict->fell_back || head->unchecked)
		return 0;
	ARRAY_EACH(claim, verdict->claims)
		if (claim->head == head)
			return 0;
	return verdict->row->running + (head->blocks ? verdict->standstill : 0);
}

static void add_cost(struct advice *advice, const struct verdicts *verdicts,
		     const struct head *head)
{
	struct pathology_cost *known = coverage_of(advice, head->pathology);
	struct saving saved = { 0 };
	double most = 0, uncounted = 0;

	ARRAY_EACH(verdict, *verdicts) {
		uncounted += seconds_uncounted(verdict, head);
		/* Only a fault that blocks can hide in unjudged waiting. */
		if (verdict->abstention && head->blocks && !advice->per_cpu_second)
			most += verdict->standstill;
		ARRAY_EACH(claim, verdict->claims) {
			/* A service waits for its clients, unless a fault is sure to be the cause.
			 */
			double part = claim->sure || !advice->per_cpu_second || !claim->seconds
					      ? 1
					      : verdict->row->running / claim->seconds;

			if (claim->head != head)
				continue;
			saving_add(&saved,
				   &(struct saving){ cost_scaled(claim->saved.seconds, part),
						     claim->saved.time_variance * part * part,
						     claim->saved.net_variance * part * part });
			most += claim->most * part;
		}
	}
	known->cost = saving_cost(&saved, advice->whole);
	known->noise = saving_noise(&saved, advice->whole);
	known->doubtful = fmax((most + uncounted) / advice->whole - known->cost.high, 0);
	known->uncounted = uncounted > most;
}

void coverage_begin(struct advice *advice, const struct judge *judge,
		    const struct verdicts *verdicts)
{
	double run = advice->per_cpu_second ? advice->cpu_seconds : advice->account->seconds;

	if (judge->net)
		ARRAY_EACH(head, judge->net->heads)
			coverage_of(advice, head->pathology)->unchecked = g_strdup(head->unchecked);
	if (advice->too_few_samples) {
		advice->why_too_few = why_too_few(advice, judge->recording);
		coverage_add_unjudged(advice, advice->why_too_few, 1);
		return;
	}
	coverage_add_unjudged(advice, why_unsampled(judge->recording),
			      recording_unsampled_seconds(judge->recording) / run);
	ARRAY_EACH(verdict, *verdicts)
		if (verdict->abstention)
			coverage_add_unjudged(advice, abstention_causes[verdict->abstention],
					      verdict->row->running / run);
	if (!judge->net)
		return;
	advice->lacks_events = lacks_events(judge);
	ARRAY_EACH(head, judge->net->heads)
		add_cost(advice, verdicts, head);
}

static char *why_doubtful(const struct advice *advice, const struct pathology_cost *known)
{
	double own = known->cost.high + known->doubtful;

	if (known->only_in)
		return g_strdup_printf("it showed only in %s", known->only_in);
	if (own + advice->abstained_share < NET_LEAST_SHARE)
		return g_strdup("the model cannot tell less from nothing");
	if (advice->abstained_share > own)
		return g_strdup("that much of the time went unjudged");
	if (known->uncounted)
		return g_strdup(
			"only hardware counters show it, and that time was judged without them");
	if (known->cost.low > 0)
		return g_strdup("it showed, but may be too small to matter");
	return g_strdup(known->cost.high > known->doubtful
				? "there are signs of it, but no sure ones"
				: "unlikely, but it has hidden in such code");
}

/* Its reason is NULL if the pathology is ruled out. */
static struct unchecked doubt_about(const struct advice *advice, const struct pathology_cost *known)
{
	double most = CLAMP(known->cost.high + known->doubtful + advice->abstained_share,
			    NET_LEAST_SHARE, 1);

	if (known->unchecked)
		return (struct unchecked){ .reason = g_strdup(known->unchecked) };
	if (advice->too_few_samples)
		return (struct unchecked){ .reason = g_strdup("too few samples") };
	if (advice->outliving)
		return (struct unchecked){
			.reason = g_strdup("a process was still at work when the program ended")
		};
	if (advice->lacks_events)
		return (struct unchecked){
			.reason = g_strdup(
				"the recording lacks events that the model reads; record the program again")
		};
	if (speedup_of(most, 1) <= 1 + advice->least_gain)
		return (struct unchecked){ 0 };

	g_autofree char *why = why_doubtful(advice, known);

	return (struct unchecked){ .reason = g_strdup_printf("may cost up to %.0f%%: %s",
							     fmax(100 * most, 1), why),
				   .may_cost = most };
}

struct cost coverage_stated_cost(const struct pathology_cost *known)
{
	struct cost cost = known->cost;

	if (cost.high > 0)
		cost.high = fmax(cost.high, NET_LEAST_SHARE);
	return cost;
}

void coverage_settle(struct advice *advice)
{
	SORT_DOWN(advice->unjudged, share);
	ARRAY_EACH(known, advice->costs) {
		if (advice_found(advice, known->pathology))
			continue;

		struct unchecked doubt = doubt_about(advice, known);

		doubt.pathology = g_strdup(known->pathology);
		if (doubt.reason)
			*ARRAY_ADD(advice->not_checked) = doubt;
		else
			*ARRAY_ADD(advice->ruled_out) = doubt.pathology;
	}
	SORT_DOWN(advice->costs, cost.expected);
}

void coverage_clear(struct advice *advice)
{
	ARRAY_EACH(known, advice->costs) {
		g_free(known->pathology);
		g_free(known->unchecked);
	}
	ARRAY_EACH(unchecked, advice->not_checked) {
		g_free(unchecked->pathology);
		g_free(unchecked->reason);
	}
	ARRAY_EACH(unjudged, advice->unjudged)
		g_free(unjudged->cause);
	ARRAY_FREE(advice->costs);
	ARRAY_FREE(advice->not_checked);
	ARRAY_FREE(advice->unjudged);
	ARRAY_FREE_TEXTS(advice->ruled_out);
	g_clear_pointer(&advice->why_too_few, g_free);
}
