#include "models/decision.h"

#include <math.h>

bool log_odds_fire(double log_odds)
{
	return confidence_of(log_odds) >= NET_LEAST_CONFIDENCE;
}

struct decision net_decide_from(const struct net *net, const float *outputs)
{
	struct decision decision = { .winner.log_odds = -INFINITY };

	for (size_t h = 0; h < net->heads.n; h++) {
		const float *own = outputs + h * OUTPUTS;

		if (net->heads.at[h].unchecked)
			continue;

		struct opinion opinion = { &net->heads.at[h], own[OUTPUT_PRESENCE],
					   confidence_of(own[OUTPUT_PRESENCE]),
					   own[OUTPUT_SPEEDUP] };
		struct opinion loser = opinion;

		if (opinion.log_odds > decision.winner.log_odds) {
			loser = decision.winner;
			decision.winner = opinion;
		}
		if (log_odds_fire(loser.log_odds))
			*ARRAY_ADD(decision.outbid) = loser;
	}
	if (!log_odds_fire(decision.winner.log_odds))
		decision.winner.head = NULL;
	return decision;
}

struct decision net_decide(const struct net *net, const float *inputs)
{
	if (net_distance(net, inputs) > net->horizon)
		return (struct decision){ .unfamiliar = true, .winner.log_odds = -INFINITY };

	float *outputs = g_new0(float, 1 + net->heads.n * OUTPUTS);

	for (size_t h = 0; h < net->heads.n; h++)
		if (!net->heads.at[h].unchecked)
			head_run(&net->heads.at[h], inputs, outputs + h * OUTPUTS);

	struct decision decision = net_decide_from(net, outputs);

	g_free(outputs);
	return decision;
}

void decision_clear(struct decision *decision)
{
	ARRAY_FREE(decision->outbid);
}
