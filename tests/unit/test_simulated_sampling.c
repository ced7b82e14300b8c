/* Overflow samples of the simulated PMU, through the real recorder, on this program's own
 * functions. `test_simulated_sampling errors SEEDS` prints the figures of docs/pmu.md. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/map.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/plan.h"
#include "collector/recorder.h"
#include "tests/simulator/internal.h"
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

static int run_phases(bool alternate)
{
	static void (*const phases[])(double) = { phase0, phase1, phase2, phase3 };
	uint64_t random = (uint64_t)(clock_thread_seconds() * 1e9);
	double until = clock_thread_seconds(), end = until + (alternate ? 0.4 : 1);

	for (size_t i = 0; until < end; i++) {
		until += alternate ? 0.0005 : 0.002 + 0.02 * kernel_uniform(&random);
		phases[i % (alternate ? 2 : 4)](until);
	}
	return 0;
}

static long hot_table[64] = { 1 };

extern const char __executable_start[];

static void start_with(uint64_t seed, bool tagged_ops)
{
	simulator_start(&(struct simulator_config){
		.seed = seed,
		.events = 110,
		.counters = 5,
		.watchdog = true,
		.tagged_ops = tagged_ops,
		.datum = (uintptr_t)hot_table - (uintptr_t)__executable_start,
		.faults = "phase0=division:0.6,phase1=branch-mispredict:0.6,"
			  "phase2=pointer-chase:0.6,phase3=false-sharing:0.6" });
}

static void start(uint64_t seed)
{
	start_with(seed, false);
}

static const struct hidden_event *event_of(size_t phase)
{
	return simulator_event_for(HIDDEN_PLANTED, faults[phase]);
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
}

static struct recording *record(char *how, size_t n_counters, struct plan_options plan)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	char *command[] = { self, how, NULL };
	struct event_table wanted = { 0 };
	struct recording *recording = NULL;
	int status;

	select_counters(&wanted, n_counters);
	pmu_regroup(&wanted, &plan);
	if (recorder_run(&(struct recorder_options){ .capture = { .command = command,
								  .access = ACCESS_KERNEL,
								  .until_fd = -1 },
						     .sources = SOURCE_PMU,
						     .counters = &wanted },
			 &recording, &status))
		g_error("cannot record");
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
	const struct region *best = NULL;

	ARRAY_EACH(stack, recording->stacks) {
		const struct region *region = &recording->regions.at[stack->region];

		if (!g_strcmp0(recording->frames.at[stack->frames.at[0]].function, function) &&
		    (!best || region->running > best->running))
			best = region;
	}
	if (!best || !best->errors || event == NONE)
		g_error("%s has no count of %s", function, name);
	return (struct reading){ best->counts[event] / best->counts[below],
				 best->errors[event] / best->counts[event], best->counted[event] };
}

static double true_value(size_t phase)
{
	g_autofree char *function = g_strdup_printf("phase%zu", phase);
	struct activity activity = { cause_named(faults[phase]), COST, hash_text(0, function), 0,
				     0 };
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
	if (capture_best_access() == ACCESS_TIMER)
		skip();
	assert_true(alternation_contrast() > 3);
}

static void multiplexed_values_carry_share_and_error(G_GNUC_UNUSED void **state)
{
	if (capture_best_access() == ACCESS_TIMER)
		skip();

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

static bool clues_name_the_table(bool tagged_ops)
{
	bool named = false;

	start_with(1, tagged_ops);

	struct recording *recording = record("alternate", WITH_PRECISE, (struct plan_options){ 0 });

	ARRAY_EACH(region, recording->regions)
		ARRAY_EACH(clue, region->clues)
			named |= !g_strcmp0(clue->object, "hot_table");
	assert_true(reading_in(recording, 0, PRECISE_EVENT).value > 0);
	recording_free(recording);
	return named;
}

static void precise_samples_name_the_data(G_GNUC_UNUSED void **state)
{
	if (capture_best_access() == ACCESS_TIMER)
		skip();
	assert_true(clues_name_the_table(false));
	assert_int_equal(clues_name_the_table(true), capture_best_access() == ACCESS_KERNEL);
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
		cmocka_unit_test(precise_samples_name_the_data),
	};

	if (argc == 2)
		return run_phases(!strcmp(argv[1], "alternate"));
	start(1);

	int status = argc == 3 ? print_figures((unsigned)strtoul(argv[2], NULL, 10))
			       : cmocka_run_group_tests(tests, NULL, NULL);

	simulator_stop();
	return status;
}
