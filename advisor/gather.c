#include "advisor/gather.h"

#include <math.h>
#include <string.h>

#include "advisor/coverage.h"
#include "advisor/locate.h"
#include "advisor/readings.h"
#include "base/map.h"

#define LEAST_EVIDENCE_WEIGHT 0.02
/* A value is unusual if it passes the healthy range by this part, and by an amount that shows. */
#define UNUSUAL_PART 0.1
#define UNUSUAL_AMOUNT 0.001

enum {
	MOST_EVIDENCE = 8,
};

/* A claim that is sure. */
struct fault {
	const struct claim *claim;
	struct location location;
	double saved;
	bool of_runtime; /* it can only add to a finding in the user's code */
	double rank;
	size_t lead; /* the greatest fault of its finding */
};

struct faults {
	ARRAY_FIELDS(struct fault);
};

struct gathering {
	struct advice *advice;
	const struct judge *judge;
	const struct recording *recording;
	struct locator *locator;
	struct faults faults; /* the greatest first, but those of a runtime last */
};

/* The instructions of a runtime are not the user's to mend. Its waiting may be, if it waits for
 * the user's code. */
static bool is_runtimes_own(const struct recording *recording, const struct fault *fault)
{
	const struct stack *stack = fault->location.quoted.stack;
	size_t function, place = stack_place(recording, stack, &function);

	return fault->location.quoted.runtime &&
	       (!fault->claim->head->blocks ||
		recording->frames.at[stack->frames.at[place]].system);
}

static bool is_worth_showing(const struct advice *advice, double cost)
{
	return speedup_of(cost, 1) >= 1 + advice->least_gain;
}

/* Evidence takes time, and is of use only where the finding may be quoted. */
static void add_fault(struct gathering *gathering, struct claim *claim, double greatest)
{
	struct fault fault = { .claim = claim, .saved = claim->saved.seconds.expected };

	if (fault.saved >= greatest / 2 ||
	    is_worth_showing(gathering->advice, fault.saved / gathering->advice->whole))
		claim_add_evidence(claim);
	fault.location = locate_claim(gathering->locator, claim);
	if (!fault.location.spots.n)
		return;
	fault.of_runtime = is_runtimes_own(gathering->recording, &fault);
	fault.rank = fault.of_runtime ? -1 : fault.saved;
	*ARRAY_ADD(gathering->faults) = fault;
}

/* A pathology whose sure claims could not make a finding even together is left alone. */
static void add_faults(struct gathering *gathering, const struct verdicts *verdicts,
		       const struct head *head)
{
	struct advice *advice = gathering->advice;
	ARRAY(struct claim *) sure = { 0 };
	double greatest = 0, low = 0;

	ARRAY_EACH(verdict, *verdicts)
		ARRAY_EACH(claim, verdict->claims)
			if (claim->head == head && claim->sure && claim->seconds > 0) {
				*ARRAY_ADD(sure) = claim;
				greatest = fmax(greatest, claim->saved.seconds.expected);
				low += claim->saved.seconds.low;
			}
	if (is_worth_showing(advice, low / advice->whole))
		ARRAY_EACH(claim, sure)
			add_fault(gathering, *claim, greatest);
	else if (sure.n)
		advice->hidden++;
	ARRAY_FREE(sure);
}

/* A lesser fault of the same pathology belongs with a greater one if it is in adjoining code, or
 * too small to be shown alone. If the fault blocks it always does: waker and waiter have one cause.
 */
static bool belongs_with(const struct gathering *gathering, const struct fault *lead,
			 const struct fault *lesser)
{
	const struct advice *advice = gathering->advice;
	const struct head *head = lead->claim->head;

	if (lesser->claim->head != head || lesser->claim->row->process != lead->claim->row->process)
		return false;
	return head->blocks || lesser->of_runtime ||
	       !is_worth_showing(advice, saving_cost(&lesser->claim->saved, advice->whole).low) ||
	       locations_adjoin(gathering->locator, &lead->location, &lesser->location);
}

/* Its pathology and place. Without fingerprints, a module's nameless functions are one hot spot. */
static uint64_t fault_key(const struct recording *recording, const struct fault *fault)
{
	const struct stack *stack = fault->location.quoted.stack;
	const char *inlined;
	const struct frame place = stack_spot(recording, stack, &inlined);
	uint64_t key = hash_text(fault->location.quoted.key, fault->claim->head->pathology);

	if (place.function || place.fingerprint)
		return key;
	return hash_mix(key, recording->regions.at[stack->region].function_offset);
}

/* Faults at one place stay together, so that no place gets the same finding twice. */
static void choose_leads(struct gathering *gathering)
{
	struct fault *faults = gathering->faults.at;
	ARRAY(size_t) leads = { 0 };
	struct map by_place = { 0 };

	for (size_t i = 0; i < gathering->faults.n; i++) {
		uint64_t key = fault_key(gathering->recording, &faults[i]);
		size_t lead = map_get(&by_place, key);

		for (size_t k = 0; lead == NONE && k < leads.n; k++)
			if (belongs_with(gathering, &faults[leads.at[k]], &faults[i]))
				lead = leads.at[k];
		if (lead == NONE)
			*ARRAY_ADD(leads) = lead = i;
		faults[i].lead = lead;
		map_put(&by_place, key, lead);
	}
	map_clear(&by_place);
	ARRAY_FREE(leads);
}

static double spot_saved(const struct fault *fault, const struct spot *spot)
{
	return fault->saved * spot->seconds / fault->claim->seconds;
}

/* The greatest fault whose place is the user's and has a fair part of the cost. */
static const struct fault *fault_to_quote(const struct faults *members)
{
	double most = 0;

	ARRAY_EACH(fault, *members)
		if (!fault->location.quoted.system && !fault->location.quoted.runtime)
			most = fmax(most, spot_saved(fault, &fault->location.quoted));
	ARRAY_EACH(fault, *members)
		if (!fault->location.quoted.system && !fault->location.quoted.runtime &&
		    spot_saved(fault, &fault->location.quoted) >= LEAST_QUOTED_PART * most)
			return fault;
	return members->at;
}

/* Shares out the finding's cost. `saved` is what all the members save. */
static void add_places(struct finding *finding, const struct recording *recording,
		       const struct faults *members, double saved)
{
	struct map by_key = { 0 };

	ARRAY_EACH(fault, *members)
		ARRAY_EACH(spot, fault->location.spots) {
			size_t index = map_get(&by_key, spot->key);

			if (index >= finding->places.n) {
				const char *inlined;
				struct frame frame = { 0 };

				if (!spot->runtime)
					frame = stack_spot(recording, spot->stack, &inlined);
				index = finding->places.n;
				*ARRAY_ADD(finding->places) =
					(struct place){ frame_copy(&frame), g_strdup(spot->runtime),
							0 };
				map_put(&by_key, spot->key, index);
			}
			finding->places.at[index].share +=
				finding->cost.expected * fmin(spot_saved(fault, spot) / saved, 1);
		}
	map_clear(&by_key);
	finding_sort_places(finding);
}

static void add_regions(struct finding *finding, const struct recording *recording,
			const struct faults *members)
{
	struct map functions = { 0 };

	ARRAY_EACH(fault, *members)
		ARRAY_EACH(region, fault->claim->row->regions) {
			*ARRAY_ADD(finding->regions) = *region;
			map_put(&functions, recording->regions.at[*region].function_offset, 0);
		}
	finding->functions = functions.n;
	map_clear(&functions);
}

static bool is_unusual(const struct evidence *evidence)
{
	return evidence->value > evidence->healthy_high * (1 + UNUSUAL_PART) + UNUSUAL_AMOUNT ||
	       evidence->value < evidence->healthy_low * (1 - UNUSUAL_PART) - UNUSUAL_AMOUNT;
}

static void add_evidence(struct finding *finding, const struct claim *claim)
{
	ARRAY_EACH(evidence, claim->evidence) {
		if (!is_unusual(evidence) || evidence->weight < LEAST_EVIDENCE_WEIGHT ||
		    finding->evidence.n == MOST_EVIDENCE)
			continue;

		struct evidence *copy = ARRAY_ADD(finding->evidence);

		*copy = *evidence;
		copy->event = g_strdup(evidence->event);
		copy->description = g_strdup(evidence->description);
		copy->unit = g_strdup(evidence->unit);
	}
}

static void add_finding(struct gathering *gathering, const struct faults *members)
{
	struct advice *advice = gathering->advice;
	const struct head *head = members->at[0].claim->head;
	struct claim sum = { 0 };

	if (members->at[0].of_runtime) {
		coverage_of(advice, head->pathology)->only_in =
			g_intern_string(members->at[0].location.quoted.runtime);
		return;
	}
	ARRAY_EACH(fault, *members) {
		sum.chance += fault->claim->chance * fault->saved;
		sum.seconds += fault->claim->seconds;
		saving_add(&sum.saved, &fault->claim->saved);
	}

	struct cost cost = saving_cost(&sum.saved, advice->whole);

	if (!is_worth_showing(advice, cost.low)) {
		advice->hidden++;
		return;
	}

	const struct fault *quoted = fault_to_quote(members);
	struct finding *finding = ARRAY_ADD(advice->findings);

	finding->pathology = g_strdup(head->pathology);
	finding->headline = g_strdup(head->headline);
	finding->help = g_strdup(head->help);
	finding->confidence = sum.chance / sum.saved.seconds.expected;
	finding->time_share = sum.seconds / advice->whole;
	finding_set_cost(finding, cost);
	finding_locate(finding, gathering->locator, quoted->claim, &quoted->location);
	add_places(finding, gathering->recording, members, sum.saved.seconds.expected);
	add_regions(finding, gathering->recording, members);
	add_evidence(finding, members->at[0].claim);
}

/* A fault that is sure somewhere may also lie where it is not sure, and where nothing was judged.
 * Its greatest finding has room for that. */
static void allow_for_the_unseen(struct advice *advice, const struct verdicts *verdicts,
				 const struct head *head)
{
	struct finding *greatest = NULL;
	double unsure = 0;

	ARRAY_EACH(finding, advice->findings)
		if (!strcmp(finding->pathology, head->pathology) &&
		    (!greatest || finding->cost.expected > greatest->cost.expected))
			greatest = finding;
	if (!greatest)
		return;
	ARRAY_EACH(verdict, *verdicts)
		ARRAY_EACH(claim, verdict->claims)
			if (claim->head == head && !claim->sure)
				unsure += claim->saved.seconds.high;

	struct cost cost = greatest->cost;

	cost.high = fmin((cost.high + unsure / advice->whole) / (1 - advice->abstained_share), 1);
	finding_set_cost(greatest, cost);
}

void gather_findings(struct advice *advice, const struct judge *judge,
		     const struct verdicts *verdicts)
{
	struct gathering gathering = { .advice = advice,
				       .judge = judge,
				       .recording = judge->recording,
				       .locator = locator_new(judge, advice->account) };

	ARRAY_EACH(head, judge->net->heads)
		add_faults(&gathering, verdicts, head);
	SORT_DOWN(gathering.faults, rank);
	choose_leads(&gathering);

	struct faults *by_lead = g_new0(struct faults, gathering.faults.n + 1);

	ARRAY_EACH(fault, gathering.faults)
		*ARRAY_ADD(by_lead[fault->lead]) = *fault;
	for (size_t i = 0; i < gathering.faults.n; i++) {
		if (by_lead[i].n)
			add_finding(&gathering, &by_lead[i]);
		ARRAY_FREE(by_lead[i]);
	}
	g_free(by_lead);
	ARRAY_EACH(head, judge->net->heads)
		allow_for_the_unseen(advice, verdicts, head);
	ARRAY_EACH(fault, gathering.faults)
		ARRAY_FREE(fault->location.spots);
	ARRAY_FREE(gathering.faults);
	locator_free(gathering.locator);
}
