#include "tests/support/unit.h"

#include <errno.h>

#include "models/decision.h"
#include "models/model_json.h"
#include "tests/support/planted.h"
#include "trainer/dataset.h"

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

static void same_sweep_gives_same_model_through_json(void **state)
{
	struct sweep *sweep = planted_sweep("e", 1);
	struct model *models[3] = { train(sweep), train(sweep) };
	json_t *json = model_to_json(models[0]);

	assert_int_equal(model_from_json(&models[2], json), 0);
	for (size_t i = 0; i < 3; i++) {
		json_t *again = model_to_json(models[i]);

		assert_true(json_equal(json, again));
		json_decref(again);
		model_free(models[i]);
	}

	json_t *head = json_array_get(
		json_object_get(json_array_get(json_object_get(json, "nets"), 0), "heads"), 0);
	json_t *member = json_array_get(json_object_get(head, "members"), 0);

	json_array_set_new(json_object_get(member, "inputs"), 0, json_integer(PLANTED_EVENTS));
	assert_int_equal(model_from_json(&models[2], json), -EINVAL);
	json_decref(json);
	sweep_free(sweep);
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

static void the_surest_head_wins_and_the_outbid_are_named(void **state)
{
	struct head heads[4] = { [3].unchecked = "not here" };
	const struct net net = { .heads = { heads, 4, 4 } };
	struct decision decision = net_decide_from(&net, (float[]){ 1, 0, 3, 2, 0, 0, 9, 0 });

	assert_ptr_equal(decision.winner.head, &heads[1]);
	assert_near(decision.winner.log_speedup, 2, 0);
	assert_int_equal(decision.outbid.n, 1);
	assert_ptr_equal(decision.outbid.at[0].head, &heads[0]);
	decision_clear(&decision);

	decision = net_decide_from(&net, (float[]){ -1, 0, 0, 0, -2, 0, 9, 0 });
	assert_null(decision.winner.head);
	assert_near(decision.winner.confidence, 0.5, 0);
	assert_int_equal(decision.outbid.n, 0);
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
		cmocka_unit_test(same_sweep_gives_same_model_through_json),
		cmocka_unit_test(a_family_lies_in_one_fold),
		cmocka_unit_test(labels_follow_the_measured_cost),
		cmocka_unit_test(the_surest_head_wins_and_the_outbid_are_named),
		cmocka_unit_test(refuses_an_empty_sweep),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
