/* A perf sample lacks TPIDR_EL0, so the capture looks for it in the thread's memory. */
#include <pthread.h>
#include <unistd.h>

#include "collector/capture/arch.h"
#include "tests/support/unit.h"

static void *error_of_search(void *unused)
{
	(void)unused;
	return (void *)(arch_find_thread_pointer(gettid()) - (uintptr_t)__builtin_thread_pointer());
}

static void test_found_in_every_thread(void **state)
{
	pthread_t thread;
	void *error;

	(void)state;
	assert_null(error_of_search(NULL));
	assert_int_equal(pthread_create(&thread, NULL, error_of_search, NULL), 0);
	assert_int_equal(pthread_join(thread, &error), 0);
	assert_null(error);
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_found_in_every_thread) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
