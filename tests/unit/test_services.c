/* The table of runtime services, and the time under them in a real process. */
#include <math.h>
#include <regex.h>
#include <string.h>

#include "base/clock.h"
#include "collector/recorder.h"
#include "collector/service_table.h"
#include "tests/support/unit.h"

static void names_of_each_language_are_known(G_GNUC_UNUSED void **state)
{
	static const struct {
		const char *name;
		enum service service;
	} cases[] = {
		{ "__GI___libc_malloc", SERVICE_ALLOCATION },
		{ "operator delete[]", SERVICE_ALLOCATION },
		{ "free@plt", SERVICE_ALLOCATION },
		{ "__memmove_avx_unaligned_erms", SERVICE_COPY },
		{ "runtime.memclrNoHeapPointers", SERVICE_FILL },
		{ "__rawmemchr_evex", SERVICE_SCAN },
		{ "__isoc99_sscanf", SERVICE_CONVERSION },
		{ "std::ostream::_M_insert<double>", SERVICE_CONVERSION },
		{ "_gfortran_transfer_real_write", SERVICE_CONVERSION },
		{ "core::fmt::write", SERVICE_CONVERSION },
		{ "<f64 as core::str::traits::FromStr>::from_str", SERVICE_CONVERSION },
		{ "std::ostream::put", SERVICE_STREAM },
		{ "_IO_getc", SERVICE_STREAM },
		{ "math.Pow", SERVICE_MATH },
		{ "_Unwind_RaiseException", SERVICE_UNWINDING },
		{ "sync.(*Mutex).Lock", SERVICE_LOCK },
		{ "GOMP_barrier", SERVICE_TEAM },
		{ "regexp.MustCompile", SERVICE_PATTERN },
		{ "localtime_r", SERVICE_LOCALE },
		{ "qsort_r", SERVICE_SORT },
		{ "getcwd", NO_SERVICE },
		{ "freeaddrinfo", NO_SERVICE },
		{ "__libc_start_main", NO_SERVICE },
		{ "std::panicking::try", NO_SERVICE },
		{ "", NO_SERVICE },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		if (service_of_function(cases[i].name) != cases[i].service)
			fail_msg("%s is of the wrong kind", cases[i].name);
	assert_int_equal(service_of_library("/lib/libm.so.6", NULL), SERVICE_MATH);
	assert_int_equal(service_of_library("/lib/libm.so.6", "fesetround"), NO_SERVICE);
	assert_int_equal(service_of_library("/lib/libmagic.so.1", NULL), NO_SERVICE);
}

static void compile_pattern(void)
{
	regex_t pattern;

	if (!regcomp(&pattern, "([a-z]+|[0-9]{2,9})*x", REG_EXTENDED))
		regfree(&pattern);
}

static void compute_powers(void)
{
	for (volatile double x = 1; x < 100;)
		x += pow(x, 0.01);
}

/* The user's own function, with a name from the table. */
__attribute__((noinline)) static void memset_by_hand(void)
{
	for (volatile int i = 0; i < 5000; i++)
		continue;
}

static void (*const jobs[])(void) = { compile_pattern, compute_powers, memset_by_hand };

static struct recording *record_job(char *number)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	char *const command[] = { self, number, NULL };
	const struct recorder_options options = {
		.capture = { .command = command, .access = ACCESS_USER, .until_fd = -1 },
		.sources = SOURCE_PROBE,
	};
	struct recording *recording = NULL;
	int status;

	assert_int_equal(recorder_run(&options, &recording, &status), 0);
	return recording;
}

static double share_of(const struct recording *recording, const char *name)
{
	size_t event = event_table_find(&recording->events, name);
	double total = 0, running = 0;

	assert_int_not_equal(event, NONE);
	ARRAY_EACH(region, recording->regions) {
		total += region->counts[event];
		running += region->running;
	}
	return total / running;
}

static void time_goes_to_the_service_that_was_called(G_GNUC_UNUSED void **state)
{
	struct recording *patterns = record_job("0"), *powers = record_job("1");
	struct recording *own = record_job("2");

	assert_true(share_of(patterns, "probe:time-for-pattern-compiler") > 0.4);
	assert_true(share_of(patterns, "probe:time-in-allocator") >
		    share_of(patterns, "probe:time-for-allocator"));
	assert_true(share_of(powers, "probe:time-in-math-function") > 0.3);
	assert_true(share_of(own, "probe:time-in-memory-fill") < 0.2);
	recording_free(patterns);
	recording_free(powers);
	recording_free(own);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_of_each_language_are_known),
		cmocka_unit_test(time_goes_to_the_service_that_was_called),
	};

	if (argc == 1)
		return cmocka_run_group_tests(tests, NULL, NULL);
	for (double end = clock_thread_seconds() + 0.4; clock_thread_seconds() < end;)
		for (int i = 0; i < 100; i++)
			jobs[(size_t)(*argv[1] - '0') % G_N_ELEMENTS(jobs)]();
	return 0;
}
