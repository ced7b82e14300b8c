/* Where findings point, and when they are the same. */
#include "tests/support/unit.h"

#include "advisor/identity.h"
#include "tests/support/example.h"
#include "tests/support/faulty_run.h"

/* Makes one region of all the stacks, as if they were lines of one loop. */
static struct recording *as_one_loop(struct recording *recording)
{
	struct region *loop = recording->regions.at;

	for (struct region *region = loop + 1; region < loop + recording->regions.n; region++) {
		loop->running += region->running;
		loop->samples += region->samples;
		loop->counts[0] += region->counts[0];
		region->running = region->samples = region->counts[0] = 0;
	}
	ARRAY_EACH(stack, recording->stacks)
		stack->region = 0;
	return recording;
}

/* A loop with its time on lines 10 and 11, and a clue on line 20, that many bytes before line 10.
 */
static struct advice *with_clue(uint64_t distance)
{
	struct recording *recording =
		as_one_loop(FAULTY_RUN({ 100, 0, 0.7, "trace:10", .rate = FAULT_SHARING },
				       { 100, 0.7, 1, "trace:11", .rate = FAULT_SHARING }));
	struct frame clue = recording->frames.at[0];

	clue.line = 20;
	clue.offset -= distance;
	faulty_clue(recording, 0, &clue, 1);
	return faulty_advice(recording);
}

static void a_clue_without_time_is_not_quoted(void **state)
{
	struct advice *advice = with_clue(300);
	const struct finding *finding = advice->findings.at;

	assert_int_equal(finding->place.line, 10);
	assert_int_equal(finding->places.n, 2);
	assert_near(finding->places.at[0].share, 0.7 * finding->cost.expected, 1e-6);
	assert_near(finding->places.at[1].share, 0.3 * finding->cost.expected, 1e-6);
	advice_free(advice);
	(void)state;
}

static void a_clue_with_the_time_right_behind_it_is_quoted(void **state)
{
	struct advice *advice = with_clue(4);

	assert_int_equal(advice->findings.at[0].place.line, 20);
	assert_string_equal(advice->findings.at[0].object, "table");
	advice_free(advice);
	(void)state;
}

static void a_cheap_call_is_not_quoted_for_a_costly_one(void **state)
{
	struct recording *recording = as_one_loop(
		FAULTY_RUN({ 100, 0, 0.05, "strncmp! parse:10", .rate = FAULT_SHARING },
			   { 100, 0.05, 1, "malloc! parse:11", .rate = FAULT_SHARING }));
	const struct frame frames[] = { recording->frames.at[0], recording->frames.at[1] };

	faulty_clue(recording, 0, frames, 2);

	struct advice *advice = faulty_advice(recording);

	assert_int_equal(advice->findings.at[0].place.line, 11);
	assert_string_equal(advice->findings.at[0].callee, "malloc");
	assert_null(advice->findings.at[0].object);
	advice_free(advice);
	(void)state;
}

static void a_runtime_is_no_line_to_edit(void **state)
{
	struct advice *advice = faulty_advice(
		FAULTY_RUN({ 100, 0, 1, "scan!:70 collect~:9 build:4", .rate = FAULT_DIVISION },
			   { 100, 1, 2, .frames = "build:5" }));

	assert_int_equal(advice->findings.n, 0);
	assert_non_null(strstr(advice_unchecked(advice, "division"), "only in a runtime"));
	advice_free(advice);
	(void)state;
}

static void a_runtime_that_waits_for_the_user_names_a_function_and_no_line(void **state)
{
	struct advice *advice = faulty_advice(
		FAULTY_RUN({ 100, 0, 1, "spin!:70 barrier~:9 solve:4", .rate = FAULT_HOME_MADE }));
	const struct finding *finding = advice->findings.at;

	assert_int_equal(advice->findings.n, 1);
	assert_string_equal(finding->runtime, "a runtime");
	assert_string_equal(finding->place.function, "solve");
	assert_null(finding->place.file);
	assert_int_equal(finding->place.line, 0);
	advice_free(advice);
	(void)state;
}

static void only_unusual_values_are_evidence(void **state)
{
	struct advice *advice =
		faulty_advice(FAULTY_RUN({ 100, 0, 1, "work:3", .rate = FAULT_SHARING }));
	struct model *lenient = example_model("example", 1U << ACCESS_USER);

	assert_int_equal(advice->findings.at[0].evidence.n, 1);
	advice_free(advice);
	ARRAY_EACH(net, lenient->nets) /* it still fires, at 2,000 */
		net->inputs.at[0].healthy_high = 1900;
	advice = faulty_advice_by(FAULTY_RUN({ 100, 0, 1, "work:3", .rate = FAULT_SHARING }),
				  lenient, 0.05);
	assert_int_equal(advice->findings.n, 1);
	assert_int_equal(advice->findings.at[0].evidence.n, 0);
	advice_free(advice);
	(void)state;
}

static struct advice *spread(double in_first)
{
	return faulty_advice(
		as_one_loop(FAULTY_RUN({ 100, 0, in_first, "first:3", .rate = FAULT_SHARING },
				       { 100, in_first, 1, "second:9", .rate = FAULT_SHARING })));
}

static void a_spread_finding_stays_itself_while_its_places_keep_their_weight(void **state)
{
	struct advice *even = spread(0.55), *tilted = spread(0.45), *lopsided = spread(0.9);

	assert_true(findings_same(even->findings.at, tilted->findings.at));
	assert_false(findings_same(lopsided->findings.at, tilted->findings.at));
	advice_free(even);
	advice_free(tilted);
	advice_free(lopsided);
	(void)state;
}

static struct advice *random_advice(GRand *random)
{
	/* One line may be inlined into several functions, and run in several processes. */
	static const char *const stacks[] = { "dot+:3 shade:20 main:1", "dot+:3 trace:30 main:1",
					      "malloc! trace:31 main:1", "load:40 main:2",
					      "sweep~ load:41" };
	struct stretch stretches[9] = { 0 };
	double time = 0;

	for (int i = g_rand_int_range(random, 1, 9); i--;) {
		double start = time;

		time += g_rand_double_range(random, 0.05, 1);
		stretches[i].tid = 100 * g_rand_int_range(random, 1, 4);
		stretches[i].frames = stacks[g_rand_int_range(random, 0, G_N_ELEMENTS(stacks))];
		stretches[i].rate = 1 << g_rand_int_range(random, 0, 2);
		stretches[i].start = start;
		stretches[i].end = time;
	}
	return faulty_advice(faulty_run(stretches));
}

static void places_add_up_and_none_gets_a_finding_twice(void **state)
{
	GRand *random = g_rand_new_with_seed(7);
	size_t seen = 0;

	for (int round = 0; round < 200; round++) {
		struct advice *advice = random_advice(random);

		ARRAY_EACH(finding, advice->findings) {
			double sum = 0;

			ARRAY_EACH(place, finding->places)
				sum += place->share;
			assert_near(sum, finding->cost.expected, 1e-6);
			assert_true(finding_share_at(finding, &finding->place, NULL) > 0);
			assert_int_not_equal(finding->place.line, 41);
			for (const struct finding *other = advice->findings.at; other < finding;
			     other++)
				assert_false(other->place.line == finding->place.line &&
					     !strcmp(other->pathology, finding->pathology));
			seen++;
		}
		advice_free(advice);
	}
	assert_true(seen > 200);
	g_rand_free(random);
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_clue_without_time_is_not_quoted),
		cmocka_unit_test(a_clue_with_the_time_right_behind_it_is_quoted),
		cmocka_unit_test(a_cheap_call_is_not_quoted_for_a_costly_one),
		cmocka_unit_test(a_runtime_is_no_line_to_edit),
		cmocka_unit_test(a_runtime_that_waits_for_the_user_names_a_function_and_no_line),
		cmocka_unit_test(only_unusual_values_are_evidence),
		cmocka_unit_test(a_spread_finding_stays_itself_while_its_places_keep_their_weight),
		cmocka_unit_test(places_add_up_and_none_gets_a_finding_twice),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
