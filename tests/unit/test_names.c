#include <string.h>

#include "profile/names.h"
#include "tests/support/unit.h"

static void names_are_short(void **state)
{
	static const char *const cases[][2] = {
		{ "std::__cxx11::basic_regex<char, std::__cxx11::regex_traits<char> >::basic_regex",
		  "std::regex::regex" },
		{ "std::__1::basic_string<wchar_t, std::__1::char_traits<wchar_t> >::~basic_string",
		  "std::wstring::~wstring" },
		{ "std::basic_string<int>::size", "std::basic_string::size" },
		{ "std::vector<A, std::allocator<A> >::operator[]", "std::vector::operator[]" },
		{ "std::operator<< <std::char_traits<char> >", "std::operator<<" },
		{ "shop::operator< <int>", "shop::operator<" },
		{ "call<&A::operator<, 1>::operator->", "call::operator->" },
		{ "operator new[]", "operator new[]" },
		{ "cooperator<int>::run", "cooperator::run" },
		{ "A::sum(int) const::{lambda(int, int)#1}::operator()",
		  "A::sum::{lambda#1}::operator()" },
		{ "name[abi:v2]", "name" },
		{ "<alloc::vec::Vec<T,A> as core::ops::Drop>::drop", "alloc::vec::Vec::drop" },
		{ "core::slice::<impl [T]>::sort", "core::slice::sort" },
		{ "<[u8] as app::Sum>::sum", "[u8]::sum" },
		{ "app::apply::<fn(u8) -> u8>::{closure#0}", "app::apply::{closure#0}" },
		{ "main.(*list[go.shape.int]).push", "main.(*list).push" },
		{ "[plt]", "[plt]" },
		{ "<>", "<>" },
		{ "", "" },
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *name = name_shorten(cases[i][0]);

		assert_string_equal(name, cases[i][1]);
	}
	assert_null(name_shorten(NULL));
}

static void any_text_gives_a_name_that_is_no_longer(void **state)
{
	static const char *const pieces[] = { "<", ">", "(",  ")", "[",	 "]",	   " as ",
					      ".", "a", "::", " ", "->", " const", "operator" };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	(void)state;
	for (int round = 0; round < 20000; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		g_autofree char *exact = NULL, *name = NULL;

		for (int n = g_rand_int_range(random, 1, 12); n > 0; n--)
			g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
		exact = g_strdup(text->str);
		name = name_shorten(exact);
		assert_in_range(strlen(name), 1, text->len);
	}
}

static void assert_named(struct frame frame, const char *expected)
{
	g_autofree char *name = frame_name(&frame);

	assert_string_equal(name, expected);
}

static void every_frame_has_a_name(void **state)
{
	(void)state;
	assert_named((struct frame){ .function = "sum<int>" }, "sum");
	assert_named((struct frame){ .function = "<module>", .script = true }, "<module>");
	assert_named((struct frame){ .fingerprint = "3fa9c2d1" }, "unnamed_3fa9c2d1");
	assert_named((struct frame){ .module = "/bin/app", .offset = 0x1f }, "app+0x1f");
	assert_named((struct frame){ 0 }, "[unknown]");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_are_short),
		cmocka_unit_test(any_text_gives_a_name_that_is_no_longer),
		cmocka_unit_test(every_frame_has_a_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
