#include "trainer/train.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "models/numbers.h"
#include "trainer/examples.h"
#include "trainer/heads.h"
#include "trainer/joint.h"
#include "trainer/members.h"
#include "trainer/validate.h"

enum {
	LEAST_ROWS = 20,
	LANDMARKS = 96,
	HORIZON_EXAMPLES = 2000,
	LEAST_STEPS = 2000,
	COUNTER_STEPS_PER_HEAD = 100, /* counters mix causes, which take long to tell apart */
	MANY_ROWS = 2000,	      /* which a large net needs */
};

/* The richest first. All but the first two serve `--sources`, or a sweep that lacks a source. */
static const unsigned source_sets[] = {
	SOURCE_ALL,
	SOURCE_PORTABLE,
	SOURCE_PMU | SOURCE_PROBE,
	SOURCE_PMU | SOURCE_OS,
	SOURCE_PROBE,
	SOURCE_PMU,
	SOURCE_OS,
};

struct training {
	const struct train_options *options;
	struct sweep sweep;   /* the CPU's recorded rows, then the shipped ones */
	struct sweep by_time; /* borrows those rows; its events have no denominators */
	size_t own_rows;
	struct net nets[SOURCE_ALL + 1]; /* by their sources; zeroed if there is none */
	struct model *model;
};

/* The start's net for the same sources, if they mean the same on every CPU; or NULL. */
static const struct net *start_for(const struct train_options *options, unsigned sources)
{
	if (options->start && options->kind == MODEL_NET && !(sources & ~SOURCE_PORTABLE))
		ARRAY_EACH(net, options->start->nets)
			if (net->sources == sources && net->members.n == FOLDS && net->n_hidden)
				return net;
	return NULL;
}

static bool knows_all_heads(const struct net *start, const struct net *net)
{
	ARRAY_EACH(head, net->heads)
		if (!net_head(start, head->pathology))
			return false;
	return true;
}

/* One neuron short of a multiple of 16 wastes nothing in training. A net for one source alone has
 * few inputs or is seldom used, and stays small. */
static struct recipe shape_net(struct net *net, const struct dataset *dataset,
			       const struct train_options *options)
{
	struct recipe recipe = { start_for(options, net->sources),
				 .single_event = options->kind == MODEL_SINGLE_EVENT,
				 .seed = options->seed };
	bool large = !is_source(net->sources) && dataset->rows.n >= MANY_ROWS;

	if (recipe.start) {
		net->n_hidden = recipe.start->n_hidden;
		memcpy(net->hidden, recipe.start->hidden, sizeof(net->hidden));
	} else if (options->kind == MODEL_NET) {
		net->hidden[net->n_hidden++] = large ? 159 : 127;
		if (large)
			net->hidden[net->n_hidden++] = 95;
	}
	recipe.steps = MAX(dataset->rows.n / (large ? 1 : 3), LEAST_STEPS);
	if (net->sources == SOURCE_PMU)
		recipe.steps = MAX(recipe.steps, COUNTER_STEPS_PER_HEAD * net->heads.n);
	if (recipe.start)
		recipe.steps /= options->quick && knows_all_heads(recipe.start, net) ? 16 : 2;
	return recipe;
}

/* Each landmark is the row farthest from those before it, so that together they cover all rows. */
static void place_landmarks(struct net *net, const struct dataset *dataset)
{
	size_t rows = dataset->rows.n, n = net->inputs.n, farthest = 0;
	double *distances = g_new(double, rows + 1);

	for (size_t k = 0; k < LANDMARKS; k++) {
		for (size_t i = 0; i < n; i++)
			*ARRAY_ADD(net->landmarks) = dataset_row(dataset, farthest)[i];

		struct net newest = { .inputs.n = n,
				      .landmarks = { net->landmarks.at + k * n, n, n } };

		for (size_t r = 0; r < rows; r++)
			distances[r] = fmin(k ? distances[r] : INFINITY,
					    net_distance(&newest, dataset_row(dataset, r)));
		farthest = gsl_stats_max_index(distances, 1, rows);
	}
	/* Every training row is this near to a landmark; new code gets some more room. */
	net->horizon = 1.25 * distances[farthest] + 1;
	g_free(distances);
}

/* The counters' net has learned more than its few rows show: faults apart, and faults together. */
static void widen_horizon(struct net *net, const struct dataset *dataset)
{
	struct examples *examples = examples_new(dataset, net);
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
	struct example_source *source = example_source_new(examples, FOLDS, random);
	float *inputs = counts_new(CONTEXT_INPUTS + net->inputs.n);
	struct target *targets = g_new(struct target, net->heads.n + 1);

	for (unsigned i = 0; i < HORIZON_EXAMPLES; i++) {
		example_draw(source, inputs, targets);
		net->horizon = fmax(net->horizon, net_distance(net, inputs + CONTEXT_INPUTS));
	}
	g_free(targets);
	g_free(inputs);
	example_source_free(source);
	gsl_rng_free(random);
	examples_free(examples);
}

static void fit_net(struct net *net, const struct training *training, const struct dataset *dataset)
{
	const struct train_options *options = training->options;

	*net = (struct net){ .sources = dataset->sources, .access_levels = dataset->access_levels };
	ARRAY_EACH(input, dataset->inputs)
		*ARRAY_ADD(net->inputs) = *input;
	heads_add(net, dataset, training->own_rows, options);

	const struct recipe recipe = shape_net(net, dataset, options);

	members_fit(net, dataset, &recipe);
	net_validate(net, dataset);
	place_landmarks(net, dataset);
	if (net->sources == SOURCE_PMU)
		widen_horizon(net, dataset);
	ARRAY_EACH(member, net->members)
		numbers_round(*member, net_weight_count(net));
	numbers_round(net->landmarks.at, net->landmarks.n);
}

/* Returns the dataset, which the caller frees; or NULL if it was too small for a net. */
static struct dataset *fit_sources(struct training *training, unsigned sources)
{
	const struct train_options *options = training->options;
	const struct net *start = start_for(options, sources);
	struct dataset *dataset = dataset_new(
		sources == SOURCE_PMU ? &training->by_time : &training->sweep, METHOD_RECORDED,
		sources, start, start ? &options->start->events : NULL);

	if (dataset->rows.n >= LEAST_ROWS && dataset->inputs.n)
		fit_net(&training->nets[sources], training, dataset);
	else
		g_clear_pointer(&dataset, dataset_free);
	return dataset;
}

/* A cost is a share of time, so it is in proportion to a count per second. A count per instruction
 * would have to be multiplied by another sampled ratio, and take on its error. */
static struct dataset *fit_counters(struct training *training)
{
	training->by_time = training->sweep;
	training->by_time.events = (struct event_table){ 0 };
	ARRAY_EACH(event, training->sweep.events) {
		struct event rate = *event;

		rate.denominator = NULL;
		rate.scale = 1;
		event_table_add(&training->by_time.events, &rate);
	}

	struct dataset *dataset = fit_sources(training, SOURCE_PMU);

	ARRAY_EACH(input, training->nets[SOURCE_PMU].inputs)
		input->per_second = true;
	return dataset;
}

static void fit_nets(struct training *training)
{
	struct net *nets = training->nets;
	struct dataset *counted = fit_counters(training);
	bool richest = true;

	for (size_t i = 0; i < G_N_ELEMENTS(source_sets); i++) {
		unsigned sources = source_sets[i];
		struct dataset *plain =
			sources & SOURCE_PMU ? NULL : fit_sources(training, sources);

		if (plain && counted) {
			const struct counter_trial trial =
				joint_fit(&nets[sources | SOURCE_PMU],
					  (struct fitted){ &nets[sources], plain },
					  (struct fitted){ &nets[SOURCE_PMU], counted });

			if (richest)
				training->model->counter_trial = trial;
			richest = false;
		}
		dataset_free(plain);
	}
	dataset_free(counted);
	event_table_clear(&training->by_time.events);
}

/* Moves them into the model, with the events that they read. */
static void keep_nets(const struct training *training)
{
	struct model *model = training->model;

	for (size_t i = 0; i < G_N_ELEMENTS(source_sets); i++)
		if (training->nets[source_sets[i]].sources)
			*ARRAY_ADD(model->nets) = training->nets[source_sets[i]];
	ARRAY_EACH(net, model->nets)
		ARRAY_EACH(input, net->inputs) {
			input->event =
				adopt_event(&model->events, &training->sweep.events, input->event);
			input->partner =
				input->partner_weight
					? adopt_event(&model->events, &training->sweep.events,
						      input->partner)
					: 0;
		}
	model_link(model);
}

static void add_events(struct event_table *sum, const struct event_table *events)
{
	ARRAY_EACH(event, *events)
		event_table_add(sum, event);
}

static void join_sweeps(struct training *training, const struct sweep *own)
{
	const struct train_options *options = training->options;
	const struct sweep *shipped = options->shipped;

	/* As planned, they have their groups and partners. */
	ARRAY_EACH(event, own->events) {
		size_t planned =
			options->counters ? event_table_find(options->counters, event->name) : NONE;

		event_table_add(&training->sweep.events,
				planned == NONE ? event : &options->counters->at[planned]);
	}
	if (shipped)
		add_events(&training->sweep.events, &shipped->events);
	if (options->start)
		add_events(&training->sweep.events, &options->start->events);
	sweep_add_recorded(&training->sweep, own);
	training->own_rows = training->sweep.rows.n;
	if (!shipped || !training->own_rows)
		return;
	sweep_add_recorded(&training->sweep, shipped);
	if (!strcmp(shipped->cpu.id, own->cpu.id))
		training->own_rows = training->sweep.rows.n;
}

static void add_teacher(struct model *model, const char *cpu)
{
	ARRAY_EACH(id, model->trained_on)
		if (!strcmp(*id, cpu))
			return;
	*ARRAY_ADD(model->trained_on) = g_strdup(cpu);
}

int model_train(struct model **out, const struct sweep *sweep, const struct train_options *options)
{
	struct training training = { options, .model = g_new0(struct model, 1) };
	struct model *model = training.model;

	gsl_set_error_handler_off();
	join_sweeps(&training, sweep);
	fit_nets(&training);
	keep_nets(&training);
	sweep_clear(&training.sweep);
	if (!model->nets.n) {
		model_free(model);
		return error_set(
			-ENODATA,
			"too few kernels have been recorded on this CPU to fit a model; run `advise train`");
	}
	model->cpu = sweep->cpu;
	if (options->start)
		ARRAY_EACH(id, options->start->trained_on)
			add_teacher(model, *id);
	add_teacher(model, sweep->cpu.id);
	*out = model;
	return 0;
}
