/* From the simulated PMU's counted sweep, through selection and planning, to a net for hardware
 * events alone, judged on functions that no kernel resembles. Counted rows with the noise of
 * sampling stand in for recorded ones, which take a minute a seed; tests/simulator/end_to_end has
 * those. `test_simulated_advice SEEDS` prints the figures. */
#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "collector/pmu/plan.h"
#include "collector/sweep/counted.h"
#include "kernels/support/catalogue.h"
#include "models/predictor.h"
#include "tests/simulator/internal.h"
#include "tests/support/made_sweep.h"
#include "tests/support/unit.h"
#include "trainer/counter_selection.h"
#include "trainer/validate.h"

#define SAMPLING_NOISE 0.2
#define PARTNER_NOISE 0.005

enum {
	CASES = 60, /* per pathology, and as many healthy ones */
	SAMPLES = 100,
};

struct tally {
	unsigned cases, named;
};

struct score {
	struct tally shown, by_difference; /* faults, named rightly */
	struct tally never_alone;	   /* the same, where every kernel has a second fault */
	struct tally wrong, healthy;	   /* faulty and healthy functions, named wrongly */
};

static void count(struct tally *tally, bool named)
{
	tally->cases++;
	tally->named += named;
}

/* Partners are counted in the same turns, so they share all but a little of their error. */
static void add_noise(float *counts, const struct event_table *events,
		      const struct event_table *planned, gsl_rng *random)
{
	double *factors = g_new(double, planned->n + 1);

	for (size_t i = 0; i < planned->n; i++)
		factors[i] = gsl_ran_lognormal(random, 0, SAMPLING_NOISE);
	for (size_t i = 0; i < planned->n; i++) {
		size_t partner = event_table_find(planned, planned->at[i].partner);

		if (partner != NONE)
			factors[i] = factors[partner] * gsl_ran_lognormal(random, 0, PARTNER_NOISE);
	}
	for (size_t e = 0; e < events->n; e++) {
		size_t i = event_table_find(planned, events->at[e].name);

		counts[e] *= i == NONE ? NAN : (float)factors[i];
	}
	g_free(factors);
}

static struct model *train(gsl_rng *random)
{
	struct sweep *sweep = g_new0(struct sweep, 1);
	const struct sweep_sink sink = made_sweep_sink(sweep);
	struct event_table planned = { 0 };
	struct model *model = NULL;
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);
	g_autofree struct subject *subjects = g_new0(struct subject, n);
	struct train_options options = { subjects, n, &planned, MODEL_NET, .seed = 1 };

	for (size_t i = 0; i < n; i++)
		subjects[i] = (struct subject){ all[i]->name, "", "", false };
	if (sweep_counted(&(struct counted_options){ .sources = SOURCE_PMU, .access = ACCESS_USER },
			  &sink))
		g_error("cannot sweep");
	select_counters(&planned, sweep, &options, pmu_budget() * 3 / 2);
	pmu_plan(&planned, &(struct plan_options){ 0 });
	ARRAY_EACH(row, sweep->rows) {
		row->method = METHOD_RECORDED;
		row->samples = SAMPLES;
		add_noise(row->counts, &sweep->events, &planned, random);
	}
	if (model_train(&model, sweep, &options))
		g_error("cannot train");
	event_table_clear(&planned);
	sweep_free(sweep);
	return model;
}

/* The pathology that the net finds in a new function, or NULL. */
static const char *judge(const struct model *model, struct predictor *predictor, const char *fault,
			 gsl_rng *random)
{
	const struct net *net = model_net(model, SOURCE_PMU, ACCESS_USER);
	struct activity activity = { .causes = fault ? cause_named(fault) : 0,
				     .cost = fault ? gsl_ran_flat(random, 0.3, 0.9) : 0,
				     .code = gsl_rng_get(random),
				     .row = gsl_rng_get(random) };
	size_t n = model->events.n;
	g_autofree float *counts = counts_new(2 * n + CONTEXT_INPUTS);
	float *inputs = counts + n;
	double operations[OPERATIONS];

	activity_operations(&activity, 1, operations);
	for (size_t e = 0; e < n; e++) {
		const struct event *event = &model->events.at[e];

		counts[e] = (float)hidden_count(hidden_find(event->type, event->config), &activity,
						operations);
	}
	add_noise(counts, &model->events, &model->events, random);
	/* They are of one second, as the net reads them. */
	ARRAY_EACH(input, net->inputs)
		inputs[CONTEXT_INPUTS + (input - net->inputs.at)] =
			net_input_scale(input, net_input_value(input, counts[input->event],
							       counts[input->partner]));
	net_context(inputs, ACCESS_USER, SAMPLES);

	g_autofree struct estimate *estimates = g_new(struct estimate, net->heads.n);
	size_t first = 0;

	predictor_run(predictor, inputs, estimates);
	for (size_t h = 0; h < net->heads.n; h++)
		if (estimates[h].share > estimates[first].share)
			first = h;
	return estimate_accuses(&estimates[first]) && !net->heads.at[first].unchecked
		       ? net->heads.at[first].pathology
		       : NULL;
}

static void score_seed(unsigned seed, struct score *score)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);

	gsl_rng_set(random, seed);
	simulator_start(&(struct simulator_config){ .seed = seed,
						    .events = 110,
						    .counters = 4,
						    .fixed = true,
						    .special_events = true,
						    .watchdog = true,
						    .instant = true,
						    .unforked = true });

	struct model *model = train(random);
	struct predictor *predictor =
		predictor_new(model_net(model, SOURCE_PMU, ACCESS_USER), NONE);

	ARRAY_EACH(head, model->nets.at[0].heads) {
		bool shown = simulator_shows(head->pathology);
		bool by_difference = simulator_event_for(HIDDEN_MINUEND, head->pathology);

		for (unsigned i = 0; i < CASES; i++) {
			const char *found = judge(model, predictor, head->pathology, random);
			bool named = !g_strcmp0(found, head->pathology);

			if (shown)
				count(&score->shown, named);
			if (by_difference)
				count(&score->by_difference, named);
			if (!strcmp(head->pathology, "call-overhead"))
				count(&score->never_alone, named);
			count(&score->wrong, found && !named);
			count(&score->healthy, judge(model, predictor, NULL, random));
		}
	}
	predictor_free(predictor);
	model_free(model);
	simulator_stop();
	gsl_rng_free(random);
}

static void hardware_events_alone_name_the_fault(G_GNUC_UNUSED void **state)
{
	struct score score = { 0 };

	score_seed(1, &score);
	print_message("named %u of %u; of %d each, %u by a difference and %u never seen alone\n",
		      score.shown.named, score.shown.cases, CASES, score.by_difference.named,
		      score.never_alone.named);
	assert_true(score.shown.named >= 0.9 * score.shown.cases);
	assert_true(score.by_difference.named >= 0.5 * CASES);
	assert_true(score.never_alone.named >= 0.8 * CASES);
	assert_true(score.wrong.named <= 0.05 * score.wrong.cases);
	assert_true(score.healthy.named <= 0.02 * score.healthy.cases);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(
		hardware_events_alone_name_the_fault) };
	struct score score = { 0 };

	if (argc < 2)
		return cmocka_run_group_tests(tests, NULL, NULL);
	for (unsigned seed = 1; seed <= strtoul(argv[1], NULL, 10); seed++) {
		score_seed(seed, &score);
		printf("after seed %u: %u of %u faults named, %u of %u that only a difference shows; "
		       "%u of %u faulty and %u of %u healthy functions named wrongly\n",
		       seed, score.shown.named, score.shown.cases, score.by_difference.named,
		       score.by_difference.cases, score.wrong.named, score.wrong.cases,
		       score.healthy.named, score.healthy.cases);
	}
	return 0;
}
