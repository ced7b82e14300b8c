#include "models/model.h"

const struct net *model_net(const struct model *model, unsigned sources, enum access access)
{
	ARRAY_EACH(net, model->nets)
		if (!(net->sources & ~sources) && net->access_levels >> access & 1)
			return net;
	return NULL;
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
