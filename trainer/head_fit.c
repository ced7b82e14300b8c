#include "trainer/head_fit.h"

#include <floatfann.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/map.h"

#define PRESENT_SHARE 0.12 /* of the weight in selection, and of the steps in training */
#define BROAD_RIDGE 60.0
#define FINE_RIDGE 3.0
#define LEAST_SCORE 1.0 /* one event may say it all, and further ones would only fit the noise */
#define LEAST_PMU_SCORE 2.0

#define LEARNING_RATE 0.04
#define TUNING_RATE 0.01
#define WEIGHT_DECAY 0.0006
#define INPUT_NOISE 0.45
#define SWAPPED_SHARE 0.2
#define MISTAKE_SHARE 0.05
#define LEARNED 0.003 /* an error not worth a step */

#define LEAST_REPRODUCED 0.3 /* of its kernels; fewer slow ones may be timing noise */
#define COSTS_NOTHING "it costs next to nothing on the model's CPU"

enum {
	DECAY_INTERVAL = 64,
	NOISE_TABLE = 1024,
	MISTAKES = 256,
};

struct lesson {
	const struct dataset *dataset;
	const uint8_t *labels;
	unsigned fold; /* left out */
	ARRAY(size_t) present, absent;
};

static bool is_taught(const struct dataset *dataset, const uint8_t *labels, unsigned fold,
		      size_t row)
{
	return labels[row] != LABEL_UNKNOWN && dataset->folds[row] != fold;
}

static struct lesson lesson_of(const struct dataset *dataset, const uint8_t *labels, unsigned fold)
{
	struct lesson lesson = { .dataset = dataset, .labels = labels, .fold = fold };

	for (size_t r = 0; r < dataset->rows.n; r++)
		if (is_taught(dataset, labels, fold, r) && labels[r] == LABEL_PRESENT)
			*ARRAY_ADD(lesson.present) = r;
		else if (is_taught(dataset, labels, fold, r))
			*ARRAY_ADD(lesson.absent) = r;
	return lesson;
}

static void lesson_clear(struct lesson *lesson)
{
	ARRAY_FREE(lesson->present);
	ARRAY_FREE(lesson->absent);
}

struct logistic select_inputs(const struct dataset *dataset, const uint8_t *labels, unsigned fold,
			      size_t n)
{
	struct lesson lesson = lesson_of(dataset, labels, fold);
	size_t rows = dataset->rows.n;
	float *targets = g_new0(float, 2 * rows + 1), *weights = targets + rows;
	struct logistic model = { 0 };

	ARRAY_EACH(row, lesson.absent)
		weights[*row] = (float)measurement_weight(dataset->rows.at[*row]);
	ARRAY_EACH(row, lesson.present) {
		targets[*row] = 1;
		weights[*row] =
			(float)(PRESENT_SHARE * (double)lesson.absent.n / (double)lesson.present.n);
	}

	struct logistic_problem problem = { dataset->matrix,
					    rows,
					    dataset->inputs.n,
					    targets,
					    weights,
					    BROAD_RIDGE,
					    dataset->sources & SOURCE_PMU ? LEAST_PMU_SCORE
									  : LEAST_SCORE };

	/* First the events that follow the fault broadly, then those that tell it from look-alikes.
	 */
	if (lesson.present.n && lesson.absent.n) {
		logistic_select(&model, &problem, (n + 1) / 2);
		problem.ridge = FINE_RIDGE;
		logistic_select(&model, &problem, n);
	}
	lesson_clear(&lesson);
	g_free(targets);
	return model;
}

/* The first hidden neuron is the linear model; the others start at random, with no say yet. */
static void member_start(struct member *member, const struct logistic *linear,
			 const struct lesson *lesson, size_t hidden, gsl_rng *random)
{
	const float shrink = hidden ? 0.2F : 1e-4F; /* near zero, a neuron is linear */
	size_t n, width = linear->n + 1;

	for (size_t i = 0; i < linear->n; i++)
		*ARRAY_ADD(member->inputs) = linear->inputs[i];
	member_build(member, MAX(hidden, 1));

	float *weights = member_weights(member, &n);
	float *presence = weights + member->hidden * width,
	      *speedup = presence + member->hidden + 1;

	for (size_t i = 0; i < width; i++)
		weights[i] = shrink * (float)(i < linear->n ? linear->slopes[i] : linear->bias);
	for (float *weight = weights + width; weight < presence; weight++)
		*weight = (float)gsl_ran_gaussian(random, 0.7 / sqrt((double)width));
	presence[0] = 1 / shrink;
	ARRAY_EACH(row, lesson->present)
		speedup[member->hidden] += measurement_log_speedup(lesson->dataset->rows.at[*row]) /
					   (float)lesson->present.n;
}

static void decay_weights(const struct member *member, float factor)
{
	size_t n, width = member->inputs.n + 1;
	float *weights = member_weights(member, &n);

	for (size_t i = 0; i < member->hidden * width; i++)
		weights[i] *= i % width == width - 1 ? 1 : factor;
}

/* Draws the rows that a member is trained on. */
struct row_picker {
	const struct lesson *lesson;
	gsl_rng *random;
	float noise[NOISE_TABLE + MEMBER_MOST_INPUTS];
	bool swapped[NOISE_TABLE + MEMBER_MOST_INPUTS];
	size_t mistakes[MISTAKES], n_mistakes; /* rows without the fault that it lately fell for */
};

static size_t draw(const struct row_picker *picker, size_t n)
{
	return (size_t)((uint64_t)gsl_rng_get(picker->random) * n >> 32);
}

/* The few look-alikes that matter would be lost among thousands of easy rows, so they return. */
static size_t draw_row(const struct row_picker *picker)
{
	const struct lesson *lesson = picker->lesson;
	double lot = gsl_rng_uniform(picker->random);

	if (lot < PRESENT_SHARE)
		return lesson->present.at[draw(picker, lesson->present.n)];
	if (lot < PRESENT_SHARE + MISTAKE_SHARE && picker->n_mistakes >= MISTAKES / 8)
		return picker->mistakes[draw(picker, MIN(picker->n_mistakes, MISTAKES))];
	return lesson->absent.at[draw(picker, lesson->absent.n)];
}

/* Noise, and inputs swapped in from another row, keep the member from leaning on one event or on
 * one family's quirks; only its best input always stays. NONE stands for a row in which nothing was
 * counted. */
static void blur_row(const struct row_picker *picker, const struct member *member, size_t row,
		     float *inputs)
{
	const struct dataset *dataset = picker->lesson->dataset;
	const float *stranger = dataset_row(dataset, draw(picker, dataset->rows.n));
	const float *noise = picker->noise + draw(picker, NOISE_TABLE);
	const bool *swapped = picker->swapped + draw(picker, NOISE_TABLE);

	for (size_t i = 0; i < member->inputs.n; i++) {
		size_t column = member->inputs.at[i];

		inputs[i] = noise[i] + (swapped[i] && i ? stranger[column]
					: row == NONE	? 0
							: dataset_row(dataset, row)[column]);
	}
}

/* FANN descends the squared error. A target placed `label - probability` from the output turns
 * that into cross-entropy, and a target equal to the output leaves it untaught. */
static void teach_row(struct row_picker *picker, const struct member *member, size_t row)
{
	const struct lesson *lesson = picker->lesson;
	const struct measurement *measurement = row == NONE ? NULL : lesson->dataset->rows.at[row];
	bool present = measurement && lesson->labels[row] == LABEL_PRESENT;
	float inputs[MEMBER_MOST_INPUTS], targets[OUTPUTS];

	blur_row(picker, member, row, inputs);
	memcpy(targets, fann_run(member->fann, inputs), sizeof(targets));

	double error = present - confidence_of(targets[OUTPUT_PRESENCE]);

	if (present)
		targets[OUTPUT_SPEEDUP] +=
			(measurement_log_speedup(measurement) - targets[OUTPUT_SPEEDUP]) / 2;
	else if (-error < LEARNED)
		return;
	else if (measurement &&
		 gsl_rng_uniform(picker->random) < -error * measurement_weight(measurement))
		picker->mistakes[picker->n_mistakes++ % MISTAKES] = row;
	targets[OUTPUT_PRESENCE] += (float)error;
	fann_train(member->fann, inputs, targets);
}

static void member_train(const struct member *member, const struct lesson *lesson, size_t steps,
			 double rate, gsl_rng *random)
{
	struct row_picker picker = { .lesson = lesson, .random = random };

	for (size_t i = 0; i < G_N_ELEMENTS(picker.noise); i++) {
		picker.noise[i] = (float)gsl_ran_gaussian_ziggurat(random, INPUT_NOISE);
		picker.swapped[i] = gsl_ran_bernoulli(random, SWAPPED_SHARE);
	}
	for (size_t step = 0; step < steps && lesson->present.n && lesson->absent.n; step++) {
		if (step % DECAY_INTERVAL == 0) {
			double now = rate * (1 - (double)step / (double)steps);

			fann_set_learning_rate(member->fann, (float)now);
			decay_weights(member, (float)(1 - now * WEIGHT_DECAY * DECAY_INTERVAL));
			teach_row(&picker, member, NONE);
		}
		teach_row(&picker, member, draw_row(&picker));
	}
}

/* Sets the head's slowdown. Returns the number of folds in which the fault costs enough. */
static unsigned measure_reproduction(struct head *head, const struct dataset *dataset,
				     const uint8_t *labels)
{
	ARRAY(double) slowdowns = { 0 };
	unsigned folds = 0;
	size_t present = 0;

	for (size_t r = 0; r < dataset->rows.n; r++) {
		const struct measurement *row = dataset->rows.at[r];

		if (row->role == ROLE_FAULT && !strcmp(row->pathology, head->pathology))
			*ARRAY_ADD(slowdowns) = row->slowdown;
		present += labels[r] == LABEL_PRESENT;
		folds |= (unsigned)(labels[r] == LABEL_PRESENT) << dataset->folds[r];
	}
	head->slowdown = slowdowns.n ? gsl_stats_median(slowdowns.at, 1, slowdowns.n) : 0;
	if ((double)present < LEAST_REPRODUCED * (double)slowdowns.n)
		folds = 0;
	ARRAY_FREE(slowdowns);
	return (unsigned)__builtin_popcount(folds);
}

static gsl_rng *random_for(const struct head *head, const struct recipe *recipe)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);

	gsl_rng_set(random, hash_text(recipe->seed, head->pathology));
	return random;
}

static float *fit_members(struct head *head, const struct dataset *dataset, const uint8_t *labels,
			  const struct recipe *recipe)
{
	float *outputs = g_new0(float, dataset->rows.n *OUTPUTS + 1);
	gsl_rng *random = random_for(head, recipe);

	for (unsigned fold = 0; fold < FOLDS; fold++) {
		struct logistic linear = select_inputs(dataset, labels, fold, recipe->inputs);
		struct lesson lesson = lesson_of(dataset, labels, fold);

		linear.n = MAX(linear.n, 1); /* with nothing to select, it is blind */

		struct member *member = ARRAY_ADD(head->members);

		member_start(member, &linear, &lesson, recipe->hidden, random);
		member_train(member, &lesson, recipe->hidden ? recipe->steps : 0, LEARNING_RATE,
			     random);
		for (size_t r = 0; r < dataset->rows.n; r++)
			if (dataset->folds[r] == fold)
				member_run(member, dataset_row(dataset, r), outputs + r * OUTPUTS);
		lesson_clear(&lesson);
	}
	gsl_rng_free(random);
	return outputs;
}

float *head_fit(struct head *head, const struct dataset *dataset, const struct event_table *events,
		const struct recipe *recipe)
{
	uint8_t *labels = dataset_labels(dataset, head->pathology);
	unsigned folds = measure_reproduction(head, dataset, labels);
	struct logistic single = select_inputs(dataset, labels, FOLDS, 1);
	float *outputs = NULL;

	if (single.n)
		head->best_event =
			g_strdup(events->at[dataset->inputs.at[single.inputs[0]].event].name);
	if (!head->slowdown)
		head_give_up(head, "none of its kernels was measured on the model's CPU");
	else if (folds < 2)
		head_give_up(head,
			     folds ? "only one of its kernel families is slower on the model's CPU"
				   : COSTS_NOTHING);
	else
		outputs = fit_members(head, dataset, labels, recipe);
	g_free(labels);
	return outputs;
}

void head_tune(struct head *head, const struct dataset *dataset, const struct recipe *recipe)
{
	uint8_t *labels = dataset_labels(dataset, head->pathology);
	struct lesson lesson = lesson_of(dataset, labels, FOLDS);
	gsl_rng *random = random_for(head, recipe);
	double slowdown_elsewhere = head->slowdown;

	if (!measure_reproduction(head, dataset, labels) && head->slowdown)
		head_give_up(head, COSTS_NOTHING);
	if (!head->slowdown)
		head->slowdown = slowdown_elsewhere;
	ARRAY_EACH(member, head->members)
		member_train(member, &lesson, recipe->steps / 16, TUNING_RATE, random);
	gsl_rng_free(random);
	lesson_clear(&lesson);
	g_free(labels);
}
