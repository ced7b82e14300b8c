/* The net for one set of sources: perceptrons that give every pathology's share of a row's time. */
#pragma once

#include "profile/event.h"

enum {
	NET_MOST_LAYERS = 4,
	NET_MOST_NEURONS = 1 << 14, /* in a layer */
	NET_MOST_MEMBERS = 16,
};

/* How one event's value becomes an input, and what it is in healthy code. */
struct net_input {
	size_t event;		  /* in the model's table */
	float knee, mean, spread; /* input = (asinh(value / knee) - mean) / spread */
	float healthy, healthy_low, healthy_high;
	/* Unless it is 0, the value is the event's less this many times the partner's. */
	float partner_weight;
	size_t partner;
	bool per_second; /* the value is the count over running time, whatever the event's unit */
};

/* The first inputs say how a row was seen; the events follow. */
enum net_context {
	CONTEXT_ACCESS, /* one for each level */
	CONTEXT_SAMPLES = CONTEXT_ACCESS + ACCESS_LEVELS,
	CONTEXT_INPUTS,
};

/* The first output is the logit of the remainder, useful or unexplained work. Then each head has:
 */
enum head_output {
	OUTPUT_SHARE,	 /* logit of its share; a softmax over all these makes them sum to one */
	OUTPUT_PRESENCE, /* log odds that it costs anything */
	OUTPUT_CENTRE,	 /* if it does: the median log odds of its share, */
	OUTPUT_WIDTH,	 /* and the logarithm of their logistic distribution's scale */
	HEAD_OUTPUTS,
};

/* A share below this counts as none: timing cannot tell them apart. */
#define NET_LEAST_SHARE 0.03

/* One pathology of a net. */
struct head {
	char *pathology;
	char *headline, *help; /* so that a user's own pathology travels with the model */
	bool blocks;	       /* its cost is a share of blocked time too */
	char *unchecked;       /* why it cannot be checked here, or NULL */

	double slowdown;	  /* median over its workloads on this CPU; 0 if none ran */
	char *best_event;	  /* the single one that follows it best, or NULL */
	double precision, recall; /* on lineages left out of training */

	/* In a joint net: the log odds move by this part of what the counters' net says beyond its
	 * usual ones. If the plain net cannot check the pathology, the counters' net decides alone.
	 */
	double counter_weight, usual_log_odds;
};

struct net {
	unsigned sources;
	unsigned access_levels; /* bit per enum access */
	ARRAY(struct net_input) inputs;
	ARRAY(struct head) heads;

	/* A joint net has no members or landmarks. It corrects the model's plain net for its other
	 * sources by the net of hardware counters alone, and has their inputs, in that order. */
	const struct net *plain, *counters;

	/* Neurons in each hidden layer; with none, the net is linear. */
	size_t hidden[NET_MOST_LAYERS - 2], n_hidden;
	/* Each was trained with one fold of the lineages left out, and their outputs are averaged.
	 * Per layer and neuron, a member has a weight for each neuron before, then a bias. */
	ARRAY(float *) members;

	/* A fault whose chance is below this is as good as absent: held-out ones seldom were. */
	double negligible_chance;
	double cost_error; /* median on held-out faults, as a share; NaN if unknown */

	/* Events' inputs of training rows that stand for all the others, one row after another, and
	 * the distance from the nearest beyond which a row is unlike anything seen. */
	ARRAY(float) landmarks;
	double horizon;
};

/* From the values of its event and, if it has one, of its partner. */
float net_input_value(const struct net_input *input, float own, float partners);
/* A missing value is 0, in training as in use. */
float net_input_scale(const struct net_input *input, float value);
/* The inverse, within the limits of an input. */
float net_input_unscale(const struct net_input *input, float scaled);
/* Fills the first CONTEXT_INPUTS. */
void net_context(float *inputs, enum access access, double samples);

static inline size_t head_output(size_t head, enum head_output output)
{
	return 1 + head * HEAD_OUTPUTS + output;
}

/* The neurons of each layer, from the inputs to the outputs. Returns the number of layers. */
size_t net_layers(const struct net *net, size_t sizes[NET_MOST_LAYERS]);
/* Of one member. */
size_t net_weight_count(const struct net *net);
/* Adds a member whose weights are 0, once inputs, hidden layers and heads are settled. */
float *net_add_member(struct net *net);

/* From the inputs of the events alone to the nearest landmark. */
double net_distance(const struct net *net, const float *event_inputs);

/* Whether those inputs are like some that it was trained on. */
bool net_is_familiar_with(const struct net *net, const float *event_inputs);

/* How many pathologies of a joint net the counters have a say in. */
size_t net_heads_with_counters(const struct net *net);

/* A checksum of its first member, or of its parts'; never 0. */
uint32_t net_id(const struct net *net);

/* The net's head of that name, or NULL. */
const struct head *net_head(const struct net *net, const char *pathology);

/* A copy that owns its strings. */
struct head head_copy(const struct head *head);
void head_clear(struct head *head);
/* Leaves the head unchecked, for that reason. */
void head_give_up(struct head *head, const char *reason);
/* Frees what the net owns. */
void net_clear(struct net *net);
