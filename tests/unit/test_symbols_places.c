/* Whose code a frame is, and what it calls. */
#include <string.h>
#include <sys/ptrace.h>

#include "collector/symbols/go_table.h"
#include "collector/symbols/system.h"
#include "profile/names.h"
#include "tests/support/stopped.h"
#include "tests/support/unit.h"

#define GO_BUILD "GOCACHE=\"$PWD/cache\" GOTOOLCHAIN=local go build -o program "
/* A copy of the C library for which no debug file can be found. */
#define BARE_LIBC                                                                                  \
	"objcopy -R .note.gnu.build-id -R .gnu_debuglink \"$(gcc -print-file-name=libc.so.6)\" "   \
	"libc.so.6; "

static void assert_call(struct stopped *program, const char *function, unsigned line,
			const char *callee)
{
	const struct frame *frame = stopped_frame(program, function);

	assert_false(frame->system);
	assert_int_equal(frame->line, line);
	assert_matches(frame->callee, callee);
}

static void callees_and_tail_callers_are_named(void **state)
{
	static const char *const builds[] = {
		"gcc -O2 -g -o program \"$F/calls.c\"",
		(BARE_LIBC "gcc -O2 -g -Wl,-rpath,'$ORIGIN' -o program \"$F/calls.c\""),
		"gcc -O2 -g -fno-pie -no-pie -Wl,-z,now -o program \"$F/calls.c\"",
		"clang -O2 -g -Dnoipa=noinline -o program \"$F/calls.c\"",
#ifdef __x86_64__
		"gcc -O2 -g -fno-plt -o program \"$F/calls.c\"",
		"gcc -O2 -g -fcf-protection -Wl,-z,ibtplt -o program \"$F/calls.c\"",
#endif
		"gcc -O2 -g -static -o program \"$F/calls.c\"",
	};
	struct stopped *program = *state;

	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(program, builds[i]);
		assert_call(program, "parse", 23, "^sscanf$");
		assert_true(stopped_resume(program, PTRACE_CONT));
		assert_matches(stopped_backtrace(program),
			       "\\(\\w*mem(move|cpy)\\w*\\) shift main ");
		assert_call(program, "shift", 28, "^memmove$");
		assert_true(stopped_resume(program, PTRACE_CONT));
		assert_matches(stopped_backtrace(program),
			       "\\(\\w*strcmp\\w*\\) by_name (\\(\\S+\\) )+sort main ");
		assert_call(program, "by_name", 33, "^strcmp$");
		assert_call(program, "sort", 40, "^qsort$");
		assert_true(stopped_resume(program, PTRACE_CONT));
		assert_matches(stopped_backtrace(program), "\\(\\w*strlen\\w*\\) measure main ");
	}
}

static void a_static_c_library_is_system_code_without_lines(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "gcc -O2 -static -o program \"$F/chain.c\"");
	assert_matches(stopped_backtrace(program), "^(\\(\\S+\\) )+middle (outer )?main \\(");
	stopped_start(program, "strip program");
	assert_matches(stopped_backtrace(program), "^(\\(\\?\\) )+(\\? ){2,3}\\(");
}

static void what_the_compiler_wrote_is_no_place(void **state)
{
	static const char *const builds[] = {
		"g++ -O0 -g -o program \"$F/implicit.cpp\"",
		"g++ -O2 -g -o program \"$F/implicit.cpp\"",
		"clang++ -O2 -g -o program \"$F/implicit.cpp\"",
	};

	stopped_needs("g++");
	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(*state, builds[i]);
		assert_matches(stopped_backtrace(*state),
			       " Part::operator=\\*? \\(Whole::operator=\\*?\\) \\(.*\\) main ");
	}
}

static void standard_libraries_are_known_by_name(void **state)
{
	stopped_needs("g++");
	stopped_start(*state, "g++ -O0 -o program \"$F/implicit.cpp\"");
	assert_matches(stopped_backtrace(*state), "operator= \\(std::.*erase\\) main ");
	stopped_needs("rustc");
	stopped_start(*state, "rustc -o program \"$F/names.rs\"");
	assert_matches(stopped_backtrace(*state),
		       "closure\\S* \\(.*core::.*\\) names::work names::main \\(core::");
}

static void go_is_read_from_its_own_table(void **state)
{
	static const char *const builds[] = {
		GO_BUILD "\"$F/callback.go\"",
		GO_BUILD "-ldflags='-s -w' \"$F/callback.go\"",
		GO_BUILD "-ldflags='-s -w -linkmode=external' \"$F/callback.go\"",
		GO_BUILD "-ldflags='-s -w' -trimpath -buildmode=pie \"$F/callback.go\"",
	};
	struct stopped *program = *state;

	stopped_needs("go");
	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(program, builds[i]);
		assert_matches(
			stopped_backtrace(program),
			"^(\\(\\S+\\) )+main.trap\\*? main.inlined\\* main.main.func1 "
			"(\\(sort\\S+\\) )+main.main \\(runtime.main\\) \\(runtime.goexit\\) $");
		assert_matches(stopped_frame(program, "main.inlined")->file, "/callback.go$");
		assert_int_equal(stopped_frame(program, "main.inlined")->line, 13);
		assert_int_equal(stopped_frame(program, "main.main.func1")->line, 17);
	}
}

static void a_damaged_go_table_does_no_harm(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct stopped *program = *state;
	g_autofree char *path = g_build_filename(program->folder, "program", NULL);
	g_autofree char *bytes = NULL;
	size_t size, found = 0, missed = 0;

	stopped_needs("go");
	assert_true(stopped_shell(program, GO_BUILD "-ldflags='-s -w' \"$F/callback.go\""));
	assert_true(g_file_get_contents(path, &bytes, &size, NULL));
	elf_version(EV_CURRENT);
	for (int round = 0; round < 30; round++) {
		struct module *module = module_new(path, 0, elf_memory(bytes, size));
		GElf_Shdr table, text;

		assert_non_null(image_section(module->elf, ".gopclntab", &table));
		assert_non_null(image_section(module->elf, ".text", &text));
		for (int i = 0; i < 1000; i++) {
			uint64_t offset = text.sh_addr + g_rand_int(random) % text.sh_size;
			struct go_position positions[4];
			struct go_function function;
			bool known = go_table_function(module->go_table, offset, &function);

			*(known ? &found : &missed) += 1;
			if (known)
				assert_in_range(go_table_positions(module->go_table, &function,
								   offset, positions, 4),
						1, 4);
			bytes[table.sh_offset + g_rand_int(random) % table.sh_size] =
				(char)g_rand_int(random);
		}
		module_free(module);
	}
	assert_true(found > 1000 && missed > 0);
}

static void functions_without_unwind_tables_are_told_apart(void **state)
{
	struct stopped *program = *state;
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	uint64_t addresses[16];
	size_t depth, n;

	stopped_start(program, "gcc -O0 -s -fno-asynchronous-unwind-tables -fno-unwind-tables "
			       "-o program \"$F/chain.c\"");
	depth = space_unwind(program->space, &program->snapshot, addresses, 16);
	for (size_t i = 1; i < depth; i++) {
		struct code_address code = space_locate_code(program->space, addresses[i] - 1);
		const struct frame *frame = symbols_frames(program->symbols, code, true, &n);

		if (!frame->system && frame->fingerprint)
			g_hash_table_add(seen, frame->fingerprint);
	}
	assert_true(g_hash_table_size(seen) >= 3); /* middle, outer and main */
}

static void callees_are_as_they_were_written(void **state)
{
	static const char *const cases[][2] = {
		{ "__isoc99_sscanf", "sscanf" },
		{ "__isoc23_strtol", "strtol" },
		{ "__printf_chk", "printf" },
		{ "__memmove_avx_unaligned_erms", "memmove" },
		{ "__ieee754_acos_fma", "acos" },
		{ "__GI___libc_malloc", "malloc" },
		{ "_ZGVdN4v_sin", "sin" },
		{ "strcmp@plt", "strcmp" },
		{ "fopen64", "fopen" },
		{ "_exit", "_exit" },
		{ "__cxa_throw", "__cxa_throw" },
		{ "hash_generic", "hash_generic" },
		{ "__gnu_cxx::find<int>", "__gnu_cxx::find" },
		{ "__chk", "__chk" },
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *name = name_as_written(cases[i][0]);

		assert_string_equal(name, cases[i][1]);
	}
}

static void paths_tell_whose_code_it_is(void **state)
{
	(void)state;
	assert_true(system_installed("/home/a/env/lib/python3.12/site-packages/numpy/core.so"));
	assert_false(system_installed("/home/a/app/build/libapp.so"));
	assert_true(system_owns_source("/home/a/.cargo/registry/src/x/regex-1.0/src/lib.rs"));
	assert_false(system_owns_source("/home/a/library/src/main.c"));
	assert_true(system_owns_go("/opt/go/src/", "runtime.newproc", "<autogenerated>"));
	assert_true(system_owns_go("", "a.org/x.F", "a.org/x@v1.2.0/x.go"));
	assert_false(system_owns_go("", "main.main", "a.org/x@v1.2.0/main.go"));
	assert_false(system_owns_go("/opt/go/src/", "app/sort.F", "/home/a/app/sort/sort.go"));
	assert_non_null(runtime_of_file("/x/numpy.libs/libscipy_openblas64_-ff65.so", NULL));
	assert_null(runtime_of_file("/home/a/node", NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		STOPPED_TEST(callees_and_tail_callers_are_named),
		STOPPED_TEST(a_static_c_library_is_system_code_without_lines),
		STOPPED_TEST(what_the_compiler_wrote_is_no_place),
		STOPPED_TEST(standard_libraries_are_known_by_name),
		STOPPED_TEST(go_is_read_from_its_own_table),
		STOPPED_TEST(a_damaged_go_table_does_no_harm),
		STOPPED_TEST(functions_without_unwind_tables_are_told_apart),
		cmocka_unit_test(callees_are_as_they_were_written),
		cmocka_unit_test(paths_tell_whose_code_it_is),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
