/* The net for one set of sources: a small head per pathology over the events selected for it. */
#pragma once

#include "profile/event.h"

struct fann;

/* How one event's value becomes an input, and what it is in healthy code. */
struct net_input {
	size_t event;		  /* in the model's table */
	float knee, mean, spread; /* input = (asinh(value / knee) - mean) / spread */
	float healthy, healthy_low, healthy_high;
};

enum net_output {
	OUTPUT_PRESENCE, /* log odds */
	OUTPUT_SPEEDUP,	 /* logarithm of the region's, once fixed */
	OUTPUTS,
};

/* A perceptron with one hidden layer, trained with one fold of the families left out. */
struct member {
	ARRAY(size_t) inputs; /* of the net */
	size_t hidden;
	struct fann *fann;
};

struct head {
	char *pathology;
	char *headline, *help; /* so that a user's own pathology travels with the model */
	bool blocks;	       /* its cost is a share of blocked time too */
	char *unchecked;       /* why it cannot be checked here, or NULL; then it has no members */

	double slowdown;	  /* median over its kernels on this CPU; 0 if none ran */
	char *best_event;	  /* the single one that follows it best, or NULL */
	double precision, recall; /* on families left out of training */

	ARRAY(struct member) members; /* their outputs are averaged */
	double bias, slope;	      /* from raw to calibrated log odds */
	double error_low, error_high; /* held-out errors of OUTPUT_SPEEDUP */
};

struct net {
	unsigned sources;
	unsigned access_levels; /* bit per enum access */
	ARRAY(struct net_input) inputs;
	ARRAY(struct head) heads;

	/* Inputs of training rows that stand for all the others, one after another, and the
	 * distance from the nearest beyond which a row is unlike anything seen. */
	ARRAY(float) landmarks;
	double horizon;
};

/* A missing value is taken as the training mean, in training as in use. */
float net_input_scale(const struct net_input *input, float value);

/* Gives a member with its inputs set `hidden` neurons, and weights of 0. */
void member_build(struct member *member, size_t hidden);
/* Per hidden neuron a weight per input and a bias, then the same for each output. */
float *member_weights(const struct member *member, size_t *n);
/* `inputs` are the whole net's. */
void member_run(const struct member *member, const float *inputs, float outputs[OUTPUTS]);

/* The members' mean, with OUTPUT_PRESENCE calibrated. */
void head_run(const struct head *head, const float *inputs, float outputs[OUTPUTS]);
/* Turns the members' mean presence into calibrated log odds. */
float head_calibrate(const struct head *head, double presence);
double confidence_of(double log_odds);

/* From `inputs` to the nearest landmark. */
double net_distance(const struct net *net, const float *inputs);

/* The net's head of that name, or NULL. */
const struct head *net_head(const struct net *net, const char *pathology);

/* Leaves the head unchecked, for that reason. */
void head_give_up(struct head *head, const char *reason);
/* Frees what the net owns. */
void net_clear(struct net *net);

enum {
	MEMBER_MOST_INPUTS = 256,
	MEMBER_MOST_HIDDEN = 64,
};
