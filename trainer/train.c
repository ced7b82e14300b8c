#include "trainer/train.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "models/numbers.h"
#include "trainer/heads.h"
#include "trainer/members.h"
#include "trainer/selection.h"
#include "trainer/validate.h"

enum {
	LEAST_ROWS = 20,
	LANDMARKS = 96,
	LEAST_STEPS = 2000,
	MANY_ROWS = 2000, /* which a large net needs */
};

/* The richest first. Nets for one source alone serve `--sources`. */
static const unsigned source_sets[] = { SOURCE_ALL,   SOURCE_PORTABLE, SOURCE_PMU | SOURCE_OS,
					SOURCE_PROBE, SOURCE_PMU,      SOURCE_OS };

struct training {
	const struct train_options *options;
	struct sweep sweep; /* the CPU's recorded rows, then the shipped ones */
	size_t own_rows;
	struct model *model;
};

/* The start's net for the same sources, leaving hardware events aside; or NULL. */
static const struct net *start_for(const struct train_options *options, unsigned sources)
{
	if (options->start && options->kind == MODEL_NET)
		ARRAY_EACH(net, options->start->nets)
			if (net->sources == (sources & SOURCE_PORTABLE) &&
			    net->members.n == FOLDS && net->n_hidden)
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

/* One neuron short of a multiple of 16 wastes nothing in training. A net for one source alone is
 * seldom used, and stays small. */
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
	if (recipe.start)
		recipe.steps /= options->quick && knows_all_heads(recipe.start, net) ? 16 : 2;
	return recipe;
}

static size_t adopt_event(struct event_table *table, const struct event_table *from,
			  const struct event_table *planned, size_t index)
{
	const struct event *event = &from->at[index];
	size_t in_plan = planned ? event_table_find(planned, event->name) : NONE;
	size_t denominator = event_table_find(from, event->denominator);
	size_t before = table->n,
	       adopted = event_table_add(table, in_plan == NONE ? event : &planned->at[in_plan]);

	if (denominator != NONE && table->n > before)
		adopt_event(table, from, planned, denominator);
	return adopted;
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

static void fit_net(const struct training *training, const struct dataset *dataset)
{
	const struct train_options *options = training->options;
	struct net *net = ARRAY_ADD(training->model->nets);

	*net = (struct net){ .sources = dataset->sources, .access_levels = dataset->access_levels };
	ARRAY_EACH(input, dataset->inputs)
		*ARRAY_ADD(net->inputs) = *input;
	heads_add(net, dataset, training->own_rows, options);

	const struct recipe recipe = shape_net(net, dataset, options);

	members_fit(net, dataset, &recipe);
	net_validate(net, dataset);
	place_landmarks(net, dataset);
	ARRAY_EACH(member, net->members)
		numbers_round(*member, net_weight_count(net));
	numbers_round(net->landmarks.at, net->landmarks.n);
	ARRAY_EACH(input, net->inputs)
		input->event = adopt_event(&training->model->events, &training->sweep.events,
					   options->counters, input->event);
}

static void add_net(const struct training *training, unsigned sources)
{
	const struct train_options *options = training->options;
	const struct net *start = start_for(options, sources);
	struct dataset *dataset = dataset_new(&training->sweep, METHOD_RECORDED, sources, start,
					      start ? &options->start->events : NULL);

	if (dataset->complete >= LEAST_ROWS && dataset->inputs.n)
		fit_net(training, dataset);
	dataset_free(dataset);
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

	add_events(&training->sweep.events, &own->events);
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
	for (size_t i = 0; i < G_N_ELEMENTS(source_sets); i++)
		add_net(&training, source_sets[i]);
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

void select_counters(struct event_table *counters, const struct sweep *sweep,
		     const struct train_options *options, size_t budget)
{
	enum {
		DEPTH = 4
	};
	struct dataset *dataset = dataset_new(sweep, METHOD_COUNTED, SOURCE_PMU, NULL, NULL);
	struct logistic *choices = g_new0(struct logistic, options->n_subjects + 1);

	gsl_set_error_handler_off();
	for (size_t s = 0; s < options->n_subjects; s++)
		choices[s] = select_inputs(dataset, options->subjects[s].pathology, DEPTH);
	/* Every pathology's best event comes before anyone's second, and a strong one before a
	 * weak. */
	for (size_t rank = 0; rank < DEPTH; rank++)
		for (size_t round = 0; round < options->n_subjects; round++) {
			struct logistic *strongest = NULL;

			for (struct logistic *at = choices; at < choices + options->n_subjects;
			     at++)
				if (rank < at->n && at->inputs[rank] != NONE &&
				    (!strongest || at->slopes[rank] > strongest->slopes[rank]))
					strongest = at;
			if (!strongest)
				break;

			size_t event = dataset->inputs.at[strongest->inputs[rank]].event;
			const char *denominator = sweep->events.at[event].denominator;
			size_t needed = 1 + (denominator &&
					     event_table_find(counters, denominator) == NONE);

			if (counters->n + needed <= budget)
				adopt_event(counters, &sweep->events, NULL, event);
			strongest->inputs[rank] = NONE;
		}
	g_free(choices);
	dataset_free(dataset);
}
