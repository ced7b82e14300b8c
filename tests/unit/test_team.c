#include "kernels/support/threads.h"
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

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_member_runs_once_a_call),
		cmocka_unit_test(one_cpu_gets_no_team),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
