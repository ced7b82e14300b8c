#include "advisor/coverage.h"

#include <math.h>
#include <string.h>

/* Unsampled CPU time below this is no more than the start of a program takes. */
#define START_SECONDS 0.02

static const char *const abstention_causes[ABSTENTIONS] = {
	[ABSTENTION_THIN] = "its code got too few samples; a longer run gives more",
	[ABSTENTION_UNREAD] = "its code could not be read, as when a process ends too soon",
	[ABSTENTION_UNFAMILIAR] = "it is unlike the code that the model knows",
	[ABSTENTION_WITHHELD] =
		"a finding was withheld, since counting errors could have caused it; a longer run makes them smaller",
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

void coverage_fired(struct pathology_cost *known, const char *reason)
{
	if (!known->fired)
		known->fired = g_strdup(reason);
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

static void add_rivals(struct advice *advice, const struct verdict *verdict)
{
	const struct head *winner = verdict->claim.head;
	g_autofree char *reason =
		winner ? g_strdup_printf("it showed where %s was likelier", winner->pathology)
		       : g_strdup("it showed, but counting errors could have caused that");

	ARRAY_EACH(rival, verdict->rivals) {
		struct pathology_cost *known = coverage_of(advice, rival->head->pathology);
		/* A withheld row's running time counts already, as unjudged. */
		double counted = winner ? 0 : verdict->row->running;

		known->doubtful += fmax(rival->saved.high - counted, 0) / advice->whole;
		coverage_fired(known, reason);
	}
}

void coverage_begin(struct advice *advice, const struct judge *judge,
		    const struct verdicts *verdicts, const double *standstill)
{
	double run = advice->per_cpu_second ? advice->cpu_seconds : advice->account->seconds;
	double unjudged_waiting = 0;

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
	ARRAY_EACH(verdict, *verdicts) {
		add_rivals(advice, verdict);
		if (!verdict->abstention)
			continue;
		coverage_add_unjudged(advice, abstention_causes[verdict->abstention],
				      verdict->row->running / run);
		ARRAY_EACH(region, verdict->row->regions)
			unjudged_waiting += standstill[*region];
	}
	/* Only a fault that blocks can hide in waiting. */
	if (judge->net && !advice->per_cpu_second)
		ARRAY_EACH(head, judge->net->heads)
			if (head->blocks)
				coverage_of(advice, head->pathology)->doubtful +=
					unjudged_waiting / run;
}

/* Its reason is NULL if the pathology is ruled out. */
static struct unchecked doubt_about(const struct advice *advice, const struct pathology_cost *known)
{
	double most = fmin(known->cost.high + known->doubtful + advice->abstained_share, 1);

	if (known->unchecked)
		return (struct unchecked){ .reason = g_strdup(known->unchecked) };
	if (advice->too_few_samples)
		return (struct unchecked){ .reason = g_strdup("too few samples") };
	if (advice->outliving)
		return (struct unchecked){
			.reason = g_strdup("a process was still at work when the program ended")
		};
	if (!known->fired && speedup_of(most, 1) <= 1 + advice->least_gain)
		return (struct unchecked){ 0 };
	return (struct unchecked){
		.reason = g_strdup_printf("may cost up to %.0f%%: %s", fmax(100 * most, 1),
					  known->fired ? known->fired
						       : "that much of the time went unjudged"),
		.may_cost = most,
	};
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
		g_free(known->fired);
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
