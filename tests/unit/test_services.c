/* The table of runtime services, and the time under them in a real process. */
#include <math.h>
#include <regex.h>
#include <string.h>

#include "base/clock.h"
#include "collector/recorder.h"
#include "collector/service_names.h"
#include "collector/service_table.h"
#include "tests/support/unit.h"

static void names_of_each_language_are_known(G_GNUC_UNUSED void **state)
{
	static const struct {
		const char *name;
		enum service service;
	} cases[] = {
		{ "__GI___libc_malloc", SERVICE_ALLOCATION },
		{ "___interceptor_malloc", SERVICE_ALLOCATION },
		{ "__interceptor_trampoline_malloc", SERVICE_ALLOCATION },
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
		{ "__strcmp_avx2", SERVICE_COMPARISON },
		{ "<[A] as core::slice::cmp::SlicePartialEq<B>>::equal", SERVICE_COMPARISON },
		{ "std::__cxx11::basic_string<char, std::char_traits<char> >::_M_append",
		  SERVICE_GROWTH },
		{ "std::__1::vector<int, std::__1::allocator<int> >::operator=", SERVICE_COPY },
		{ "std::operator>><char, std::char_traits<char> >", SERVICE_STREAM },
		{ "std::ostream::operator<<", SERVICE_CONVERSION },
		{ "std::__find_if<int*, __gnu_cxx::__ops::_Iter_equals_val<int const> >",
		  SERVICE_SEARCH },
		{ "std::_Sp_counted_base<(__gnu_cxx::_Lock_policy)2>::_M_release",
		  SERVICE_COUNTING },
		{ "std::_Rb_tree_increment", SERVICE_TREE },
		{ "__dynamic_cast", SERVICE_REFLECTION },
		{ "<alloc::vec::Vec<fn() -> u8, A> as core::clone::Clone>::clone", SERVICE_COPY },
		{ "alloc::raw_vec::RawVec<T,A>::reserve_for_push", SERVICE_GROWTH },
		{ "<alloc::raw_vec::RawVecInner>::finish_grow::<Global>", SERVICE_ALLOCATION },
		{ "<core::hash::sip::Hasher<S> as core::hash::Hasher>::write", SERVICE_HASH },
		{ "runtime.growslice", SERVICE_GROWTH },
		{ "runtime.concatstrings", SERVICE_COPY },
		{ "runtime.mapassign_faststr", SERVICE_HASH },
		{ "runtime.chansend1", SERVICE_HANDOVER },
		{ "mi_malloc", SERVICE_ALLOCATION },
		{ "std::deque<std::basic_string<char>::find>::size", NO_SERVICE },
		{ "std::operator<", NO_SERVICE },
		{ ">", NO_SERVICE },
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
	assert_int_equal(service_of_activity("Go's garbage collector"), SERVICE_COLLECTOR);
	assert_true(is_accessor("std::vector<int, std::allocator<int> >::operator[]"));
	assert_true(is_accessor("core::ptr::mut_ptr::<impl *mut T>::add"));
	assert_false(is_accessor("core::ptr::drop_in_place<alloc::string::String>"));
}

static void any_text_is_a_name(G_GNUC_UNUSED void **state)
{
	static const char *const pieces[] = { "<", ">", "::", "operator", "->",
					      "_", "@", "&",  "a",	  " " };
	g_autoptr(GRand) random = g_rand_new_with_seed(5);

	for (int i = 0; i < 3000; i++) {
		g_autoptr(GString) name = g_string_new(NULL);

		for (int n = g_rand_int_range(random, 0, 8); n > 0; n--)
			g_string_append(name,
					pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);

		g_autofree char *exact = g_strdup(name->str), *bare = service_bare_name(exact);

		assert_true(strlen(bare) <= name->len && !strchr(bare, '@'));
		assert_true(!strchr(bare, '<') || strstr(bare, "operator"));
	}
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
		cmocka_unit_test(any_text_is_a_name),
		cmocka_unit_test(time_goes_to_the_service_that_was_called),
	};

	if (argc == 1)
		return cmocka_run_group_tests(tests, NULL, NULL);
	for (double end = clock_thread_seconds() + 0.4; clock_thread_seconds() < end;)
		for (int i = 0; i < 100; i++)
			jobs[(size_t)(*argv[1] - '0') % G_N_ELEMENTS(jobs)]();
	return 0;
}
