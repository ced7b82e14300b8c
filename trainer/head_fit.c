#include "trainer/head_fit.h"

#include <floatfann.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/map.h"

#include <stdlib.h>
static double T(const char *n, double d)
{
	const char *v = getenv(n);
	return v ? atof(v) : d;
}
#define PRESENT_SHARE 0.12 /* of the weight in selection, and of the steps in training */
#define RIDGE T("RIDGE", 60)
#define LEARNING_RATE T("LR", 0.04)
#define TUNING_RATE 0.01
#define WEIGHT_DECAY T("WD", 0.0006)
#define INPUT_NOISE T("NOISE", 0.3)
#define INPUT_DROPOUT T("DROP", 0.15)
/* One hardware event often says it all, and further inputs would then only fit the noise. */
#define LEAST_PMU_SCORE 2.0
#define LARGEST_SPEEDUP 100.0
#define LEAST_PRECISION T("LP", 0.3)
#define LEAST_REPRODUCED 0.3 /* of its kernels; fewer slow ones may be timing noise */
	#define LEAST_RECALL 0.15

	enum {
	DECAY_INTERVAL = 64,
	NOISE_TABLE = 1024,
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
		weights[*row] = 1;
	ARRAY_EACH(row, lesson.present) {
		targets[*row] = 1;
		weights[*row] =
			(float)(PRESENT_SHARE * (double)lesson.absent.n / (double)lesson.present.n);
	}

	const struct logistic_problem problem = { dataset->matrix,
						  rows,
						  dataset->inputs.n,
						  targets,
						  weights,
						  RIDGE,
						  dataset->sources & SOURCE_PMU ? LEAST_PMU_SCORE
										: 0 };

	if (lesson.present.n && lesson.absent.n)
		logistic_select(&model, &problem, n);
	lesson_clear(&lesson);
	g_free(targets);
	return model;
}

static float log_speedup(const struct measurement *row)
{
	return (float)-log(fmax(1 - row->cost, 1 / LARGEST_SPEEDUP));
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
		speedup[member->hidden] +=
			log_speedup(lesson->dataset->rows.at[*row]) / (float)lesson->present.n;
}

static void decay_weights(const struct member *member, float factor)
{
	size_t n, width = member->inputs.n + 1;
	float *weights = member_weights(member, &n);

	for (size_t i = 0; i < member->hidden * width; i++)
		weights[i] *= i % width == width - 1 ? 1 : factor;
}

/* Noise and dropped inputs keep the member from leaning on one event or one family's quirks.
 * FANN descends the squared error; a target placed `label - probability` from the output turns
 * that into cross-entropy, and a target equal to the output leaves it untaught. */
static void member_train(const struct member *member, const struct lesson *lesson, size_t steps,
			 double rate, gsl_rng *random)
{
	float noise[NOISE_TABLE + MEMBER_MOST_INPUTS], kept[NOISE_TABLE + MEMBER_MOST_INPUTS];
	const double decay = WEIGHT_DECAY;

	for (size_t i = 0; i < G_N_ELEMENTS(noise); i++) {
		noise[i] = (float)gsl_ran_gaussian_ziggurat(random, INPUT_NOISE);
		kept[i] = (float)!gsl_ran_bernoulli(random, INPUT_DROPOUT);
	}
	for (size_t step = 0; step < steps && lesson->present.n && lesson->absent.n; step++) {
		bool present = gsl_ran_bernoulli(random, PRESENT_SHARE);
		size_t row =
			present ? lesson->present.at[gsl_rng_uniform_int(random, lesson->present.n)]
				: lesson->absent.at[gsl_rng_uniform_int(random, lesson->absent.n)];
		const float *values = dataset_row(lesson->dataset, row);
		const float *stranger = dataset_row(
			lesson->dataset, gsl_rng_uniform_int(random, lesson->dataset->rows.n));
		const float *shift = noise + gsl_rng_get(random) % NOISE_TABLE;
		const float *keep = kept + gsl_rng_get(random) % NOISE_TABLE;
		float inputs[MEMBER_MOST_INPUTS], targets[OUTPUTS];

		if (step % DECAY_INTERVAL == 0) {
			double now = rate * (1 - (double)step / (double)steps);

			fann_set_learning_rate(member->fann, (float)now);
			decay_weights(member, (float)(1 - now * decay * DECAY_INTERVAL));
		}
		for (size_t i = 0; i < member->inputs.n; i++)
			inputs[i] = (keep[i] ? values : stranger)[member->inputs.at[i]] + shift[i];
		memcpy(targets, fann_run(member->fann, inputs), sizeof(targets));

		float error = (float)(present - confidence_of(targets[OUTPUT_PRESENCE]));

		if (!present && error > -0.003F)
			continue;
		targets[OUTPUT_PRESENCE] += error;
		if (present)
			targets[OUTPUT_SPEEDUP] +=
				0.5F * (log_speedup(lesson->dataset->rows.at[row]) -
					targets[OUTPUT_SPEEDUP]);
		fann_train(member->fann, inputs, targets);
	}
}

/* `outputs` are, for each row, those of the member that never saw its family. */
static void calibrate(struct head *head, const struct dataset *dataset, const uint8_t *labels,
		      const float *outputs)
{
	size_t rows = dataset->rows.n, n_present = 0, hits = 0, alarms = 0;
	float *targets = g_new0(float, 2 * rows + 1), *weights = targets + rows;
	double *errors = g_new0(double, rows + 1);
	struct logistic curve = { .n = 1, .inputs = { OUTPUT_PRESENCE }, .slopes = { 1 } };

	for (size_t r = 0; r < rows; r++) {
		targets[r] = labels[r] == LABEL_PRESENT;
		weights[r] = labels[r] == LABEL_PRESENT ? T("PW", 1) : labels[r] != LABEL_UNKNOWN;
	}
	logistic_fit(&curve,
		     &(struct logistic_problem){ outputs, rows, OUTPUTS, targets, weights, 0.1, 0 },
		     12);
	head->bias = curve.bias;
	head->slope = curve.slopes[0];
	if (getenv("BIAS")) {
		head->bias = T("BIAS", 0);
		head->slope = 1;
	}
	for (size_t r = 0; r < rows; r++) {
		const float *output = outputs + r * OUTPUTS;
		bool fires = confidence_of(head->bias + head->slope * output[OUTPUT_PRESENCE]) >=
			     NET_LEAST_CONFIDENCE;

		hits += fires && labels[r] == LABEL_PRESENT;
		alarms += fires && labels[r] == LABEL_ABSENT;
		if (labels[r] == LABEL_PRESENT)
			errors[n_present++] =
				log_speedup(dataset->rows.at[r]) - output[OUTPUT_SPEEDUP];
	}
	head->precision = (double)hits / (double)MAX(hits + alarms, 1);
	head->recall = (double)hits / (double)MAX(n_present, 1);
	if (n_present) {
		head->error_low = gsl_stats_select(errors, 1, n_present, n_present / 20);
		head->error_high =
			gsl_stats_select(errors, 1, n_present, n_present - 1 - n_present / 20);
	}
	g_free(errors);
	g_free(targets);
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

static void give_up(struct head *head, const char *reason)
{
	head_drop_members(head);
	g_free(head->unchecked);
	head->unchecked = g_strdup(reason);
}

static gsl_rng *random_for(const struct head *head, const struct recipe *recipe)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);

	gsl_rng_set(random, hash_text(recipe->seed, head->pathology));
	return random;
}

static bool fit_members(struct head *head, const struct dataset *dataset, const uint8_t *labels,
			const struct recipe *recipe)
{
	float *outputs = g_new0(float, dataset->rows.n *OUTPUTS + 1);
	gsl_rng *random = random_for(head, recipe);

	for (unsigned fold = 0; fold < FOLDS; fold++) {
		struct logistic linear = select_inputs(dataset, labels, fold, recipe->inputs);

		if (!linear.n)
			break;

		struct lesson lesson = lesson_of(dataset, labels, fold);
		struct member *member = ARRAY_ADD(head->members);

		member_start(member, &linear, &lesson, recipe->hidden, random);
		member_train(member, &lesson, recipe->hidden ? recipe->steps : 0, LEARNING_RATE,
			     random);
		for (size_t r = 0; r < dataset->rows.n; r++)
			if (dataset->folds[r] == fold)
				member_run(member, dataset_row(dataset, r), outputs + r * OUTPUTS);
		lesson_clear(&lesson);
	}
	if (head->members.n == FOLDS)
		calibrate(head, dataset, labels, outputs);
	gsl_rng_free(random);
	g_free(outputs);
	return head->precision >= LEAST_PRECISION && head->recall >= LEAST_RECALL;
}

void head_fit(struct head *head, const struct dataset *dataset, const struct event_table *events,
	      const struct recipe *recipe)
{
	uint8_t *labels = dataset_labels(dataset, head->pathology);
	unsigned folds = measure_reproduction(head, dataset, labels);
	struct logistic single = select_inputs(dataset, labels, FOLDS, 1);

	if (single.n)
		head->best_event =
			g_strdup(events->at[dataset->inputs.at[single.inputs[0]].event].name);
	if (!head->slowdown)
		give_up(head, "none of its kernels was measured on the model's CPU");
	else if (folds < 2)
		give_up(head, folds ? "only one of its kernel families is slower on the model's CPU"
				    : "it costs next to nothing on the model's CPU");
	else if (!fit_members(head, dataset, labels, recipe))
		give_up(head, "the events available cannot tell it from other code");
	g_free(labels);
}

void head_tune(struct head *head, const struct dataset *dataset, const struct recipe *recipe)
{
	uint8_t *labels = dataset_labels(dataset, head->pathology);
	struct lesson lesson = lesson_of(dataset, labels, FOLDS);
	gsl_rng *random = random_for(head, recipe);
	double slowdown_elsewhere = head->slowdown;

	if (!measure_reproduction(head, dataset, labels) && head->slowdown)
		give_up(head, "it costs next to nothing on the model's CPU");
	if (!head->slowdown)
		head->slowdown = slowdown_elsewhere;
	ARRAY_EACH(member, head->members)
		member_train(member, &lesson, recipe->steps / 16, TUNING_RATE, random);
	gsl_rng_free(random);
	lesson_clear(&lesson);
	g_free(labels);
}
