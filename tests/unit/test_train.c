#include "tests/support/unit.h"

#include <errno.h>
#include <math.h>

#include "models/model_file.h"
#include "models/model_json.h"
#include "tests/support/example.h"
#include "tests/support/planted.h"
#include "trainer/loss.h"
#include "trainer/perceptron.h"
#include "trainer/validate.h"

static struct model *train(const struct sweep *sweep)
{
	struct train_options options = planted_training();
	struct model *model;

	assert_int_equal(model_train(&model, sweep, &options), 0);
	return model;
}

static void finds_the_planted_events(void **state)
{
	for (unsigned seed = 0; seed < 3; seed++) {
		struct sweep *sweep = planted_sweep("e", seed);
		struct model *model = train(sweep);
		const struct net *net = model_net(model, SOURCE_ALL, ACCESS_USER);

		assert_string_equal(net_head(net, "first")->best_event, "e0");
		assert_string_equal(net_head(net, "second")->best_event, "e1");
		assert_true(net_head(net, "first")->precision > 0.95 &&
			    net_head(net, "first")->recall > 0.95);
		assert_non_null(
			strstr(net_head(net, "harmless")->unchecked, "costs next to nothing"));
		assert_null(model_net(model, SOURCE_ALL, ACCESS_TIMER));
		assert_null(model_net(model, SOURCE_OS, ACCESS_USER));
		model_free(model);
		sweep_free(sweep);
	}
	(void)state;
}

static void gives_up_when_no_event_follows(void **state)
{
	struct sweep *sweep = planted_sweep("e", 7);

	ARRAY_EACH(row, sweep->rows)
		row->counts[0] = 1;

	struct model *model = train(sweep);

	assert_non_null(strstr(net_head(model->nets.at, "first")->unchecked, "cannot tell"));
	model_free(model);
	sweep_free(sweep);
	(void)state;
}

static void same_sweep_gives_same_model_through_a_file(void **state)
{
	struct sweep *sweep = planted_sweep("e", 1);
	struct model *models[3] = { train(sweep), train(sweep) };
	g_autofree char *text = model_file_format(models[0], NULL);
	const struct net *net = models[0]->nets.at;

	assert_int_equal(model_file_parse(&models[2], NULL, text, strlen(text), "it"), 0);
	assert_memory_equal(models[2]->nets.at[0].members.at[1], net->members.at[1],
			    net_weight_count(net) * sizeof(float));
	for (size_t i = 0; i < 3; i++) {
		g_autofree char *again = model_file_format(models[i], NULL);

		assert_string_equal(text, again);
		model_free(models[i]);
	}
	sweep_free(sweep);
	(void)state;
}

static void weights_must_fit_the_layers(void **state)
{
	struct model *model = example_model("example", 1), *read;
	g_autoptr(GByteArray) weights = g_byte_array_new();
	json_t *json = model_to_json(model, weights);

	g_byte_array_append(weights, (const guint8[2]){ 0 }, 2);
	for (size_t bytes = weights->len - 4; bytes <= weights->len; bytes += 4)
		assert_int_equal(
			model_from_json(&read, json, &(struct numbers){ weights->data, bytes }),
			-EINVAL);
	json_decref(json);
	model_free(model);
	(void)state;
}

static void a_family_lies_in_one_fold(void **state)
{
	struct sweep *sweep = planted_sweep("e", 1);
	struct dataset *dataset = dataset_new(sweep, METHOD_RECORDED, SOURCE_PROBE, NULL, NULL);

	assert_int_equal(dataset->rows.n, sweep->rows.n);
	for (size_t a = 0; a < dataset->rows.n; a++)
		for (size_t b = 0; b < a; b++)
			if (!strcmp(dataset->rows.at[a]->pathology, dataset->rows.at[b]->pathology))
				assert_int_equal(dataset->folds[a] == dataset->folds[b],
						 !strcmp(dataset->rows.at[a]->family,
							 dataset->rows.at[b]->family));
	dataset_free(dataset);
	sweep_free(sweep);
	(void)state;
}

static void labels_follow_the_measured_cost(void **state)
{
	struct measurement row = {
		.role = ROLE_FAULT, .pathology = "a", .also = "bb, c", .cost = 0.5
	};

	assert_int_equal(measurement_label(&row, "a"), LABEL_PRESENT);
	assert_int_equal(measurement_label(&row, "b"), LABEL_ABSENT);
	assert_int_equal(measurement_label(&row, "c"), LABEL_UNKNOWN);
	row.cost = 0.1;
	assert_int_equal(measurement_label(&row, "a"), LABEL_UNKNOWN);
	row.cost = 0.01;
	assert_int_equal(measurement_label(&row, "a"), LABEL_ABSENT);
	(void)state;
}

/* The estimates for a row that has these parts of the first two faults' kernels. */
static void estimate_mixture(const struct model *model, double first, double second,
			     struct estimate estimates[PLANTED_SUBJECTS])
{
	const struct net *net = model->nets.at;
	struct predictor *predictor = predictor_new(net, NONE);
	float inputs[CONTEXT_INPUTS + PLANTED_EVENTS];

	net_context(inputs, ACCESS_USER, 100);
	for (size_t i = 0; i < net->inputs.n; i++) {
		const char *name = model->events.at[net->inputs.at[i].event].name;
		double part = !strcmp(name, "e0") ? first : !strcmp(name, "e1") ? second : 0;

		inputs[CONTEXT_INPUTS + i] =
			net_input_scale(&net->inputs.at[i], (float)(10 + 190 * part));
	}
	predictor_run(predictor, inputs, estimates);
	predictor_free(predictor);
}

/* No row of the sweep has two faults, or a diluted one. Each fault costs 75% of its kernel. */
static void shares_of_mixtures_are_learned_from_blends(void **state)
{
	struct sweep *sweep = planted_sweep("e", 1);
	GRand *random = g_rand_new_with_seed(2);
	struct estimate estimates[PLANTED_SUBJECTS];

	/* A noisy count would not tell how much of a fault there is. */
	ARRAY_EACH(row, sweep->rows)
		for (size_t e = 0; e < 2; e++)
			row->counts[e] = row->counts[e] > 5 ? 20 : 1;

	struct model *model = train(sweep);

	for (int round = 0; round < 30; round++) {
		double first = g_rand_double(random), second = g_rand_double(random) * (1 - first);

		estimate_mixture(model, first, second, estimates);
		assert_near(estimates[0].share, 0.75 * first, 0.1);
		assert_near(estimates[1].share, 0.75 * second, 0.1);
		assert_true(estimates[0].share + estimates[1].share + estimates[2].share <= 1);
	}
	g_rand_free(random);
	model_free(model);
	sweep_free(sweep);
	(void)state;
}

/* The new CPU has rows of the first fault alone, and a pathology that the start lacks. */
static void training_builds_on_what_ships(void **state)
{
	struct sweep *shipped = planted_sweep("e", 1), *own = planted_sweep("e", 2);
	struct train_options options = planted_training();
	struct model *start, *model;
	struct estimate estimates[PLANTED_SUBJECTS];

	options.subjects++;
	options.n_subjects = 1;
	assert_int_equal(model_train(&start, shipped, &options), 0);
	while (own->rows.n > 100)
		measurement_clear(&own->rows.at[--own->rows.n]);
	options = planted_training();
	options.shipped = shipped;
	options.start = start;
	assert_int_equal(model_train(&model, own, &options), 0);
	estimate_mixture(model, 0.5, 0.5, estimates);
	assert_true(estimate_accuses(&estimates[0]) && estimate_accuses(&estimates[1]));
	assert_null(net_head(model->nets.at, "second")->unchecked);
	model_free(model);
	model_free(start);
	sweep_free(own);
	sweep_free(shipped);
	(void)state;
}

static void a_fault_that_was_never_switched_is_not_taught_as_absent(void **state)
{
	float outputs[1 + 2 * HEAD_OUTPUTS] = { 0 };

	loss_gradient(outputs, (const struct target[]){ { 0, 1 }, { 0, 0 } }, 2);
	assert_near(outputs[head_output(0, OUTPUT_PRESENCE)], 0, 1e-6);
	assert_true(outputs[head_output(0, OUTPUT_SHARE)] <= 0);
	assert_true(outputs[head_output(1, OUTPUT_PRESENCE)] > 0);
	assert_true(outputs[head_output(1, OUTPUT_SHARE)] > 0);
	(void)state;
}

static void fann_runs_the_net_that_was_trained(void **state)
{
	struct head heads[2] = { 0 };
	struct net net = {
		.inputs.n = 13, .heads = { heads, 2, 2 }, .hidden = { 16, 7 }, .n_hidden = 2
	};
	float *weights = net_add_member(&net), inputs[CONTEXT_INPUTS + 13];
	GRand *random = g_rand_new_with_seed(4);
	struct estimate estimates[2];

	for (size_t i = 0; i < net_weight_count(&net); i++)
		weights[i] = (float)g_rand_double_range(random, -1, 1);
	for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
		inputs[i] = (float)g_rand_double_range(random, -2, 2);

	struct perceptron *perceptron = perceptron_new(&net, weights);
	struct predictor *predictor = predictor_new(&net, 0);

	memcpy(perceptron_inputs(perceptron, BATCH - 1), inputs, sizeof(inputs));
	perceptron_run(perceptron, NULL, 0);
	predictor_run(predictor, inputs, estimates);
	assert_near(perceptron_outputs(perceptron, BATCH - 1)[head_output(1, OUTPUT_CENTRE)],
		    estimates[1].centre, 1e-4);
	predictor_free(predictor);
	perceptron_free(perceptron);
	g_rand_free(random);
	g_free(weights);
	ARRAY_FREE(net.members);
	(void)state;
}

static void refuses_an_empty_sweep(void **state)
{
	struct train_options options = planted_training();
	struct sweep empty = { 0 };
	struct model *model;

	assert_int_equal(model_train(&model, &empty, &options), -ENODATA);
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(finds_the_planted_events),
		cmocka_unit_test(gives_up_when_no_event_follows),
		cmocka_unit_test(same_sweep_gives_same_model_through_a_file),
		cmocka_unit_test(weights_must_fit_the_layers),
		cmocka_unit_test(a_family_lies_in_one_fold),
		cmocka_unit_test(labels_follow_the_measured_cost),
		cmocka_unit_test(shares_of_mixtures_are_learned_from_blends),
		cmocka_unit_test(training_builds_on_what_ships),
		cmocka_unit_test(a_fault_that_was_never_switched_is_not_taught_as_absent),
		cmocka_unit_test(fann_runs_the_net_that_was_trained),
		cmocka_unit_test(refuses_an_empty_sweep),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
