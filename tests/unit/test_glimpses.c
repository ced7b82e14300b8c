#include <glib.h>
#include <math.h>

#include "collector/capture/glimpses.h"
#include "tests/support/unit.h"

#define STEP 1e-5

/* Plays one busy CPU for two seconds, with a new thread every `life`, and a reader that wakes up to
 * `lateness` late. Returns the time that the glimpses' samples stand for. */
static double play(double period, double life, double lateness, GRand *random, size_t *samples)
{
	struct glimpses glimpses = { .least_starts = 8 };
	double seen = 0, age = 0, fine = 0, wake = 0;
	size_t taken = 0;

	*samples = 0;
	for (int step = 0; step < 200000; step++) {
		double now = 100 + step * STEP;

		if (floor((age + STEP) / period) > floor(age / period))
			glimpses_saw_period(&glimpses);
		age += STEP;
		if (age >= life) {
			age = 0;
			glimpses_saw_thread(&glimpses);
		}
		fine += glimpses.open ? STEP : 0;
		if (fine >= GLIMPSE_PERIOD) {
			fine -= GLIMPSE_PERIOD;
			taken++;
		}
		if (now < wake)
			continue;
		if (glimpses.open) {
			glimpses_close(&glimpses, period, now);
			seen += (double)taken * glimpses.sample_seconds;
			*samples += taken;
			taken = 0;
		}
		if (glimpses_plan(&glimpses, period, now))
			glimpses_open(&glimpses, now);
		wake = (glimpses.needed ? glimpses.due : now + 0.001) +
		       g_rand_double_range(random, 0, lateness);
	}
	return seen;
}

static void samples_add_up_to_the_time_of_brief_threads(G_GNUC_UNUSED void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 20; round++) {
		double period = g_rand_double_range(random, 0.0008, 0.007);
		double life = g_rand_double_range(random, 0.0002, 0.004);
		size_t samples;

		assert_near(play(period, life, round % 2 ? 0.002 : 0.0001, random, &samples), 2,
			    0.2);
		if (round % 2 == 0)
			assert_true((double)samples < 1.5 * 2 / period);
	}
}

static void lasting_threads_need_none(G_GNUC_UNUSED void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	size_t samples;

	play(0.001, 0.1, 0.0001, random, &samples);
	assert_int_equal(samples, 0);
}

/* Whether a second of processes, one after the other, ever asks for glimpses. Every 50th lives
 * twice as long. */
static bool processes_need_them(double life, double period)
{
	struct glimpses glimpses = { .least_starts = 8 };
	bool needed = false;

	for (int i = 1; i * life < 1; i++) {
		glimpses_saw_process(&glimpses, i % 50 ? life : 2 * life, 0.001, period);
		needed |= glimpses_plan(&glimpses, period, 100 + i * life);
	}
	return needed;
}

static void only_processes_that_outlive_their_start_need_them(G_GNUC_UNUSED void **state)
{
	for (int milliseconds = 1; milliseconds < 30; milliseconds *= 3) {
		assert_false(processes_need_them(0.0007, milliseconds * 1e-3));
		assert_true(processes_need_them(0.002, milliseconds * 1e-3));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(samples_add_up_to_the_time_of_brief_threads),
		cmocka_unit_test(lasting_threads_need_none),
		cmocka_unit_test(only_processes_that_outlive_their_start_need_them),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
