/* Training a net's members, one for each fold. */
#pragma once

#include "trainer/dataset.h"

struct recipe {
	/* A net to go on from, or NULL. Its inputs are the dataset's first, and its hidden layers
	 * are the new net's. */
	const struct net *start;
	size_t steps;
	bool single_event; /* a linear net whose heads read their best events alone */
	uint64_t seed;
};

/* Gives members to a net that has the dataset's inputs, its hidden layers and its heads. */
void members_fit(struct net *net, const struct dataset *dataset, const struct recipe *recipe);

/* The bias of one output among a member's weights. */
float *member_bias(const struct net *net, float *weights, size_t output);
