#include "trainer/train.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "trainer/head_fit.h"
#include "trainer/validate.h"

enum {
	LEAST_ROWS = 20,
	LANDMARKS = 96,
};

/* The richest first. Nets for one source alone serve `--sources`. */
static const unsigned source_sets[] = { SOURCE_ALL,   SOURCE_PORTABLE, SOURCE_PMU | SOURCE_OS,
					SOURCE_PROBE, SOURCE_PMU,      SOURCE_OS };

struct job {
	const struct dataset *dataset;
	const struct event_table *events;
	struct recipe recipe;
	const struct net *net;
	float **held_out; /* per head */
};

static struct recipe recipe_for(const struct train_options *options, unsigned sources)
{
	bool alone = is_source(sources) && (sources & SOURCE_PORTABLE);

	return (struct recipe){
		.inputs = options->kind == MODEL_SINGLE_EVENT ? 1
			  : alone			      ? 10
							      : 24,
		.hidden = options->kind != MODEL_NET ? 0
			  : alone		     ? 4
						     : 8,
		.steps = alone ? 30000 : 120000,
		.seed = options->seed,
	};
}

static void run_job(void *head_pointer, void *job_pointer)
{
	const struct job *job = job_pointer;
	struct head *head = head_pointer;

	if (head->members.n)
		head_tune(head, job->dataset, &job->recipe);
	else
		job->held_out[head - job->net->heads.at] =
			head_fit(head, job->dataset, job->events, &job->recipe);
}

/* Tunes the heads that have members, and fits one for each subject that has none. */
static void train_heads(struct net *net, const struct dataset *dataset, const struct sweep *sweep,
			const struct train_options *options)
{
	struct job job = { dataset, &sweep->events, recipe_for(options, net->sources), net,
			   g_new0(float *, net->heads.n + options->n_subjects + 1) };
	GThreadPool *pool =
		g_thread_pool_new(run_job, &job, (int)g_get_num_processors(), TRUE, NULL);

	for (const struct subject *at = options->subjects;
	     at < options->subjects + options->n_subjects; at++)
		if (!net_head(net, at->pathology))
			*ARRAY_ADD(net->heads) =
				(struct head){ .pathology = g_strdup(at->pathology),
					       .headline = g_strdup(at->headline),
					       .help = g_strdup(at->help),
					       .blocks = at->blocks };
	ARRAY_EACH(head, net->heads) {
		/* What a full sweep could not tell apart, a small one would only seem to. */
		if (head->unchecked && head->slope)
			continue;
		if (!head->members.n) {
			g_clear_pointer(&head->unchecked, g_free);
			g_clear_pointer(&head->best_event, g_free);
		}
		g_thread_pool_push(pool, head, NULL);
	}
	g_thread_pool_free(pool, FALSE, TRUE);
	net_validate(net, dataset, job.held_out);
	for (size_t i = 0; i < net->heads.n; i++)
		g_free(job.held_out[i]);
	g_free(job.held_out);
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

/* Gives the net the inputs that its members use, and returns each one's column in the dataset. */
static size_t *keep_used_inputs(struct net *net, const struct dataset *dataset)
{
	size_t *columns = g_new0(size_t, dataset->inputs.n + 1);

	ARRAY_EACH(head, net->heads)
		ARRAY_EACH(member, head->members)
			ARRAY_EACH(input, member->inputs) {
				size_t kept = 0;

				while (kept < net->inputs.n && columns[kept] != *input)
					kept++;
				if (kept == net->inputs.n)
					*ARRAY_ADD(net->inputs) = dataset->inputs.at[*input];
				columns[kept] = *input;
				*input = kept;
			}
	if (!net->inputs.n)
		*ARRAY_ADD(net->inputs) = dataset->inputs.at[0];
	return columns;
}

/* Each landmark is the row farthest from those before it, so that together they cover all rows. */
static void place_landmarks(struct net *net, const struct dataset *dataset, const size_t *columns)
{
	size_t rows = dataset->rows.n, n = net->inputs.n, farthest = 0;
	float *points = g_new0(float, 1 + rows * n);
	double *distances = g_new(double, rows + 1);

	for (size_t i = 0; i < rows * n; i++)
		points[i] = dataset_row(dataset, i / n)[columns[i % n]];
	for (size_t k = 0; k < LANDMARKS; k++) {
		struct net newest = { .inputs.n = n, .landmarks = { points + farthest * n, n, n } };

		for (size_t i = 0; i < n; i++)
			*ARRAY_ADD(net->landmarks) = newest.landmarks.at[i];
		for (size_t r = 0; r < rows; r++)
			distances[r] = fmin(k ? distances[r] : INFINITY,
					    net_distance(&newest, points + r * n));
		farthest = gsl_stats_max_index(distances, 1, rows);
	}
	/* Every training row is this near to a landmark; new code gets some more room. */
	net->horizon = 1.25 * distances[farthest] + 1;
	g_free(distances);
	g_free(points);
}

static void add_net(struct model *model, const struct sweep *sweep, unsigned sources,
		    const struct train_options *options)
{
	struct dataset *dataset = dataset_new(sweep, METHOD_RECORDED, sources, NULL, NULL);

	if (dataset->rows.n >= LEAST_ROWS && dataset->inputs.n) {
		struct net net = { .sources = sources, .access_levels = dataset->access_levels };

		train_heads(&net, dataset, sweep, options);

		size_t *columns = keep_used_inputs(&net, dataset);

		place_landmarks(&net, dataset, columns);
		ARRAY_EACH(input, net.inputs)
			input->event = adopt_event(&model->events, &sweep->events,
						   options->counters, input->event);
		*ARRAY_ADD(model->nets) = net;
		g_free(columns);
	}
	dataset_free(dataset);
}

static size_t richness_order(unsigned sources)
{
	size_t order = 0;

	while (order < G_N_ELEMENTS(source_sets) && source_sets[order] != sources)
		order++;
	return order;
}

static int compare_nets(const void *a, const void *b)
{
	return (int)richness_order(((const struct net *)a)->sources) -
	       (int)richness_order(((const struct net *)b)->sources);
}

static bool has_net(const struct model *model, unsigned sources)
{
	ARRAY_EACH(net, model->nets)
		if (net->sources == sources)
			return true;
	return false;
}

int model_adapt(struct model *model, const struct sweep *sweep, const struct train_options *options)
{
	gsl_set_error_handler_off();
	ARRAY_EACH(net, model->nets) {
		struct dataset *dataset =
			dataset_new(sweep, METHOD_RECORDED, net->sources, net, &model->events);

		if (dataset->rows.n >= LEAST_ROWS)
			train_heads(net, dataset, sweep, options);
		dataset_free(dataset);
	}
	for (size_t i = 0; i < G_N_ELEMENTS(source_sets); i++)
		if (!has_net(model, source_sets[i]))
			add_net(model, sweep, source_sets[i], options);
	if (!model->nets.n)
		return error_set(
			-ENODATA,
			"too few kernels have been recorded on this CPU to fit a model; run `advise train`");
	qsort(model->nets.at, model->nets.n, sizeof(*model->nets.at), compare_nets);
	model->cpu = sweep->cpu;
	ARRAY_EACH(id, model->trained_on)
		if (!strcmp(*id, sweep->cpu.id))
			return 0;
	*ARRAY_ADD(model->trained_on) = g_strdup(sweep->cpu.id);
	return 0;
}

int model_train(struct model **out, const struct sweep *sweep, const struct train_options *options)
{
	struct model *model = g_new0(struct model, 1);
	int err = model_adapt(model, sweep, options);

	if (err)
		model_free(model);
	else
		*out = model;
	return err;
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
	for (size_t s = 0; s < options->n_subjects; s++) {
		uint8_t *labels = dataset_labels(dataset, options->subjects[s].pathology);

		choices[s] = select_inputs(dataset, labels, FOLDS, DEPTH);
		g_free(labels);
	}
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
