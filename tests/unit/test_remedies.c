/* Remedies as data, the choice among them, and their lines for a shell. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "advisor/recipe.h"
#include "advisor/remedy_choice.h"
#include "base/error.h"
#include "base/shell.h"
#include "kernels/support/catalogue.h"
#include "tests/support/unit.h"
#include "workflow/remedy_files.h"

#define LIBC "/usr/lib/libc.so.6"
#define LIST(...) ((char *[]){ __VA_ARGS__, NULL })

/* Of a run with 40% of its time under one function, and one cost; either may be NULL. */
static struct advice *advice_on(const char *file, const char *module, const char *function,
				const char *pathology)
{
	struct advice *advice = g_new0(struct advice, 1);
	const struct frame own = { .function = "main", .file = (char *)file, .module = "app" };
	const struct frame called = { .function = (char *)function,
				      .module = (char *)module,
				      .system = true };

	advice->account = g_new0(struct account, 1);
	*ARRAY_ADD(advice->account->hot_spots) = (struct hot_spot){ frame_copy(&own), .share = 1 };
	*ARRAY_ADD(advice->account->functions) =
		(struct function_time){ frame_copy(&called), .total = 0.4 };
	if (!pathology)
		return advice;
	*ARRAY_ADD(advice->costs) = (struct pathology_cost){ .pathology = g_strdup(pathology),
							     .cost = { 0.3, 0.4, 0.5 } };
	*ARRAY_ADD(advice->findings) = (struct finding){ .pathology = g_strdup(pathology),
							 .help = g_strdup("mend it"),
							 .cost = { 0.3, 0.4, 0.5 },
							 .place = frame_copy(&own) };
	return advice;
}

/* The wanted ones in their order, each followed by a space. It frees the advice. */
static char *wanted(struct advice *advice, char *const *environment, bool can_build)
{
	struct remedies remedies = { 0 };
	GString *names = g_string_new(NULL);

	assert_int_equal(remedies_add_built_in(&remedies), 0);
	ARRAY_EACH(remedy, remedies)
		remedy_fit_cpus(remedy, 8);
	remedies_choose(&remedies, &(struct circumstances){ advice, environment, can_build });
	ARRAY_EACH(remedy, remedies)
		if (remedy->standing == REMEDY_WANTED)
			g_string_append_printf(names, "%s ", remedy->name);
	remedies_clear(&remedies);
	advice_free(advice);
	return g_string_free(names, FALSE);
}

static void the_choice_follows_costs_and_facts(G_GNUC_UNUSED void **state)
{
	static const struct {
		const char *file, *module, *function, *pathology, *variable;
		bool can_build;
		const char *first, *absent;
	} cases[] = {
		{ "a.c", LIBC, "malloc", "malloc-churn", "A=", false, "mimalloc ", "pgo" },
		{ "a.c", LIBC, "malloc", NULL, "A=", false, "mimalloc ", "omp" },
		{ "a.c", LIBC, "memset", "page-faults", "A=", false, "malloc-thresholds ", "tz" },
		{ "a.c", LIBC, "__strcoll_l", NULL, "LANG=de_DE.UTF-8", false, "c-locale ", "tz" },
		{ "a.c", LIBC, "__strcoll_l", NULL, "LANG=C", false, "mimalloc ", "c-locale" },
		{ "a.c", LIBC, "localtime", "small-syscalls", "A=", false, "tz ", "buffering" },
		{ "a.c", LIBC, "localtime", "small-syscalls", "TZ=UTC", false, "mimalloc ", "tz" },
		{ "a.c", LIBC, "read", "small-syscalls", "A=", false, "mimalloc ", "tz" },
		{ "a.c", LIBC, NULL, NULL, "A=", true, "pgo-lto pgo ", "jemalloc" },
		{ "a.c", LIBC, NULL, "unoptimized-build", "A=", true, "O2 ", "go-collector" },
		{ "a.go", "app", "runtime.gcBgMarkWorker", NULL, "A=", true, "go-collector ",
		  "lto" },
		{ "a.f90", "/lib/libgomp.so.1", NULL, "oversubscription", "A=", false,
		  "omp-thread-limit ", "blas" },
		{ "a.f90", "/lib/libgomp.so.1", NULL, "spin-wait", "OMP_WAIT_POLICY=passive", false,
		  "omp-one-thread ", "omp-passive" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *names =
			wanted(advice_on(cases[i].file, cases[i].module, cases[i].function,
					 cases[i].pathology),
			       LIST((char *)cases[i].variable), cases[i].can_build);

		if (!g_str_has_prefix(names, cases[i].first) || strstr(names, cases[i].absent))
			fail_msg("case %zu wants %s", i, names);
	}
}

static void a_report_names_the_likeliest(G_GNUC_UNUSED void **state)
{
	static const struct {
		const char *file, *function, *pathology, *words;
	} cases[] = {
		{ "a.c", "malloc", "malloc-churn",
		  "mend it; or let `advise try` measure mimalloc" },
		{ "a.c", NULL, "unoptimized-build",
		  "mend it; or let `advise try --build CMD` measure -O2" },
		{ "a.go", NULL, "unoptimized-build", "mend it" },
		{ "a.c", "read", "small-syscalls", "mend it" },
		{ "a.c", NULL, "division", "mend it" },
		{ "a.c", "strcoll", NULL, "the C locale may help; `advise try` measures that" },
		{ "a.c", "strcmp", NULL, "" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct advice *advice =
			advice_on(cases[i].file, LIBC, cases[i].function, cases[i].pathology);

		advice_mention_remedy(advice);
		assert_string_equal(advice->findings.n ? advice->findings.at->help
				    : advice->notes.n  ? *advice->notes.at
						       : "",
				    cases[i].words);
		advice_free(advice);
	}
}

static void a_finding_does_not_hide_a_likelier_remedy(G_GNUC_UNUSED void **state)
{
	struct advice *advice = advice_on("a.c", LIBC, "strcoll", "random-access");

	advice_mention_remedy(advice);
	assert_non_null(strstr(advice->findings.at->help, "huge pages"));
	assert_int_equal(advice->notes.n, 1);
	assert_non_null(strstr(*advice->notes.at, "the C locale"));
	advice_free(advice);
}

/* glibc's strcoll() jumps to strcmp() where it can. */
static void a_call_counts_though_it_is_on_no_stack(G_GNUC_UNUSED void **state)
{
	struct advice *advice = advice_on("a.c", LIBC, "strcmp", NULL);

	advice->account->hot_spots.at->callee = g_strdup("strcoll");
	advice_mention_remedy(advice);
	assert_int_equal(advice->notes.n, 1);
	assert_non_null(strstr(*advice->notes.at, "the C locale"));
	advice_free(advice);
}

static void built_in_remedies_name_real_pathologies(G_GNUC_UNUSED void **state)
{
	struct remedies remedies = { 0 };

	assert_int_equal(remedies_add_built_in(&remedies), 0);
	assert_true(remedies.n > 20);
	ARRAY_EACH(remedy, remedies) {
		assert_non_null(*remedy->slots);
		assert_true(remedy->package || !(*remedy->libraries || *remedy->wrapper));
		for (char **pathology = remedy->pathologies; *pathology; pathology++)
			assert_non_null(catalogue_find(*pathology));
	}
	remedies_clear(&remedies);
}

static void bad_data_is_refused(G_GNUC_UNUSED void **state)
{
	static const char *const cases[][2] = {
		{ "[remedy a]\nsets = A=1\n", "`sets` is no key" },
		{ "[remedy a]\nset = A\n", "takes NAME=value" },
		{ "[remedy a]\nset = A='1\n", "open quote" },
		{ "[remedy a]\nset = A=1\nremoves = 2\n", "from 0 to 1" },
		{ "[remedy a]\nprofile-guided = maybe\n", "true or false" },
		{ "[remedy a]\ntext = b\n", "changes nothing" },
		{ "set = A=1\n", "cannot read mine.ini" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct remedies remedies = { 0 };

		assert_int_equal(remedies_add_text(&remedies, cases[i][0], "mine", "mine.ini"),
				 -EINVAL);
		assert_non_null(strstr(error_text(), cases[i][1]));
		remedies_clear(&remedies);
	}
}

static void a_plug_in_brings_its_own(G_GNUC_UNUSED void **state)
{
	g_autofree char *home = g_dir_make_tmp("advise-test-XXXXXX", NULL);
	g_autofree char *plug_in = g_build_filename(home, "my_fault.so", NULL);
	g_autofree char *data = g_build_filename(home, "my_fault.ini", NULL);
	g_autofree char *folder = g_build_filename(home, "remedies", NULL);
	g_autofree char *copy = g_build_filename(folder, "my_fault.ini", NULL);
	struct remedies remedies = { 0 };

	g_setenv("ADVISE_HOME", home, TRUE);
	assert_true(g_file_set_contents(data, "[remedy mine]\nset = A=1\n", -1, NULL));
	assert_int_equal(remedy_files_install(plug_in), 0);
	assert_int_equal(remove(data), 0);
	assert_int_equal(remedy_files_read(&remedies, NULL), 0);
	assert_int_equal(remedies.n, 1);
	assert_string_equal(*remedies.at->pathologies, "my-fault");
	remedies_clear(&remedies);
	assert_false(remove(copy) || remove(folder) || remove(home));
}

static void a_setting_is_read_as_it_is_typed(G_GNUC_UNUSED void **state)
{
	static const char *const cases[][2] = {
		{ "A=", "A=" },		{ "A=1 B=2", "A=1|B=2" }, { "A=-x -y", "A=-x -y" },
		{ "A=it's", "A=it's" }, { "A='b c'", "A=b c" },	  { "A=a\\b", "A=a\\b" },
	};
	struct remedies remedies = { 0 };

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		assert_int_equal(remedies_add_settings(&remedies, cases[i][0]), 0);

		g_autofree char *joined = g_strjoinv("|", remedies.at[i].settings);

		assert_string_equal(joined, cases[i][1]);
	}
	remedies_clear(&remedies);
}

static void a_recipe_keeps_the_users_own_settings(G_GNUC_UNUSED void **state)
{
	const struct program program = { LIST("./app", "a b"),
					 LIST("GLIBC_TUNABLES=mine=1", "CFLAGS=-g -O3"),
					 .input = "in", .build = "make clean all" };
	struct remedies remedies = { 0 };
	struct recipe recipe = { 0 };

	assert_int_equal(remedies_add_built_in(&remedies), 0);
	for (char **name = LIST("mimalloc", "lto", "huge-pages"); *name; name++)
		recipe = recipe_with(&recipe, remedies_find(&remedies, *name));

	g_autofree char *run = recipe_run_line(&recipe, &program);
	g_autofree char *build = recipe_build_line(&recipe, &program);

	assert_int_equal(recipe.n, 2);
	assert_string_equal(run, "GLIBC_TUNABLES='mine=1:glibc.malloc.hugetlb=1' ./app 'a b' <in");
	assert_true(g_str_has_prefix(build, "CFLAGS='-g -O3 -flto' CXXFLAGS='-flto -O2' "));
	assert_true(g_str_has_suffix(build, " sh -c 'make clean all'"));
	remedies_clear(&remedies);
}

static void any_word_survives_the_shell(G_GNUC_UNUSED void **state)
{
	static const char awkward[] = " '\"\\$`\n\t\033*~#!=;(){}a\xc3\xa9\xff";
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GString) line = g_string_new("printf '%s/'");
	g_autoptr(GString) wanted_output = g_string_new(NULL);
	g_autofree char *output = NULL;

	for (int i = 0; i < 100; i++) {
		char word[6] = "";

		for (int k = g_rand_int_range(random, 0, sizeof(word)); k--;)
			word[k] = awkward[g_rand_int_range(random, 0, sizeof(awkward) - 1)];
		shell_append_word(g_string_append_c(line, ' '), word);
		g_string_append_printf(wanted_output, "%s/", word);
	}
	assert_true(g_utf8_validate(line->str, -1, NULL) && !strpbrk(line->str, "\t\033"));
	assert_true(g_spawn_sync(NULL, LIST("/bin/sh", "-c", line->str), NULL, 0, NULL, NULL,
				 &output, NULL, NULL, NULL));
	assert_string_equal(output, wanted_output->str);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_choice_follows_costs_and_facts),
		cmocka_unit_test(a_report_names_the_likeliest),
		cmocka_unit_test(a_finding_does_not_hide_a_likelier_remedy),
		cmocka_unit_test(a_call_counts_though_it_is_on_no_stack),
		cmocka_unit_test(built_in_remedies_name_real_pathologies),
		cmocka_unit_test(bad_data_is_refused),
		cmocka_unit_test(a_plug_in_brings_its_own),
		cmocka_unit_test(a_setting_is_read_as_it_is_typed),
		cmocka_unit_test(a_recipe_keeps_the_users_own_settings),
		cmocka_unit_test(any_word_survives_the_shell),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
