#include "advisor/verdict.h"

#include <math.h>

#include "advisor/readings.h"
#include "trainer/knob.h"

/* How far a share moves from run to run, as a multiple of a counted share's standard error, */
#define SHARE_JITTER KNOB("SJ", 1.5)
/* and a chance likewise; fitted to repeated runs of real programs. */
#define CHANCE_JITTER KNOB("CJ", 0.5)

static struct cost share_range(const struct estimate *estimate, bool sure)
{
	if (sure)
		return (struct cost){ estimate_quantile_if_present(estimate, COST_LOW_LEVEL),
				      estimate_quantile_if_present(estimate, 0.5),
				      estimate_quantile_if_present(estimate, COST_HIGH_LEVEL) };
	return (struct cost){ 0, estimate->share,
			      fmax(estimate_quantile(estimate, COST_HIGH_LEVEL), estimate->share) };
}

/* Waiting that is no sure fault's doing could be its cost only while nothing else ran. */
static struct claim claim_of(const struct judge *judge, const struct row *row,
			     const struct head *head, const struct estimate *estimate,
			     double standstill)
{
	bool sure = estimate->chance >= KNOB("SURE", SURE_CHANCE);
	double seconds = row->running + (!head->blocks ? 0 : sure ? row->blocked : standstill);
	const struct cost share = share_range(estimate, sure);
	double part = fmin(row->running / judge->running, 1), saved = share.expected * seconds;
	double wavering = CHANCE_JITTER * estimate->chance * (1 - estimate->chance) *
			  probability_of(estimate->centre);
	double jitter = SHARE_JITTER * sqrt(share.expected * (1 - share.expected) / row->samples);

	return (struct claim){
		.row = row,
		.head = head,
		.chance = estimate->chance,
		.sure = sure,
		.seconds = seconds,
		.saved = { cost_scaled(share, seconds), saved * saved * (1 - part) / row->samples,
			   (jitter * jitter + wavering * wavering) * seconds * seconds },
		.most = seconds * fmax(estimate_most(estimate, judge->net), share.high),
	};
}

/* Costs cannot add up to more than the row's time. The sure ones have the first call on it. */
static void fit_into_row(struct verdict *verdict)
{
	double sure = 0, unsure = 0;

	ARRAY_EACH(claim, verdict->claims)
		if (claim->seconds > 0)
			*(claim->sure ? &sure : &unsure) +=
				claim->saved.seconds.expected / claim->seconds;
	if (sure + unsure <= 1)
		return;
	ARRAY_EACH(claim, verdict->claims) {
		double factor = claim->sure ? fmin(1 / sure, 1) : sure >= 1 ? 0 : (1 - sure) / unsure;

		claim->saved.seconds.low *= factor;
		claim->saved.seconds.expected *= factor;
	}
}

/* As when a process ended before its samples could be looked at. */
static bool is_mostly_unread(const struct row *row, const struct readings *readings)
{
	size_t n = readings->judge->net->inputs.n, missing = 0;

	for (size_t i = 0; i < n; i++)
		missing += !!isnan(readings->values[i]);
	return row->running > row->blocked && missing * 3 > n * 2;
}

struct verdict judge_row(const struct judge *judge, const struct row *row, double standstill)
{
	const struct net *net = judge->net;

	if (!net || row->samples < ROW_LEAST_SAMPLES)
		return (struct verdict){ row, standstill,
					 .abstention =
						 net ? ABSTENTION_THIN : ABSTENTION_NO_MODEL };

	struct readings readings = readings_of(judge, row);
	struct verdict verdict = { .row = row, .standstill = standstill };

	if (is_mostly_unread(row, &readings))
		verdict.abstention = ABSTENTION_UNREAD;
	else if (net_distance(net, readings.inputs + CONTEXT_INPUTS) > net->horizon)
		verdict.abstention = ABSTENTION_UNFAMILIAR;
	else
		readings_allow_for_errors(&readings);
	for (size_t h = 0; h < net->heads.n && !verdict.abstention; h++)
		if (!net->heads.at[h].unchecked)
			*ARRAY_ADD(verdict.claims) = claim_of(judge, row, &net->heads.at[h],
							      &readings.estimates[h], standstill);
	fit_into_row(&verdict);
	readings_clear(&readings);
	return verdict;
}

bool verdict_blocks(const struct verdict *verdict)
{
	ARRAY_EACH(claim, verdict->claims)
		if (claim->sure && claim->head->blocks)
			return true;
	return false;
}

void verdict_clear(struct verdict *verdict)
{
	ARRAY_EACH(claim, verdict->claims)
		ARRAY_FREE(claim->evidence);
	ARRAY_FREE(verdict->claims);
}
