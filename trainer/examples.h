/* What a net is trained on: measured rows, and blends of them. Counts add up, so the sum of several
 * rows is a true row of code that does all their work, and its costs are the sums of theirs. */
#pragma once

#include <gsl/gsl_rng.h>

#include "trainer/dataset.h"

/* What is known of one pathology in an example. */
struct target {
	float share; /* measured */
	float doubt; /* from 0, it has no more than that, to 1, nothing is known of more */
};

/* A dataset, prepared for drawing. It is only read, so that threads can share it. */
struct examples;

/* From 0 to 1: how much else the net has to lean on when an input fails, and so how hard its
 * training may be made. */
float net_redundancy(const struct net *net);

/* The dataset and the net, whose heads the targets are for, must outlive it. */
struct examples *examples_new(const struct dataset *dataset, const struct net *net);
void examples_free(struct examples *examples);

struct example_source;

/* Draws from all rows outside the fold. NULL if there are none. */
struct example_source *example_source_new(const struct examples *examples, unsigned fold,
					  gsl_rng *random);
void example_source_free(struct example_source *source);
/* Fills the net's inputs, and a target for each head. */
void example_draw(struct example_source *source, float *inputs, struct target *targets);
