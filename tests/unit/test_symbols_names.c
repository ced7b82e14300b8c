#include <string.h>
#include <sys/ptrace.h>

#include "collector/symbols/demangle.h"
#include "tests/support/stopped.h"
#include "tests/support/unit.h"

#define SPLIT "objcopy --only-keep-debug program program.debug; strip program; "
#define LIBRARY "gcc -O2 -g -DLIBRARY -shared -fPIC -o library.so \"$F/chain.c\"; "

static void assert_line(struct stopped *program, const char *function, unsigned line)
{
	const struct frame *frame = stopped_frame(program, function);

	assert_matches(frame->file, "^/.*/(chain|names)\\.\\w+$");
	assert_int_equal(frame->line, line);
}

static void assert_chain(struct stopped *program)
{
	assert_matches(stopped_backtrace(program),
		       "^(\\(\\S+\\) )+inlined\\* middle (outer\\*? )main ");
	assert_line(program, "inlined", 8);
	assert_line(program, "middle", 13);
	assert_line(program, "outer", 18);
}

/* The return address into the first function outside system libraries. */
static struct code_address own_code(struct stopped *program)
{
	uint64_t addresses[16];
	size_t n = space_unwind(program->space, &program->snapshot, addresses, 16);
	struct code_address code = { 0 };

	for (size_t i = 1;
	     i < n && (!code.module || symbols_is_system(program->symbols, code.module)); i++)
		code = space_locate_code(program->space, addresses[i] - 1);
	return code;
}

static void every_way_to_build_gives_the_lines(void **state)
{
	static const char *const builds[] = {
		"gcc -O2 -gdwarf-5 -o program \"$F/chain.c\"",
		"gcc -O3 -gdwarf-4 -gz -no-pie -o program \"$F/chain.c\"",
		"gcc -O2 -g -static -o program \"$F/chain.c\"",
		"gcc -O2 -g -flto -o program \"$F/chain.c\"",
		"gcc -O2 -g -fno-asynchronous-unwind-tables -o program \"$F/chain.c\"",
		"gcc -O2 -g -gsplit-dwarf -o program \"$F/chain.c\"",
		"clang -O2 -gdwarf-5 -ffunction-sections -o program \"$F/chain.c\"",
		"cp \"$F/chain.c\" .; clang -O0 -gdwarf-4 -o program chain.c",
		"gcc -O2 -g -o program \"$F/chain.c\"; " SPLIT
		"objcopy --add-gnu-debuglink=program.debug program",
		"gcc -O2 -g -Wl,--build-id=none -o program \"$F/chain.c\"; " SPLIT
		"objcopy --add-gnu-debuglink=program.debug program",
		"gcc -O2 -g -Wl,--build-id=0xabcdef01 -o program \"$F/chain.c\"; " SPLIT
		"mkdir -p .build-id/ab; mv program.debug .build-id/ab/cdef01.debug",
	};
	struct stopped *program = *state;

	g_setenv("ADVISE_DEBUG_PATH", program->folder, TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(program, builds[i]);
		assert_chain(program);
	}
	g_unsetenv("ADVISE_DEBUG_PATH");
}

static void a_stripped_program_has_offsets_and_bounds(void **state)
{
	struct stopped *program = *state;
	uint64_t start, end, found_start, found_end;
	const struct frame *frame;
	struct code_address code;
	size_t n;

	stopped_start(program, "gcc -O2 -g -o program \"$F/chain.c\"");
	assert_true(symbols_function(program->symbols, own_code(program), &start, &end));

	/* The debug file is of another build, and must not be believed. */
	stopped_start(program, SPLIT "objcopy --add-gnu-debuglink=program.debug program; "
				     "gcc -O0 -g -o program.debug \"$F/chain.c\"");
	code = own_code(program);
	frame = symbols_frames(program->symbols, code, true, &n);
	assert_int_equal(n, 1);
	assert_null(frame->function);
	assert_null(frame->file);
	assert_false(frame->system);
	assert_string_equal(frame->module, space_executable(program->space));
	assert_in_range(frame->offset, start, end);
	assert_true(symbols_function(program->symbols, code, &found_start, &found_end));
	assert_int_equal(found_start, start);
	assert_int_equal(found_end, end);
}

/* Those of the three functions of twins.c, with spaces between. */
static char *fingerprints(struct stopped *program, const char *options, uint64_t *last_offset)
{
	g_autofree char *build = g_strdup_printf("gcc -s %s -o program \"$F/twins.c\"", options);
	GString *all = g_string_new(NULL);
	size_t n;

	stopped_start(program, build);
	for (int i = 0; i < 3; i++) {
		struct code_address code = own_code(program);

		g_string_append_printf(all, "%s ",
				       symbols_frames(program->symbols, code, i, &n)->fingerprint);
		*last_offset = code.offset;
		assert_int_equal(stopped_resume(program, PTRACE_CONT), i < 2);
	}
	return g_string_free(all, FALSE);
}

static void nameless_functions_are_told_apart_wherever_they_lie(void **state)
{
	static const char *const builds[] = { "-O2", "-O1 -fno-pie -no-pie", "-O0 -fno-plt" };

	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		g_autofree char *changed = g_strconcat(builds[i], " -DMOVED", NULL);
		uint64_t offset, moved_offset;
		g_autofree char *before = fingerprints(*state, builds[i], &offset);
		g_autofree char *after = fingerprints(*state, changed, &moved_offset);

		assert_matches(before, "^(\\w{8}) (?!\\1)(\\w{8}) (?!\\1|\\2)\\w{8} $");
		assert_int_not_equal(offset, moved_offset);
		assert_string_equal(before, after);
	}
}

static void a_library_loaded_later_is_found(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, LIBRARY "gcc -O2 -o program \"$F/loader.c\"");
	assert_matches(stopped_backtrace(program), "\\) main ");
	assert_true(stopped_resume(program, PTRACE_CONT));
	g_usleep(100000); /* for the limit on reading the maps */
	assert_chain(program);
	assert_matches(stopped_frame(program, "outer")->module, "/library.so$");
}

static void a_deleted_program_is_read(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "gcc -O2 -g -o program \"$F/chain.c\"");
	assert_true(stopped_shell(program, "rm program; gcc -o program \"$F/loader.c\""));
	assert_chain(program);
	assert_matches(space_executable(program->space), "/program$");
}

static void another_mount_namespace_is_seen_through(void **state)
{
	struct stopped *program = *state;

	if (!stopped_shell(program, "mkdir inside; unshare -Urm mount -t tmpfs none inside"))
		skip();
	stopped_start(
		program, LIBRARY
		"gcc -O2 -o loader \"$F/loader.c\"; "
		"echo '#!/bin/sh\nexec unshare -Urm sh -c \"mount -t tmpfs none inside; "
		"cp library.so inside; cd inside; exec ../loader\"' >program; chmod +x program");
	/* Each of the later execs traps too, and then the loader itself. */
	for (int i = 0; i < 4; i++)
		assert_true(stopped_resume(program, PTRACE_CONT));
	assert_chain(program);
	assert_matches(stopped_frame(program, "outer")->module, "/inside/library.so$");
}

static void a_file_rewritten_in_place_is_not_read(void **state)
{
	struct stopped *program = *state;
	struct code_address code;
	size_t n;

	stopped_start(program, "gcc -O2 -g -o program \"$F/chain.c\"");
	code = own_code(program);
	stopped_end(program);
	assert_true(stopped_shell(program, ": >program"));
	assert_null(symbols_frames(program->symbols, code, true, &n)->function);
}

/* The debug file is damaged, since a damaged program would not run. */
static void damaged_debug_data_does_no_harm(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct stopped *program = *state;
	g_autofree char *path = g_build_filename(program->folder, "program.debug", NULL);
	g_autofree char *intact = NULL;
	size_t size, complete = 0, rounds = 200;

	stopped_start(program, "gcc -O2 -g -o program \"$F/chain.c\"; " SPLIT
			       "objcopy --add-gnu-debuglink=program.debug program");
	assert_true(g_file_get_contents(path, &intact, &size, NULL));
	for (size_t round = 0; round < rounds; round++) {
		g_autofree char *damaged = g_memdup2(intact, size);

		for (int i = 0; i < 20; i++)
			damaged[g_rand_int(random) % size] = (char)g_rand_int(random);
		assert_true(g_file_set_contents_full(path, damaged, round % 10 ? size : size / 2,
						     G_FILE_SET_CONTENTS_NONE, 0600, NULL));
		symbols_free(program->symbols);
		program->symbols = symbols_new();
		program->space = symbols_space(program->symbols, program->pid);
		assert_non_null(strstr(stopped_backtrace(program), "(raise) "));
		complete += strstr(stopped_backtrace(program), "inlined* middle") != NULL;
	}
	assert_in_range(complete, 1, rounds - 1);
}

static void only_source_older_than_the_binary_is_hashed(void **state)
{
	struct stopped *program = *state;
	g_autofree char *check = NULL;

	stopped_start(program, "cp \"$F/chain.c\" .; gcc -O2 -g -o program chain.c");
	check = g_strdup_printf("echo '%s  chain.c' | sha256sum --quiet -c",
				stopped_frame(program, "outer")->source_hash);
	assert_true(stopped_shell(program, check));
	stopped_start(program, "touch -d @1 program");
	assert_non_null(stopped_frame(program, "outer")->source_hash);
	stopped_start(program, "touch -d '1 minute' chain.c");
	assert_null(stopped_frame(program, "outer")->source_hash);
}

static void cpp_and_openmp(void **state)
{
	struct stopped *program = *state;

	stopped_needs("g++");
	stopped_start(program, "g++ -O2 -g -fopenmp -o program \"$F/names.cpp\"");
	assert_matches(stopped_backtrace(program),
		       "operator\\(\\)\\* \\(std::for_each<.*\\*\\) shop::Cart<int>::total main "
		       "\\(GOMP_parallel\\) main ");
	assert_line(program, "shop::Cart<int>::total", 11);
	assert_line(program, "main", 22);
}

static void rust(void **state)
{
	struct stopped *program = *state;

	stopped_needs("rustc");
	stopped_start(program, "rustc -O -g -o program \"$F/names.rs\"");
	assert_matches(stopped_backtrace(program),
		       "names::work::\\{+closure\\S*\\* \\(.*\\*\\) names::work names::main \\(");
	assert_line(program, "names::work", 7);
}

static void fortran(void **state)
{
	struct stopped *program = *state;

	stopped_needs("gfortran");
	stopped_start(program, "gfortran -g -o program \"$F/names.f90\"");
	assert_matches(stopped_backtrace(program), "\\) relax advance weather main ");
	assert_line(program, "relax", 13);
}

static void go(void **state)
{
	struct stopped *program = *state;

	stopped_needs("go");
	stopped_start(
		program,
		"GOCACHE=\"$PWD/cache\" GOTOOLCHAIN=local go build -o program \"$F/names.go\"");
	assert_matches(
		stopped_backtrace(program),
		"^\\(.*\\(syscall.Tgkill\\*?\\) main.\\(\\*cart\\).part main.main \\(runtime.main\\)");
	assert_line(program, "main.(*cart).part", 14);
}

static void names_are_as_in_the_source(void **state)
{
	static const char *const cases[][2] = {
		{ "scan.constprop.0.isra.0", "scan" },
		{ "scan.part.3.cold", "scan" },
		{ "main._omp_fn.2", "main" },
		{ ".omp_outlined.", ".omp_outlined." },
		{ "memcpy@@GLIBC_2.14", "memcpy" },
		{ "_ZN4shop4Cart5totalEiPKc.cold", "shop::Cart::total" },
		{ "_ZN12_GLOBAL__N_14nameB5cxx11Ev", "name" },
		{ "_ZN3app4work17h0123456789abcdefE.llvm.123", "app::work" },
		{ "_RNvCs1234_3app4work", "app::work" },
		{ "__physics_MOD_relax", "relax" },
		{ "_Z", "_Z" },
		{ "f", "f" },
		{ "", "" },
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *name = demangle(cases[i][0]);

		assert_string_equal(name, cases[i][1]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		STOPPED_TEST(every_way_to_build_gives_the_lines),
		STOPPED_TEST(a_stripped_program_has_offsets_and_bounds),
		STOPPED_TEST(nameless_functions_are_told_apart_wherever_they_lie),
		STOPPED_TEST(a_library_loaded_later_is_found),
		STOPPED_TEST(a_deleted_program_is_read),
		STOPPED_TEST(another_mount_namespace_is_seen_through),
		STOPPED_TEST(a_file_rewritten_in_place_is_not_read),
		STOPPED_TEST(damaged_debug_data_does_no_harm),
		STOPPED_TEST(only_source_older_than_the_binary_is_hashed),
		STOPPED_TEST(cpp_and_openmp),
		STOPPED_TEST(rust),
		STOPPED_TEST(fortran),
		STOPPED_TEST(go),
		cmocka_unit_test(names_are_as_in_the_source),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
