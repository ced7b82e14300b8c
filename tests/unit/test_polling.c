#include <math.h>

#include "collector/capture/polling.h"
#include "tests/support/unit.h"

#define PERIOD 0.001

/* In microseconds from `now`. */
static int sleep_from(const struct polling *polling, double now)
{
	return (int)lround((polling_due(polling, PERIOD, now) - now) * 1e6);
}

static void looks_just_after_each_cpus_next_sample(G_GNUC_UNUSED void **state)
{
	struct polling polling = { .last_record = 100.0003 };

	polling_saw(&polling, 5, 100, PERIOD, 0);
	polling_saw(&polling, 0, 100.0003, PERIOD, 0);
	assert_in_range(sleep_from(&polling, 100.0004), 601, 650);
	/* The first has not come: its thread waits. The other still runs. */
	assert_in_range(sleep_from(&polling, 100.0011), 201, 250);
	assert_int_equal(sleep_from(&polling, 100.0014), 1000);
	ARRAY_FREE(polling.next_full);
}

static void sleeps_through_light_samples(G_GNUC_UNUSED void **state)
{
	struct polling polling = { .last_record = 100 };

	assert_true(polling_saw(&polling, 0, 100, PERIOD, 3));
	assert_in_range(sleep_from(&polling, 100.0001), 2901, 2950);
	assert_false(polling_saw(&polling, 0, 100.001, PERIOD, 1));
	assert_false(polling_saw(&polling, 0, 100.002, PERIOD, 1));
	assert_true(polling_saw(&polling, 0, 100.00299, PERIOD, 1));
	ARRAY_FREE(polling.next_full);
}

static void looks_less_often_at_an_idle_program(G_GNUC_UNUSED void **state)
{
	struct polling polling = { .last_record = 100 };

	assert_int_equal(sleep_from(&polling, 100.01), 1000);
	assert_in_range(sleep_from(&polling, 100.1), 2000, 5000);
	assert_int_equal(sleep_from(&polling, 3700), 10000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(looks_just_after_each_cpus_next_sample),
		cmocka_unit_test(sleeps_through_light_samples),
		cmocka_unit_test(looks_less_often_at_an_idle_program),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
