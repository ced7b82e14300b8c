#include <string.h>

#include "collector/symbols/maps.h"
#include "tests/support/stopped.h"
#include "tests/support/unit.h"

/* The order in tests/fixtures/symbols/data.c. */
enum {
	FIELD,
	CELL,
	LOCK,
	SCALAR,
	ZEROED,
	CONSTANT,
	STATIC,
	OWN,
	CALLERS,
	HEAP,
	MAPPED,
	GUARD
};

static uint64_t address_of(const struct stopped *program, size_t index)
{
	g_autofree char *path = g_build_filename(program->folder, "addresses", NULL);
	g_autofree char *bytes = NULL;
	uint64_t address;

	assert_true(g_file_get_contents(path, &bytes, NULL, NULL));
	memcpy(&address, bytes + index * sizeof(address), sizeof(address));
	return address;
}

/* Matches "object: description". */
static void assert_datum(struct stopped *program, size_t index, const char *pattern)
{
	struct data_address data =
		space_locate_data(program->space, &program->snapshot, address_of(program, index));
	g_autofree char *object = NULL, *description = NULL, *both = NULL;

	symbols_name_data(program->symbols, data, &object, &description);
	both = g_strdup_printf("%s: %s", object ? object : "", description ? description : "");
	assert_matches(both, pattern);
}

static void each_kind_is_named(void **state)
{
	static const char *const builds[] = {
		"echo x >input; gcc -O1 -g -o program \"$F/data.c\"",
		"gcc -O1 -gdwarf-4 -static -o program \"$F/data.c\"",
		"clang -O1 -g -o program \"$F/data.c\"",
	};
	struct stopped *program = *state;

	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(program, builds[i]);
		assert_datum(program, FIELD, "^stats: global, 128 bytes, at stats\\[1\\].jobs$");
		assert_datum(program, CELL, "at game.board.cells\\[2\\]\\[3\\]$");
		assert_datum(program, LOCK, "at game.lock$");
		assert_datum(program, SCALAR, "^counter: global, 8 bytes$");
		assert_datum(program, ZEROED, "^zeroed: global, 1024 KiB, at zeroed\\[900000\\]$");
		assert_datum(program, CONSTANT, "at table\\[2\\]$");
		assert_datum(program, STATIC, "^calls: .* at calls\\[1\\]$");
		assert_datum(program, OWN, "^: stack frame of publish$");
		assert_datum(program, CALLERS, "^: stack frame of main$");
		assert_datum(program, HEAP, "^: heap region of 64 MiB$");
		assert_datum(program, MAPPED, "/input: mapped file, \\d+ ");
		assert_datum(program, GUARD, "^: $");
	}
}

static void less_is_said_without_debug_data(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "gcc -O1 -o program \"$F/data.c\"");
	assert_datum(program, FIELD, "^stats: global, 128 bytes, at stats\\+24$");
	stopped_start(program, "strip program");
	assert_datum(program, FIELD, "^: global at program\\+0x[0-9a-f]+$");
}

static void fortran_counts_from_one_by_columns(void **state)
{
	struct stopped *program = *state;

	stopped_needs("gfortran");
	stopped_start(program, "gfortran -g -o program \"$F/names.f90\"");
	assert_datum(program, 0, "^grid: global, 160 bytes, at grid\\(2,3\\)$");
}

static void readable_and_constant_memory(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "echo x >input; gcc -O1 -o program \"$F/data.c\"");
	for (size_t i = FIELD; i <= GUARD; i++) {
		uint64_t address = address_of(program, i);

		assert_int_equal(space_may_read(program->space, address), i != GUARD);
		assert_int_equal(space_is_constant(program->space, address), i == CONSTANT);
	}
	assert_true(space_is_constant(program->space, program->snapshot.pc));
	assert_false(space_may_read(program->space, 0));
}

static void devices_are_told_from_memory(void **state)
{
	struct maps maps;

	(void)state;
	maps_parse(&maps, g_strdup("1000-2000 rw-s 00000000 00:05 7   /dev/dri/card0\n"
				   "2000-3000 r--p 00000000 00:00 0   [vvar]\n"
				   "3000-4000 rw-s 00000000 00:0e 9   anon_inode:[perf_event]\n"
				   "4000-5000 rw-s 00000000 00:01 3   /dev/zero (deleted)\n"
				   "5000-6000 rw-s 00000000 00:1a 4   /dev/shm/ring\n"
				   "6000-7000 rw-p 00000000 00:00 0 \n"
				   "7000-8000 r-xp 00002000 103:02 55 /a b/é.so (deleted)\n"
				   "8000-"));
	assert_int_equal(maps.all.n, 7);
	for (uint64_t page = 1; page <= 7; page++) {
		assert_int_equal(maps_find(&maps, page << 12)->device, page <= 3);
		assert_int_equal(maps_find(&maps, page << 12)->file, page == 5 || page == 7);
	}
	assert_string_equal(maps_find(&maps, 0x7fff)->path, "/a b/é.so");
	assert_int_equal(maps_find(&maps, 0x7fff)->inode, 55);
	assert_null(maps_find(&maps, 0x8000));
	maps_clear(&maps);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		STOPPED_TEST(each_kind_is_named),
		STOPPED_TEST(less_is_said_without_debug_data),
		STOPPED_TEST(fortran_counts_from_one_by_columns),
		STOPPED_TEST(readable_and_constant_memory),
		cmocka_unit_test(devices_are_told_from_memory),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
