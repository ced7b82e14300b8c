#include "tests/support/unit.h"

#include "base/error.h"
#include "base/map.h"
#include "base/text.h"

static void map_agrees_with_an_array(void **state)
{
	enum {
		KEYS = 3000
	};
	GRand *random = g_rand_new_with_seed(1);
	size_t expected[KEYS];
	struct map map = { 0 };

	memset(expected, 0xff, sizeof(expected));
	for (size_t round = 0; round < 20000; round++) {
		uint64_t key = (uint64_t)g_rand_int_range(random, 0, KEYS);

		assert_int_equal(map_get(&map, key << 40), expected[key]);
		map_put(&map, key << 40, expected[key] = round);
	}
	map_clear(&map);
	assert_int_equal(map_get(&map, 0), NONE);
	g_rand_free(random);
	(void)state;
}

static void printable_text_has_no_controls(void **state)
{
	GRand *random = g_rand_new_with_seed(2);
	char *safe = text_printable("é\t\033[2J\xff");

	assert_string_equal(safe, "é \uFFFD[2J\uFFFD");
	g_free(safe);
	for (int round = 0; round < 2000; round++) {
		char raw[17] = { 0 };

		for (size_t i = 0; i < 16; i++)
			raw[i] = (char)g_rand_int_range(random, 1, 256);
		safe = text_printable(raw);
		assert_true(g_utf8_validate(safe, -1, NULL));
		for (const char *at = safe; *at; at = g_utf8_next_char(at))
			assert_false(g_unichar_iscntrl(g_utf8_get_char(at)));
		g_free(safe);
	}
	g_rand_free(random);
	(void)state;
}

static void an_error_can_wrap_the_last_one(void **state)
{
	error_set(-1, "inner");
	assert_int_equal(error_set(-2, "outer: %s", error_text()), -2);
	assert_string_equal(error_text(), "outer: inner");
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(map_agrees_with_an_array),
		cmocka_unit_test(printable_text_has_no_controls),
		cmocka_unit_test(an_error_can_wrap_the_last_one),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
