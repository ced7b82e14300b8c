#include "advisor/verdict.h"

#include <math.h>

#include "advisor/readings.h"

/* How far a fault's log odds move between runs; fitted to repeated runs of real programs. */
#define ODDS_JITTER 0.9

static struct cost share_range(const struct estimate *estimate, bool sure)
{
	double expected = estimate_cost(estimate);
	double low = sure ? estimate_quantile_if_present(estimate, COST_LOW_LEVEL) : 0;
	double high = sure ? estimate_quantile_if_present(estimate, COST_HIGH_LEVEL)
			   : estimate_quantile(estimate, COST_HIGH_LEVEL);

	return (struct cost){ fmin(low, expected), expected, fmax(high, expected) };
}

/* Of a share from run to run: as of one that is counted, and by the wavering of its chance. */
static double share_variance(const struct estimate *estimate, double share, double samples)
{
	double odds = log_odds_of(fmin(estimate->chance, 1));
	double wavering =
		probability_of(estimate->centre) *
		(probability_of(odds + ODDS_JITTER) - probability_of(odds - ODDS_JITTER)) / 2;

	return share * (1 - share) / samples + wavering * wavering;
}

/* Waiting that is no sure fault's doing could be its cost only while nothing else ran. */
static struct claim claim_of(const struct judge *judge, const struct row *row,
			     const struct head *head, const struct estimate *estimate,
			     double standstill)
{
	bool sure = estimate->chance >= SURE_CHANCE;
	double seconds = row->running + (!head->blocks ? 0 : sure ? row->blocked : standstill);
	const struct cost share = share_range(estimate, sure);
	double part = fmin(row->running / judge->running, 1), saved = share.expected * seconds;

	return (struct claim){
		.row = row,
		.head = head,
		.judge = judge,
		.chance = estimate->chance,
		.sure = sure,
		.seconds = seconds,
		.saved = { cost_scaled(share, seconds), saved * saved * (1 - part) / row->samples,
			   share_variance(estimate, share.expected, row->samples) * seconds *
				   seconds },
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
		double factor = claim->sure ? fmin(1 / sure, 1)
				: sure >= 1 ? 0
					    : (1 - sure) / unsure;

		claim->saved.seconds.low *= factor;
		claim->saved.seconds.expected *= factor;
	}
}

/* As when a process ended before its samples could be looked at. */
static bool is_mostly_unread(const struct row *row, const struct readings *readings)
{
	const struct net *net = readings->judge->net;
	size_t n = net->plain ? net->plain->inputs.n : net->inputs.n, missing = 0;

	for (size_t i = 0; i < n; i++)
		missing += !!isnan(readings->values[i]);
	return row->running > row->blocked && missing * 3 > n * 2;
}

static enum abstention reason_to_abstain(const struct row *row, const struct readings *readings)
{
	if (readings_lack_counter(readings))
		return ABSTENTION_UNCOUNTED;
	if (is_mostly_unread(row, readings))
		return ABSTENTION_UNREAD;
	return net_is_familiar_with(readings->judge->net, readings->inputs + CONTEXT_INPUTS)
		       ? ABSTENTION_NONE
		       : ABSTENTION_UNFAMILIAR;
}

/* The claims are for the heads of `richest`. */
static struct verdict judge_by(const struct judge *judge, const struct net *richest,
			       const struct row *row, double standstill)
{
	const struct net *net = judge->net;
	struct readings readings = readings_of(judge, row);
	struct verdict verdict = { row, standstill,
				   .abstention = reason_to_abstain(row, &readings) };

	if (!verdict.abstention) {
		readings_estimate(&readings);
		readings_allow_for_errors(&readings);
	}
	for (size_t h = 0; h < net->heads.n && !verdict.abstention; h++) {
		const struct head *own = &net->heads.at[h];
		const struct head *head = net == richest ? own : net_head(richest, own->pathology);

		if (!own->unchecked && head && !head->unchecked)
			*ARRAY_ADD(verdict.claims) =
				claim_of(judge, row, head, &readings.estimates[h], standstill);
	}
	fit_into_row(&verdict);
	readings_clear(&readings);
	return verdict;
}

struct verdict judge_row(const struct judge *judge, const struct row *row, double standstill)
{
	const struct net *net = judge->net;

	if (!net || row->samples < ROW_LEAST_SAMPLES)
		return (struct verdict){ row, standstill,
					 .abstention =
						 net ? ABSTENTION_THIN : ABSTENTION_NO_MODEL };

	struct verdict verdict = judge_by(judge, net, row, standstill);
	enum abstention why = verdict.abstention;

	if (why && judge->without_counters) {
		verdict = judge_by(judge->without_counters, net, row, standstill);
		verdict.fell_back = verdict.abstention ? ABSTENTION_NONE : why;
	}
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
