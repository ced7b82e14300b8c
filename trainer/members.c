#include "trainer/members.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "base/map.h"
#include "trainer/loss.h"
#include "trainer/perceptron.h"

#define LEARNING_RATE 0.004
#define TUNING_RATE 0.0015 /* from a net that has learned already */
#define WARM_UP 0.03	   /* of the steps */
#define WEIGHT_DECAY 0.15F
#define HIDDEN_NOISE 0.2F
#define RARE (-4.0F) /* the log odds that a new head starts with */

struct job {
	struct net *net;
	const struct dataset *dataset;
	const struct recipe *recipe;
	const struct examples *examples;
};

/* Each output has this many weights, its bias last. */
static size_t output_width(const struct net *net)
{
	size_t sizes[NET_MOST_LAYERS], layers = net_layers(net, sizes);

	return sizes[layers - 2] + 1;
}

static size_t first_output_weight(const struct net *net)
{
	return net_weight_count(net) - head_output(net->heads.n, 0) * output_width(net);
}

float *member_bias(const struct net *net, float *weights, size_t output)
{
	return weights + first_output_weight(net) + (output + 1) * output_width(net) - 1;
}

static void start_at_random(const struct net *net, float *weights, gsl_rng *random)
{
	size_t sizes[NET_MOST_LAYERS], layers = net_layers(net, sizes);

	for (size_t l = 1; l + 1 < layers; l++)
		for (size_t i = 0; i < sizes[l] * (sizes[l - 1] + 1); i++)
			*weights++ = (float)gsl_ran_gaussian_ziggurat(
				random, 1 / sqrt((double)sizes[l - 1]));
}

/* New inputs have no say at first. The start has hidden layers. */
static void start_from(const struct net *net, float *weights, const struct net *start,
		       const float *old)
{
	size_t before = CONTEXT_INPUTS + start->inputs.n, now = CONTEXT_INPUTS + net->inputs.n;
	size_t first = net->hidden[0], width = output_width(net);
	float *outputs = weights + first_output_weight(net);
	const float *old_outputs = old + first_output_weight(start);

	for (size_t j = 0; j < first; j++, weights += now + 1, old += before + 1) {
		memcpy(weights, old, before * sizeof(*old));
		weights[now] = old[before];
	}
	/* The further hidden layers, and the remainder's output. */
	memcpy(weights, old, ((size_t)(outputs - weights) + width) * sizeof(*old));
	for (size_t h = 0; h < net->heads.n; h++) {
		const struct head *known = net_head(start, net->heads.at[h].pathology);

		if (known)
			memcpy(outputs + head_output(h, 0) * width,
			       old_outputs +
				       head_output((size_t)(known - start->heads.at), 0) * width,
			       HEAD_OUTPUTS * width * sizeof(*old));
	}
}

static void restrict_to_best_events(struct perceptron *perceptron, const struct job *job)
{
	const struct net *net = job->net;

	for (size_t h = 0; h < net->heads.n; h++) {
		size_t event =
			event_table_find(&job->dataset->sweep->events, net->heads.at[h].best_event);

		for (size_t i = 0; i < net->inputs.n; i++)
			for (size_t o = 0; o < HEAD_OUTPUTS && net->inputs.at[i].event == event;
			     o++)
				perceptron_restrict(perceptron, head_output(h, o),
						    CONTEXT_INPUTS + i);
	}
}

static void descend(const struct job *job, struct example_source *source, gsl_rng *random,
		    float *weights)
{
	const struct recipe *recipe = job->recipe;
	size_t heads = job->net->heads.n;
	struct perceptron *perceptron = perceptron_new(job->net, weights);
	struct target *targets = g_new(struct target, BATCH * heads + 1);
	double rate = recipe->start ? TUNING_RATE : LEARNING_RATE;
	float redundancy = net_redundancy(job->net);
	/* Few rows have counters, so their net needs all of it. */
	float decay = (job->net->sources == SOURCE_PMU ? 1 : redundancy) * WEIGHT_DECAY;

	if (recipe->single_event)
		restrict_to_best_events(perceptron, job);
	for (size_t step = 0; step < recipe->steps; step++) {
		double done = (double)(step + 1) / (double)recipe->steps;

		for (size_t i = 0; i < BATCH; i++)
			example_draw(source, perceptron_inputs(perceptron, i), targets + i * heads);
		perceptron_run(perceptron, random, redundancy * HIDDEN_NOISE);
		for (size_t i = 0; i < BATCH; i++)
			loss_gradient(perceptron_outputs(perceptron, i), targets + i * heads,
				      heads);
		perceptron_descend(perceptron, (float)(rate * fmin(done / WARM_UP, 1 - done)),
				   decay);
	}
	perceptron_export(perceptron, weights);
	perceptron_free(perceptron);
	g_free(targets);
}

static void fit_member(void *member_pointer, void *job_pointer)
{
	const struct job *job = job_pointer;
	const struct net *net = job->net, *start = job->recipe->start;
	float **member = member_pointer;
	unsigned fold = (unsigned)(member - net->members.at);
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);

	gsl_rng_set(random, hash_mix(job->recipe->seed, fold));
	for (size_t h = 0; h < net->heads.n; h++)
		*member_bias(net, *member, head_output(h, OUTPUT_SHARE)) =
			*member_bias(net, *member, head_output(h, OUTPUT_PRESENCE)) = RARE;
	if (start)
		start_from(net, *member, start, start->members.at[fold]);
	else
		start_at_random(net, *member, random);

	struct example_source *source = example_source_new(job->examples, fold, random);

	if (source) {
		descend(job, source, random, *member);
		example_source_free(source);
	}
	gsl_rng_free(random);
}

void members_fit(struct net *net, const struct dataset *dataset, const struct recipe *recipe)
{
	struct examples *examples = examples_new(dataset, net);
	struct job job = { net, dataset, recipe, examples };
	/* With a thread each, no core idles while the last member finishes. */
	GThreadPool *pool = g_thread_pool_new(fit_member, &job, FOLDS, TRUE, NULL);

	for (unsigned fold = 0; fold < FOLDS; fold++)
		net_add_member(net);
	ARRAY_EACH(member, net->members)
		g_thread_pool_push(pool, member, NULL);
	g_thread_pool_free(pool, FALSE, TRUE);
	examples_free(examples);
}
