/* The `pmu` source on the real kernel, whose software events stand in for hardware ones. */
#include <linux/perf_event.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/pmu/estimate.h"
#include "collector/pmu/landings.h"
#include "collector/recorder.h"
#include "kernels/kernel.h"
#include "tests/support/counted_run.h"
#include "tests/support/unit.h"

enum {
	PAGES = 256,
	ROUNDS = 300,
	THREADS = 40,
	GROUPS = 10,
	MOST_DESCRIPTORS = 16 * 2 * GROUPS + 40,
};

KERNEL_FUNCTION void spin(double seconds)
{
	for (double end = clock_thread_seconds() + seconds; clock_thread_seconds() < end;)
		for (unsigned i = 0; i < 100000; i++)
			KERNEL_KEEP(i);
}

/* With work between the faults, so that the clock sees it in user mode too. */
KERNEL_FUNCTION __attribute__((no_sanitize("address"))) void touch(volatile char *pages,
								   size_t page)
{
	for (size_t i = 0; i < PAGES; i++) {
		pages[i * page] = 1;
		for (unsigned k = 0; k < 5000; k++)
			KERNEL_KEEP(k);
	}
}

static int touch_and_spin(void)
{
	size_t page = (size_t)getpagesize();
	char *pages = mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			   -1, 0);

	madvise(pages, PAGES * page, MADV_NOHUGEPAGE);
	for (int round = 0; round < ROUNDS; round++) {
		touch(pages, page);
		madvise(pages, PAGES * page, MADV_DONTNEED);
		spin(0.001);
	}
	return 0;
}

static void *spin_until(void *done)
{
	while (!__atomic_load_n((bool *)done, __ATOMIC_RELAXED))
		spin(0.005);
	return NULL;
}

static size_t descriptors_of_parent(void)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/fd", getppid());
	g_autoptr(GDir) descriptors = g_dir_open(path, 0, NULL);
	size_t n = 0;

	while (g_dir_read_name(descriptors))
		n++;
	return n;
}

/* Runs on for a while once its parent, the recorder, has given counters to many threads. Fails if
 * that never happens, or takes more descriptors than a few threads need. */
static int start_threads(void)
{
	size_t before = descriptors_of_parent(), most = before;
	pthread_t threads[THREADS];
	double end = clock_seconds() + 30;
	bool done = false;

	for (size_t i = 0; i < THREADS; i++)
		pthread_create(&threads[i], NULL, spin_until, &done);
	while (clock_seconds() < end) {
		g_usleep(20000);

		size_t now = descriptors_of_parent();

		most = MAX(most, now);
		if (most > before + MOST_DESCRIPTORS / 2)
			end = fmin(end, clock_seconds() + 0.8);
	}
	__atomic_store_n(&done, true, __ATOMIC_RELAXED);
	for (size_t i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	return most <= before + MOST_DESCRIPTORS / 2 || most > before + MOST_DESCRIPTORS;
}

static struct recording *record(char *how)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	char *command[] = { self, how, NULL };
	struct event_table counters = { 0 };
	struct recording *recording = NULL;
	struct event event = { "pmu:time",
			       SOURCE_PMU,
			       EVENT_COUNTER,
			       .scale = 1,
			       .type = PERF_TYPE_SOFTWARE,
			       .config = PERF_COUNT_SW_TASK_CLOCK,
			       .most_rate = 1e9,
			       .groups = (1 << GROUPS) - 1 };
	int status;

	event_table_add(&counters, &event);
	event.denominator = event.name;
	event.config = PERF_COUNT_SW_PAGE_FAULTS;
	event.most_rate = 1e6;
	for (unsigned group = 0; group < GROUPS; group++) {
		g_autofree char *name = event.name = g_strdup_printf("pmu:faults%u", group);

		event.groups = 1U << group;
		event_table_add(&counters, &event);
	}
	assert_int_equal(
		recorder_run(&(struct recorder_options){ .capture = { .command = command,
								      .access = ACCESS_KERNEL,
								      .until_fd = -1 },
							 .sources = SOURCE_PMU,
							 .counters = &counters },
			     &recording, &status),
		0);
	assert_int_equal(status, 0);
	event_table_clear(&counters);
	return recording;
}

static double count_in(const struct recording *recording, const char *function, const char *event)
{
	return region_of(recording, function)->counts[event_table_find(&recording->events, event)];
}

static void events_go_to_the_function_that_caused_them(G_GNUC_UNUSED void **state)
{
	skip_without_perf();

	struct recording *recording = record("touch");

	assert_near(count_in(recording, "touch", "pmu:faults3") / (PAGES * ROUNDS), 1, 0.3);
	assert_true(count_in(recording, "spin", "pmu:faults3") < 0.05 * PAGES * ROUNDS);
	recording_free(recording);
}

static void a_few_threads_stand_for_all(G_GNUC_UNUSED void **state)
{
	skip_without_perf();

	struct recording *recording = record("threads");

	assert_near(count_in(recording, "spin", "pmu:time") * 1e-9 /
			    region_of(recording, "spin")->running,
		    1, 0.5);
	recording_free(recording);
}

static void overflows_follow_their_callers_time(G_GNUC_UNUSED void **state)
{
	struct landings landings = { 0 };
	unsigned found[4] = { 0 };

	g_random_set_seed(1);
	assert_int_equal(landings_find(&landings, 1, 100), NONE);
	for (unsigned i = 0; i < 4 * LANDINGS_KEPT; i++)
		landings_add(&landings, 1, i % 2 ? 500 : 100, i % 2 ? 2 : i % 8 == 0);
	landings_add(&landings, 2, 900, 3);
	for (unsigned i = 0; i < 1000; i++)
		found[landings_find(&landings, 1, 90 + i % 200)]++;
	assert_in_range(found[1], 200, 300);
	assert_int_equal(found[0] + found[1], 1000);
	assert_int_equal(landings_find(&landings, 1, 899), 2);
	assert_int_equal(landings_find(&landings, 7, 100), 3);
	landings_clear(&landings);
}

static void slow_code_has_some_of_a_denominator(G_GNUC_UNUSED void **state)
{
	struct estimate estimate = { 0 };

	*ARRAY_ADD(estimate.counters) = (struct estimate_counter){
		.below = NONE, .total = 1000, .share = 1, .divides = true
	};
	for (size_t site = 0; site < 2; site++)
		estimate_add_time(&estimate, site, site, 1);
	for (int i = 0; i < 9; i++)
		estimate_add_overflow(&estimate, 0, 0, 0, 100);
	assert_near(estimate_at(&estimate, 0, 0).count, 950, 1e-6);
	assert_near(estimate_at(&estimate, 1, 0).count, 50, 1e-6);
	estimate_clear(&estimate);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(events_go_to_the_function_that_caused_them),
		cmocka_unit_test(a_few_threads_stand_for_all),
		cmocka_unit_test(overflows_follow_their_callers_time),
		cmocka_unit_test(slow_code_has_some_of_a_denominator),
	};

	if (argc == 2)
		return strcmp(argv[1], "touch") ? start_threads() : touch_and_spin();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
