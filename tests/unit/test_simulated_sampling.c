/* Overflow samples of the simulated PMU, through the real recorder, on this program's own
 * functions. `test_simulated_sampling errors SEEDS` prints the figures of docs/pmu.md. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/map.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/periods.h"
#include "collector/pmu/plan.h"
#include "collector/pmu/sampling.h"
#include "collector/recorder.h"
#include "tests/simulator/internal.h"
#include "tests/support/counted_run.h"
#include "tests/support/unit.h"

#define COST 0.6
#define PRECISE_EVENT "pmu:cpu/mem-loads/"
#define WITH_PRECISE 3 /* events, of which it is the last */

/* Function n has fault n. Each has an event of its own, unless the seed hides that one. */
static const char *const faults[] = { "division", "branch-mispredict", "pointer-chase",
				      "false-sharing" };

#define PHASE(name)                                                                                \
	KERNEL_FUNCTION void name(double until)                                                    \
	{                                                                                          \
		while (clock_thread_seconds() < until)                                             \
			for (unsigned i = 0; i < 40000; i++)                                       \
				KERNEL_KEEP(i);                                                    \
	}
PHASE(phase0)
PHASE(phase1)
PHASE(phase2)
PHASE(phase3)

static int run_phases(const char *how)
{
	static void (*const phases[])(double) = { phase0, phase1, phase2, phase3 };
	bool alternate = !strcmp(how, "alternate");
	uint64_t random = (uint64_t)(clock_thread_seconds() * 1e9);
	double until = clock_thread_seconds(), end = until + (alternate		    ? 0.4
							      : strcmp(how, "long") ? 1
										    : 2);

	for (size_t i = 0; until < end; i++) {
		until += alternate ? 0.0005 : 0.002 + 0.02 * kernel_uniform(&random);
		phases[i % (alternate ? 2 : 4)](until);
	}
	return 0;
}

static long hot_table[64] = { 1 };

extern const char __executable_start[];

static void start_with(struct simulator_config config)
{
	config.seed += !config.seed;
	config.events = 110;
	config.counters = 5;
	config.watchdog = config.unmixed = true;
	config.datum = (uintptr_t)hot_table - (uintptr_t)__executable_start;
	config.faults = "phase0=division:0.6,phase1=branch-mispredict:0.6,"
			"phase2=pointer-chase:0.6,phase3=false-sharing:0.6";
	simulator_start(&config);
	sampling_faults = (struct sampling_faults){ 0 };
}

static void start(uint64_t seed)
{
	start_with((struct simulator_config){ .seed = seed });
}

static const struct hidden_event *event_of(size_t phase)
{
	return simulator_event_for(HIDDEN_PLANTED, faults[phase]);
}

/* As training would: the highest rate in many kinds of code. */
static void learn_rates(struct event_table *wanted)
{
	for (uint64_t row = 0; row < 50; row++) {
		const struct activity activity = { row % 2 ? UINT64_MAX : 0, row % 2 ? COST : 0,
						   row, .row = row };
		double operations[OPERATIONS];

		activity_operations(&activity, 1, operations);
		ARRAY_EACH(event, simulator.events) {
			size_t index = event_table_find(wanted, event->name);

			if (index != NONE)
				wanted->at[index].most_rate =
					fmax(wanted->at[index].most_rate,
					     hidden_count(event, &activity, operations));
		}
	}
}

static void select_counters(struct event_table *wanted, size_t n)
{
	struct event_table all = { 0 };

	pmu_enumerate(&all, false);
	pmu_set_denominators(&all);
	event_table_add(wanted, &all.at[event_table_find(&all, "pmu:cycles")]);
	event_table_add(wanted, &all.at[event_table_find(&all, "pmu:instructions")]);
	if (n == WITH_PRECISE)
		event_table_add(wanted, &all.at[event_table_find(&all, PRECISE_EVENT)]);
	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
		if (event_of(i))
			event_table_add(wanted, &all.at[event_table_find(&all, event_of(i)->name)]);
	ARRAY_EACH(event, simulator.events)
		if (event->kind == HIDDEN_DECOY && wanted->n < n)
			event_table_add(wanted, &all.at[event_table_find(&all, event->name)]);
	event_table_clear(&all);
	learn_rates(wanted);
}

static struct recording *record_with(char *how, const struct event_table *wanted,
				     void (*ready)(void *))
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	char *command[] = { self, how, NULL };
	struct recording *recording = NULL;
	int status;

	if (recorder_run(&(struct recorder_options){ .capture = { .command = command,
								  .access = ACCESS_KERNEL,
								  .until_fd = -1 },
						     .sources = SOURCE_PMU,
						     .counters = wanted,
						     .ready = ready },
			 &recording, &status))
		g_error("cannot record");
	return recording;
}

static struct event_table planned(size_t n_counters, struct plan_options plan)
{
	struct event_table wanted = { 0 };

	select_counters(&wanted, n_counters);
	pmu_regroup(&wanted, &plan);
	return wanted;
}

static struct recording *record(char *how, size_t n_counters, struct plan_options plan)
{
	struct event_table wanted = planned(n_counters, plan);
	struct recording *recording = record_with(how, &wanted, NULL);

	event_table_clear(&wanted);
	return recording;
}

struct reading {
	double value, error, share; /* per instruction; the error is relative */
};

static struct reading reading_in(const struct recording *recording, size_t phase, const char *name)
{
	g_autofree char *function = g_strdup_printf("phase%zu", phase);
	size_t event = event_table_find(&recording->events, name);
	size_t below = event_table_find(&recording->events, "pmu:instructions");
	const struct region *best = region_of(recording, function);

	if (!best->errors || event == NONE)
		g_error("%s has no count of %s", function, name);
	return (struct reading){ best->counts[event] / best->counts[below],
				 best->errors[event] / best->counts[event], best->counted[event] };
}

static double true_value(size_t phase)
{
	g_autofree char *function = g_strdup_printf("phase%zu", phase);
	struct activity activity = { cause_named(faults[phase]), COST,
				     .code = hash_text(0, function) };
	double operations[OPERATIONS], sum = 0;

	activity_operations(&activity, 1, operations);
	for (int i = 0; i < 1000; i++)
		sum += hidden_count(event_of(phase), &activity, operations);
	return sum / 1000 / operations[OP_INSTRUCTIONS];
}

/* How many times more of its own event each function has than the other function: the smaller. */
static double alternation_contrast(void)
{
	struct recording *recording = record("alternate", 0, (struct plan_options){ 0 });
	double least = INFINITY;

	for (size_t i = 0; i < 2; i++)
		if (event_of(i))
			least = fmin(least,
				     reading_in(recording, i, event_of(i)->name).value /
					     reading_in(recording, !i, event_of(i)->name).value);
	recording_free(recording);
	return least;
}

static void alternating_functions_get_their_own_events(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	assert_true(alternation_contrast() > 3);
}

static void multiplexed_values_carry_share_and_error(G_GNUC_UNUSED void **state)
{
	skip_without_perf();

	struct recording *recording = record("phases", 12, (struct plan_options){ 0 });

	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
		if (!event_of(i))
			continue;

		struct reading reading = reading_in(recording, i, event_of(i)->name);

		assert_near(reading.share, 0.25, 0.1);
		assert_true(reading.error > 0 && reading.error < 0.5);
		assert_near(reading.value / true_value(i), 1, 0.5);
	}
	recording_free(recording);
}

static bool clues_name_the_table(struct simulator_config config)
{
	bool named = false;

	start_with(config);

	struct recording *recording = record("alternate", WITH_PRECISE, (struct plan_options){ 0 });
	size_t imprecise = event_table_find(&recording->events, "pmu:instructions");

	ARRAY_EACH(region, recording->regions)
		ARRAY_EACH(clue, region->clues) {
			named |= !g_strcmp0(clue->object, "hot_table");
			assert_true(clue->event != imprecise || config.tagged_ops);
		}
	assert_true(reading_in(recording, 0, "pmu:cycles").value > 0);
	recording_free(recording);
	return named;
}

static void only_exact_samples_give_clues(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	assert_true(clues_name_the_table((struct simulator_config){ 0 }));
	assert_true(clues_name_the_table((struct simulator_config){ .tagged_ops = true }));
	assert_false(clues_name_the_table(
		(struct simulator_config){ .tagged_ops = true, .linux_6_1 = true }));
	assert_false(clues_name_the_table(
		(struct simulator_config){ .tagged_ops = true, .unprivileged = true }));
}

static void a_refusal_costs_no_other_member_its_precision(G_GNUC_UNUSED void **state)
{
	struct event_table events = { 0 };
	struct sampled_group group;

	start(1);
	pmu_enumerate(&events, false);

	size_t able = event_table_find(&events, PRECISE_EVENT);
	size_t unable = NONE;

	ARRAY_EACH(event, simulator.events)
		if (event->kind == HIDDEN_DECOY && !event->precise)
			unable = event_table_find(&events, event->name);
	events.at[unable].flags |= EVENT_PRECISE;
	assert_int_equal(sampling_fit(&events, &(struct group){ 2, { unable, able } }, &group), 0);
	assert_int_equal(group.precisions[0], 0);
	assert_int_equal(group.precisions[1], 2);
	event_table_clear(&events);
}

static bool has_note(const struct recording *recording, const char *words)
{
	ARRAY_EACH(note, recording->notes)
		if (strstr(*note, words))
			return true;
	return false;
}

static void expect_missing(const struct recording *recording, const char *name, const char *words)
{
	size_t event = event_table_find(&recording->events, name);

	if (!has_note(recording, words))
		fail_msg("no note says '%s'; the last: %s", words,
			 recording->notes.n ? recording->notes.at[recording->notes.n - 1] : "");
	ARRAY_EACH(region, recording->regions)
		assert_true(isnan(region->counts[event]));
}

/* The model was planned while they all worked. */
static void a_broken_counter_is_missing_and_noted(G_GNUC_UNUSED void **state)
{
	static const char *const words[BREAKAGES] = {
		[BROKEN_REFUSED] = "did not open",
		[BROKEN_ZERO] = "stayed at 0",
		[BROKEN_IDLE] = "every counter that can count it is taken",
		[BROKEN_WILD] = "cannot be true",
		[BROKEN_UNSAMPLED] = "no samples",
	};

	skip_without_perf();
	start(1);

	struct event_table wanted = planned(WITH_PRECISE, (struct plan_options){ 0 });
	struct event *broken = &wanted.at[event_table_find(&wanted, PRECISE_EVENT)];

	broken->least_rate = broken->most_rate / 100;
	for (enum breakage breakage = BROKEN_REFUSED; breakage < BREAKAGES; breakage++) {
		start_with(
			(struct simulator_config){ .breakage = breakage, .broken = PRECISE_EVENT });

		struct recording *recording = record_with("alternate", &wanted, NULL);

		expect_missing(recording, PRECISE_EVENT, words[breakage]);
		assert_true(has_note(recording, PRECISE_EVENT));
		if (breakage != BROKEN_WILD) /* which is throttled, and so spoils the stints */
			assert_true(reading_in(recording, 0, "pmu:cycles").value > 0);
		recording_free(recording);
	}
	event_table_clear(&wanted);
}

static void counters_on_another_type_of_core_are_missing(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	start(1);
	sampling_faults.other_core = true;

	struct recording *recording = record("alternate", 0, (struct plan_options){ 0 });

	expect_missing(recording, "pmu:cycles", "another type of core");
	recording_free(recording);
}

static void expect_true_rates(const struct recording *recording)
{
	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
		if (event_of(i)) {
			struct reading reading = reading_in(recording, i, event_of(i)->name);

			assert_near(reading.value / true_value(i), 1, fmax(0.5, 4 * reading.error));
		}
}

static void throttled_counters_back_off(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	start(1);
	sampling_faults.most_samples = 4;

	struct recording *recording = record("phases", 0, (struct plan_options){ 0 });
	double counted = reading_in(recording, 0, "pmu:instructions").share;

	assert_true(counted > 0.2 && counted < 1);
	assert_true(counted > 0.85 || has_note(recording, "throttled"));
	recording_free(recording);
}

/* The reader misses what the simulated thread does for so long that any ring is full. */
static void stall(G_GNUC_UNUSED int signal)
{
	nanosleep(&(struct timespec){ .tv_nsec = 900000000 }, NULL);
}

static void stall_soon(G_GNUC_UNUSED void *context)
{
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = stall, .sa_flags = SA_RESTART },
		  NULL);
	ualarm(300000, 0);
}

static void a_stint_with_a_full_ring_is_left_out(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	start(1);

	struct event_table wanted = planned(0, (struct plan_options){ 0 });
	struct recording *recording = record_with("long", &wanted, stall_soon);

	assert_true(has_note(recording, "samples were lost"));
	expect_true_rates(recording);
	recording_free(recording);
	event_table_clear(&wanted);
}

static void samples_keep_to_their_budget(G_GNUC_UNUSED void **state)
{
	skip_without_perf();
	start(1);
	simulated_interrupts = 0;
	recording_free(record("phases", 32, (struct plan_options){ 0 }));
	assert_in_range(simulated_interrupts, 500, 1.5 * periods_budget(0));
}

static void print_mode(const char *mode, struct plan_options plan, size_t wanted, unsigned seeds)
{
	double squares = 0, share = 0, covered = 0, n = 0;

	for (unsigned seed = 1; seed <= seeds; seed++) {
		start(seed);

		struct recording *recording = record("phases", wanted, plan);

		for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
			if (!event_of(i))
				continue;

			struct reading reading = reading_in(recording, i, event_of(i)->name);
			double error = reading.value / true_value(i) - 1;

			squares += error * error;
			share += reading.share;
			covered += fabs(error) <= 2 * reading.error;
			n++;
		}
		recording_free(recording);
	}
	printf("%-10s RMS error %.1f%%, counted %.0f%% of the time, within two errors %.0f%%\n",
	       mode, 100 * sqrt(squares / n), 100 * share / n, 100 * covered / n);
}

static int print_figures(unsigned seeds)
{
	double least = INFINITY;

	for (unsigned seed = 1; seed <= seeds; seed++) {
		start(seed);
		least = fmin(least, alternation_contrast());
	}
	printf("alternating functions: at least %.1f times more of their own event\n", least);
	print_mode("default", (struct plan_options){ 0 }, 32, seeds);
	print_mode("--no-merge", (struct plan_options){ .no_merge = true }, 32, seeds);
	print_mode("--no-group", (struct plan_options){ .no_group = true }, 32, seeds);
	return 0;
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(alternating_functions_get_their_own_events),
		cmocka_unit_test(multiplexed_values_carry_share_and_error),
		cmocka_unit_test(only_exact_samples_give_clues),
		cmocka_unit_test(a_refusal_costs_no_other_member_its_precision),
		cmocka_unit_test(a_broken_counter_is_missing_and_noted),
		cmocka_unit_test(counters_on_another_type_of_core_are_missing),
		cmocka_unit_test(throttled_counters_back_off),
		cmocka_unit_test(a_stint_with_a_full_ring_is_left_out),
		cmocka_unit_test(samples_keep_to_their_budget),
	};

	if (argc == 2)
		return run_phases(argv[1]);
	start(1);

	int status = argc == 3 ? print_figures((unsigned)strtoul(argv[2], NULL, 10))
			       : cmocka_run_group_tests(tests, NULL, NULL);

	simulator_stop();
	return status;
}
