#include "models/model.h"

#include <string.h>

const struct net *model_net(const struct model *model, unsigned sources, enum access access)
{
	ARRAY_EACH(net, model->nets)
		if (!(net->sources & ~sources) && net->access_levels >> access & 1)
			return net;
	return NULL;
}

static bool have_same_heads(const struct net *a, const struct net *b)
{
	for (size_t h = 0; h < MIN(a->heads.n, b->heads.n); h++)
		if (strcmp(a->heads.at[h].pathology, b->heads.at[h].pathology) != 0)
			return false;
	return a->heads.n == b->heads.n;
}

/* Gives the joint net the part's inputs too. NULL if there is none. */
static const struct net *link_part(struct net *joint, const struct model *model, unsigned sources)
{
	ARRAY_EACH(part, model->nets) {
		if (part->sources != sources || !part->members.n || !have_same_heads(part, joint))
			continue;
		ARRAY_EACH(input, part->inputs)
			*ARRAY_ADD(joint->inputs) = *input;
		return part;
	}
	return NULL;
}

bool model_link(struct model *model)
{
	ARRAY_EACH(net, model->nets) {
		if (net->members.n)
			continue;
		net->plain = link_part(net, model, net->sources & ~SOURCE_PMU);
		net->counters = link_part(net, model, net->sources & SOURCE_PMU);
		if (!net->plain || !net->counters)
			return false;
		net->negligible_chance = net->plain->negligible_chance;
		net->cost_error = net->plain->cost_error;
	}
	return true;
}

void model_free(struct model *model)
{
	if (!model)
		return;
	ARRAY_FREE_TEXTS(model->trained_on);
	ARRAY_EACH(net, model->nets)
		net_clear(net);
	ARRAY_FREE(model->nets);
	event_table_clear(&model->events);
	g_free(model);
}
