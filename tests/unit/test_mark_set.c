/* A set of more marks than one word holds, against an array of flags. */
#include <glib.h>

#include "tests/support/unit.h"

enum {
	MARK_LAST = 199,
	MARK_COUNT
};
#include "collector/probe/counts/mark_set.h"

static void a_set_holds_any_number_of_marks(G_GNUC_UNUSED void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	const struct mark_set last = ONLY_MARK(LAST);
	struct mark_set set = { 0 };
	bool flags[MARK_COUNT] = { 0 };

	for (int step = 0; step < 2000; step++) {
		unsigned chosen = (unsigned)g_rand_int_range(random, 0, MARK_COUNT);
		size_t unvisited = 0;

		flags[chosen] = g_rand_boolean(random);
		marks_remove(&set, chosen);
		marks_add(&set, chosen, flags[chosen]);
		for (unsigned mark = 0; mark < MARK_COUNT; mark++) {
			assert_int_equal(marks_have(&set, mark), flags[mark]);
			unvisited += flags[mark];
		}
		MARKS_EACH(mark, set)
			unvisited -= flags[mark] ? 1 : MARK_COUNT;
		assert_int_equal(unvisited, 0);
	}
	marks_join(&set, last);
	assert_true(HAS_MARK(set, LAST));
	set = marks_common(set, last);
	MARKS_EACH(mark, set)
		assert_int_equal(mark, MARK_LAST);
	UNMARK(set, LAST);
	assert_false(HAS_MARK(set, LAST));
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(a_set_holds_any_number_of_marks) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
