/* When the capture spares a program: with no idle CPU, and among fleeting processes. */
#include <sched.h>

#include "collector/capture/pace.h"
#include "collector/capture/saturation.h"
#include "collector/capture/thread_table.h"
#include "tests/support/unit.h"

static bool is_saturated_by(double busy_cpus, unsigned cpus)
{
	struct saturation saturation = { .cpus = cpus };

	for (int tick = 0; tick < 100; tick++)
		saturation_update(&saturation, busy_cpus * tick * 0.01, 50 + tick * 0.01);
	return saturation.saturated;
}

static void only_a_program_on_every_cpu_saturates(void **state)
{
	(void)state;
	assert_true(is_saturated_by(1.9, 2));
	assert_true(is_saturated_by(62, 64));
	assert_false(is_saturated_by(1.3, 2));
	assert_false(is_saturated_by(50, 64));
}

static void moving_on_keeps_the_affinity(void **state)
{
	struct saturation saturation = { 0 };
	cpu_set_t before, after;

	(void)state;
	sched_getaffinity(0, sizeof(before), &before);
	saturation_update(&saturation, 0, 1);
	saturation_move_on(&saturation, 1);
	sched_getaffinity(0, sizeof(after), &after);
	assert_true(CPU_EQUAL(&before, &after));
}

static void a_spared_run_keeps_over_a_hundred_full_samples(void **state)
{
	const double period = pace_for(0).periods[0];
	size_t looks = 0;

	(void)state;
	for (double seconds = 0; seconds < 10; looks++)
		seconds += fmax(period, pace_full_period(0, pace_spared(seconds, 2)));
	assert_in_range(looks, 100, 200);
}

static void on_remap(void *context, pid_t pid, bool replaced)
{
	(void)context, (void)pid, (void)replaced;
}

static void on_end(void *context, pid_t pid)
{
	(void)context, (void)pid;
}

/* Of 200 processes, each `nth` lives for 10 ms and the others only start. */
static bool churns(int nth, bool fixed_pace)
{
	struct thread_table table;

	thread_table_init(&table, &(struct capture_sink){ .remapped = on_remap, .exited = on_end });
	table.fixed_pace = fixed_pace;
	thread_table_add(&table, 1, 1, 0);
	for (pid_t pid = 2; pid < 202; pid++) {
		thread_table_started(&table, pid, pid, pid);
		thread_table_cloned(&table, 1, pid, true);
		thread_table_executed(&table, pid, pid);
		thread_table_ended(&table, pid, pid + (pid % nth ? 0.0006 : 0.01));
	}

	bool churning = thread_table_is_churning(&table);

	thread_table_clear(&table);
	return churning;
}

static void churn_takes_nearly_all_processes_and_no_fixed_pace(void **state)
{
	(void)state;
	assert_true(churns(50, false));
	assert_false(churns(3, false));
	assert_false(churns(50, true));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_program_on_every_cpu_saturates),
		cmocka_unit_test(moving_on_keeps_the_affinity),
		cmocka_unit_test(a_spared_run_keeps_over_a_hundred_full_samples),
		cmocka_unit_test(churn_takes_nearly_all_processes_and_no_fixed_pace),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
