#include "kernels/support/placement.h"
#include "kernels/support/threads.h"
#include "tests/support/fake_sysfs.h"
#include "tests/support/unit.h"

struct meeting {
	struct team team;
	pthread_barrier_t everyone;
	uint64_t units[TEAM_MAX];
};

/* The barrier opens only if all members are in the function at once. */
static void attend(void *state, unsigned id, uint64_t n)
{
	struct meeting *meeting = state;

	pthread_barrier_wait(&meeting->everyone);
	meeting->units[id] += n;
}

static void every_member_runs_once_a_call(void **unused)
{
	uint64_t random = 1;

	(void)unused;
	for (unsigned round = 0; round < 40; round++) {
		struct kernel_params params = { .seed = kernel_random(&random), .cpus = 2 };
		unsigned size = team_usual_size(&params);
		struct meeting meeting = { 0 };

		pthread_barrier_init(&meeting.everyone, NULL, size);
		assert_true(team_start(&meeting.team, &params, size));
		team_run(&meeting, attend, 3);
		team_run(&meeting, attend, 4);
		team_stop(&meeting);
		for (unsigned id = 0; id < TEAM_MAX; id++)
			assert_int_equal(meeting.units[id], id < size ? 7 : 0);
	}
}

static void one_cpu_gets_no_team(void **unused)
{
	struct team team = { 0 };

	(void)unused;
	assert_false(team_start(&team, &(struct kernel_params){ .cpus = 1 }, 2));
}

/* The order in which threads get CPUs 0 to 5, of which `without` is not allowed. */
static void assert_order(const char *const siblings[6], int first, int without, const char *order)
{
	struct cores cores;
	cpu_set_t allowed;

	CPU_ZERO(&allowed);
	fake_sysfs_begin();
	for (int cpu = 0; cpu < 6; cpu++) {
		if (cpu != without)
			CPU_SET(cpu, &allowed);
		if (siblings[cpu])
			fake_sysfs_write(siblings[cpu],
					 "devices/system/cpu/cpu%d/topology/thread_siblings_list",
					 cpu);
	}
	cores_read(&cores, &allowed);
	fake_sysfs_end();
	for (unsigned i = 0; order[i]; i++)
		assert_int_equal(cores_cpu_after(&cores, &allowed, first, i), order[i] - '0');
}

static void threads_take_other_cores_before_siblings(void **unused)
{
	static const char *const adjacent[] = {
		"0-1\n", "0-1\n", "2-3\n", "2-3\n", "4-5\n", "4-5\n"
	};
	static const char *const apart[] = { "0,3", "1,4", "2,5", "0,3", "1,4", "2,5" };
	static const char *const unknown[6] = { 0 };

	(void)unused;
	assert_order(adjacent, 0, -1, "0241350");
	assert_order(adjacent, 3, -1, "3405123");
	assert_order(adjacent, 0, 2, "034150");
	assert_order(apart, 4, -1, "4501234");
	assert_order(unknown, 4, -1, "4501234");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_member_runs_once_a_call),
		cmocka_unit_test(threads_take_other_cores_before_siblings),
		cmocka_unit_test(one_cpu_gets_no_team),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
