/* What was learned on one CPU, or on several pooled. */
#pragma once

#include "models/net.h"
#include "profile/cpu.h"

/* The CPU id of a model that was fitted to several. */
#define MODEL_POOLED "pooled"

/* The richest net without hardware counters, against the same with them, on held-out lineages. */
struct counter_trial {
	size_t lineages;		  /* 0 if there was nothing to compare */
	double error_without, error_with; /* of a region's costs, as a share; root mean square */
	bool used;
};

struct model {
	struct cpu cpu;
	ARRAY(char *) trained_on;  /* ids of the CPUs whose sweeps it has seen */
	struct event_table events; /* inputs and their denominators; counters carry their groups */
	ARRAY(struct net) nets;	   /* one per set of sources, the richest first */
	struct counter_trial counter_trial;
	bool migrated; /* from version 1, whose nets learned classes from kernels alone */
};

/* The richest net that needs no more than `sources` and was trained for `access`; or NULL. */
const struct net *model_net(const struct model *model, unsigned sources, enum access access);

/* Once all nets are there, gives those without members their parts and inputs. Returns false if a
 * part is missing or has other heads. */
bool model_link(struct model *model);

/* Accepts NULL and half-built models. */
void model_free(struct model *model);
