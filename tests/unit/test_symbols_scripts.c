#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#include "collector/symbols/perf_map.h"
#include "collector/symbols/script.h"
#include "tests/support/unit.h"

/* As "function|file|line", with a star for system code. */
static void assert_described(const char *entry, const char *expected)
{
	struct frame frame = { 0 };
	g_autofree char *text = NULL;

	script_describe(&frame, entry, true);
	text = g_strdup_printf("%s|%s|%u%s", frame.function, frame.file ? frame.file : "",
			       frame.line, frame.system ? "*" : "");
	frame_clear(&frame);
	assert_string_equal(text, expected);
}

static void entries_give_function_and_file(void **state)
{
	static const char *const cases[][2] = {
		{ "py::Cart.total:/no where/a:b.py", "Cart.total|/no where/a:b.py|0" },
		{ "py::loads:/usr/lib/python3.12/json/__init__.py",
		  "loads|/usr/lib/python3.12/json/__init__.py|0*" },
		{ "py::_load:<frozen importlib>", "_load|<frozen importlib>|0*" },
		{ "JS:*get size /my app/a.js:12:3", "get size|/my app/a.js|12" },
		{ "LazyCompile:~f file:///my%20app/a.mjs:2", "f|/my app/a.mjs|2" },
		{ "JS:^ /app/a.js:1:1", "(anonymous)|/app/a.js|1" },
		{ "JS:~read node:fs:441:22", "read|node:fs|441*" },
		{ "JS:*f /app/node_modules/x/i.js:1:1", "f|/app/node_modules/x/i.js|1*" },
		{ "Builtin:ArrayMap", "Builtin:ArrayMap||0*" },
		{ "int shop.Cart$Item.total(int, long)", "shop.Cart$Item.total|shop/Cart.java|0" },
		{ "void java.util.List.clear()", "java.util.List.clear|java/util/List.java|0*" },
		{ "StubRoutines (1)", "StubRoutines (1)||0*" },
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_described(cases[i][0], cases[i][1]);
}

static void any_entry_gives_a_name(void **state)
{
	static const char *const pieces[] = { "py::", "JS:", " ", ":", "1", "(",
					      ")",    ".",   "$", "a", "*", " file://" };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	(void)state;
	for (int round = 0; round < 20000; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		g_autofree char *exact = NULL;
		struct frame frame = { 0 };

		for (int n = g_rand_int_range(random, 0, 9); n > 0; n--)
			g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
		exact = g_strdup(text->str);
		script_describe(&frame, exact, true);
		assert_non_null(frame.function);
		frame_clear(&frame);
	}
}

static void a_map_is_read_only_if_it_is_this_process_s(void **state)
{
	g_autofree char *path = g_strdup_printf("/tmp/perf-%d.map", getpid());
	const struct utimbuf yesterday = { time(NULL) - 86400, time(NULL) - 86400 };
	struct perf_map_folders folders = { 0 };
	struct perf_map *map = perf_map_new(&folders, getpid());

	(void)state;
	assert_true(g_file_set_contents(path, "1000 10 of an earlier process\n", -1, NULL));
	assert_int_equal(utime(path, &yesterday), 0);
	assert_null(perf_map_find(map, 0x1008));

	assert_true(g_file_set_contents(path, "1000 10 the first name\n", -1, NULL));
	if (!geteuid() && !chown(path, 1, 1)) {
		assert_null(perf_map_find(map, 0x1008));
		assert_int_equal(chown(path, 0, 0), 0);
	}
	assert_string_equal(span_text(perf_map_find(map, 0x1008)), "the first name");

	assert_true(g_file_set_contents(path, "1000 10 anew\n2000 1", -1, NULL));
	assert_true(perf_map_update(map));
	assert_string_equal(span_text(perf_map_find(map, 0x1008)), "anew");
	assert_null(perf_map_find(map, 0x2000));
	g_unlink(path);
	perf_map_free(map);
	perf_map_folders_clear(&folders);
}

static void reused_memory_has_the_name_of_its_time(void **state)
{
	g_autofree char *path = g_strdup_printf("/tmp/perf-%d.map", getpid());
	struct perf_map_folders folders = { 0 };
	struct perf_map *map = perf_map_new(&folders, getpid());

	(void)state;
	assert_true(g_file_set_contents(path, "1004 8 first\n1000 20 second\n", -1, NULL));
	perf_map_meet(map, 0x1008);
	assert_true(g_file_set_contents(path, "1004 8 first\n1000 20 second\n1006 8 third\n", -1,
					NULL));
	perf_map_meet(map, 0x1009);
	assert_string_equal(span_text(perf_map_find(map, 0x1008)), "second");
	assert_string_equal(span_text(perf_map_find(map, 0x1009)), "third");
	g_unlink(path);
	perf_map_free(map);
	perf_map_folders_clear(&folders);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(entries_give_function_and_file),
		cmocka_unit_test(any_entry_gives_a_name),
		cmocka_unit_test(reused_memory_has_the_name_of_its_time),
		cmocka_unit_test(a_map_is_read_only_if_it_is_this_process_s),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
