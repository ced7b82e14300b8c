/* Help that fits the language and the call, and the data that it comes from. */
#include <string.h>

#include "advisor/help.h"
#include "kernels/support/catalogue.h"
#include "kernels/support/pathology_data.h"
#include "tests/support/unit.h"

#define GENERAL "the general help"

static char *help_for(const char *pathology, struct frame place, const char *process,
		      const char *callee, const char *module)
{
	struct finding finding = { .pathology = (char *)pathology,
				   .help = g_strdup(GENERAL),
				   .place = place,
				   .process = (char *)process,
				   .callee = (char *)callee };

	finding_fit_help(&finding, (const char *const[]){ module, NULL });
	return finding.help;
}

static void help_fits_the_language_and_the_call(G_GNUC_UNUSED void **state)
{
	static const struct {
		const char *pathology, *file, *function, *callee, *wanted;
	} cases[] = {
		{ "small-syscalls", "src/main.rs", "app::save", "std::io::Write::write_all",
		  "BufWriter" },
		{ "small-syscalls", "main.go", "main.(*Log).add", "os.(*File).Write",
		  "bufio.Writer" },
		{ "small-syscalls", "log.c", "stamp", "localtime", "TZ=" },
		{ "small-syscalls", NULL, NULL, "localtime", "TZ=" },
		{ "redundant-copy", "main.go", "main.join", "runtime.concatstring2",
		  "strings.Builder" },
		{ "repeated-work", "load.c", "parse", "sscanf", "strtol" },
		{ "malloc-churn", "a.cpp", "f()", "std::vector::push_back", "reserve" },
		{ "malloc-churn", "a.h", "Row::add(int)", NULL, "std::pmr" },
		{ "stream-overhead", NULL, "count()", "std::istream::get", "sync_with_stdio" },
		{ "unoptimized-build", "lib.rs", "<(A, B) as T>::f", NULL,
		  "cargo build --release" },
		{ "strided-access", "HEAT.F90", "step", NULL, "first index" },
		{ "strided-access", "heat.c", "step", NULL, GENERAL },
		{ "small-syscalls", "main.zig", "main", NULL, GENERAL },
		{ "a plug-in's", "main.rs", "main", "sscanf", GENERAL },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const struct frame place = { .function = (char *)cases[i].function,
					     .file = (char *)cases[i].file };
		g_autofree char *help =
			help_for(cases[i].pathology, place, "app", cases[i].callee, NULL);

		if (!strstr(help, cases[i].wanted))
			fail_msg("case %zu lacks \"%s\": %s", i, cases[i].wanted, help);
	}
}

static void an_interpreter_stands_for_its_scripts(G_GNUC_UNUSED void **state)
{
	const struct frame inside = { .function = "list_contains",
				      .file = "list.c",
				      .system = true };
	const struct frame extension = { .function = "mine", .file = "mine.c" };
	g_autofree char *numpy = help_for("redundant-copy", inside, "python3.11", NULL,
					  "/lib/numpy/core/_multiarray_umath.cpython-311.so");

	assert_non_null(strstr(numpy, "np.append"));
	assert_string_equal(place_language(&inside, "python3.11"), "python");
	assert_string_equal(place_language(&extension, "python3.11"), "c");
}

static void check_group(const struct pathology_data *data, const char *group)
{
	static const char *const known_keys[] = { "languages", "calls", "modules", "text", NULL };
	static const char *const known_languages[] = { "c",    "c++",	     "rust",
						       "go",   "fortran",    "python",
						       "java", "javascript", NULL };
	g_auto(GStrv) keys = g_key_file_get_keys(data->keys, group, NULL, NULL);
	g_auto(GStrv) languages = pathology_data_words(data, group, "languages");

	assert_true(g_strv_contains((const char *const *)keys, "text") && g_strv_length(keys) > 1);
	for (char **key = keys; *key; key++)
		assert_true(g_strv_contains(known_keys, *key));
	for (char **language = languages; language && *language; language++)
		assert_true(g_strv_contains(known_languages, *language));
}

/* An entry is out of reach if an earlier one takes the very case that it was written for. */
static void check_reach(const char *pathology, const struct pathology_data *data, const char *group)
{
	g_auto(GStrv) languages = pathology_data_words(data, group, "languages");
	g_auto(GStrv) calls = pathology_data_words(data, group, "calls");
	g_auto(GStrv) modules = pathology_data_words(data, group, "modules");
	const char *language = languages ? *languages : "none";
	g_autofree char *text = pathology_data_text(data, group, "text");
	g_autofree char *file = g_strconcat("a.",
					    !strcmp(language, "rust")	      ? "rs"
					    : !strcmp(language, "fortran")    ? "f"
					    : !strcmp(language, "python")     ? "py"
					    : !strcmp(language, "javascript") ? "js"
									      : language,
					    NULL);
	g_autofree char *help = help_for(pathology, (struct frame){ .file = file }, "app",
					 calls ? *calls : NULL, modules ? *modules : NULL);

	assert_string_equal(help, text);
}

static void all_data_is_sound(G_GNUC_UNUSED void **state)
{
	assert_non_null(pathology_files[0].pathology);
	for (const struct pathology_file *file = pathology_files; file->pathology; file++) {
		struct pathology_data data = pathology_data_read(file->pathology, HELP_KIND);
		g_auto(GStrv) headings = g_strsplit(file->text, "[" HELP_KIND " ", 0);

		assert_non_null(catalogue_find(file->pathology));
		/* Fewer if the file does not parse, or two have one name. */
		assert_int_equal(data.groups.n, g_strv_length(headings) - 1);
		ARRAY_EACH(group, data.groups) {
			check_group(&data, *group);
			check_reach(file->pathology, &data, *group);
		}
		pathology_data_clear(&data);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(help_fits_the_language_and_the_call),
		cmocka_unit_test(an_interpreter_stands_for_its_scripts),
		cmocka_unit_test(all_data_is_sound),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
