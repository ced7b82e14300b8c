/* The text report's account and size, and the time that all reports take. */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <time.h>

#include "base/wrap.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_text.h"
#include "tests/support/example.h"
#include "tests/support/faulty_run.h"
#include "tests/support/stopped.h"

/* Frees the advice. */
static char *render(struct advice *advice, struct text_style style)
{
	char *text = NULL;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	report_text(stream, advice, &style);
	fclose(stream);
	advice_free(advice);
	return text;
}

static struct advice *mixed_run(void)
{
	struct recording *recording = FAULTY_RUN(
		{ 100, 0, 0.5, "sscanf! parse:41 main:7", .rate = FAULT_DIVISION },
		{ 100, 0.5, 0.7, "read! load:12 main:6", .call = "read" },
		{ 100, 0.7, 0.85, "flock! save:20 main:8", .wait = WAIT_LOCK, .call = "flock" },
		{ 100, 0.85, 1, .frames = "mark! collect~ parse:43 main:7" });

	return faulty_advice(recording);
}

static void the_account_names_lines_callees_findings_and_runtimes(void **state)
{
	g_autofree char *text = render(mixed_run(), (struct text_style){ 0 });

	assert_matches(text, "--> app.c:41 in parse, calling `sscanf`\n");
	assert_matches(text, "\ntime: 65% user, 20% kernel, 15% waiting; findings explain 3[78]%\n"
			     "  50%  parse +app.c:41  in sscanf  division 3[78]%\n"
			     "  20%  load +app.c:12  in read +\\(kernel\\)\n");
	assert_matches(text, "\n  15%  a runtime\n");
	assert_null(strstr(text, "app.c:43"));
	assert_null(strstr(text, "home-made"));
	(void)state;
}

static void verbose_adds_the_profile(void **state)
{
	g_autofree char *text = render(mixed_run(), (struct text_style){ .verbose = true });

	assert_matches(text, "\n +0.0% +65.0% +parse +app\n");
	assert_matches(text, "\n +20.0% +0.0% +read +load +app.c:12\n");
	assert_matches(text, "\n +15.0% +0.15 s +a lock +flock +save +app.c:20\n");
	assert_matches(text, "\nparse in app.c:\n +50.0% +41 \\|\n");
	assert_matches(text, "\nruled out: .*home-made");
	(void)state;
}

static void evidence_is_in_plain_words_first(void **state)
{
	struct advice *advice = mixed_run();
	g_autofree char *text = NULL;

	advice->findings.at[0].evidence.at[0].description = g_strdup("divisions");
	text = render(advice, (struct text_style){ 0 });
	assert_matches(text, "evidence: divisions: 1,000 per second; .* \\(probe:second\\)\n");
	(void)state;
}

/* `n` functions, each called from a few others and with a line of its own. */
static struct recording *many_functions(size_t n, double seconds, const char *prefix)
{
	g_autofree struct stretch *stretches = g_new0(struct stretch, n + 1);
	g_auto(GStrv) stacks = g_new0(char *, n + 1);

	for (size_t i = 0; i < n; i++) {
		stacks[i] = g_strdup_printf("%scall! %s%zu:%zu step%zu:1 main:2", prefix, prefix, i,
					    i + 3, i % 7);
		stretches[i] = (struct stretch){ 100, seconds * (double)i,
						 seconds * (double)(i + 1), stacks[i],
						 .rate = i % 2 ? FAULT_DIVISION : FAULT_SHARING };
	}
	return faulty_run(stretches);
}

static void any_number_of_findings_fits_one_screen(void **state)
{
	static const char *const prefixes[] = { "f", "a_rather_long_name_of_some_function" };

	for (size_t n = 1; n <= 14; n++)
		for (size_t p = 0; p < G_N_ELEMENTS(prefixes); p++) {
			struct advice *advice =
				faulty_advice_by(many_functions(n, 1, prefixes[p]),
						 example_model("example", 1U << ACCESS_USER), 0.02);

			assert_int_equal(advice->findings.n, n);

			g_autofree char *text = render(advice, (struct text_style){ .width = 80 });
			g_auto(GStrv) rows = g_strsplit(text, "\n", -1);

			assert_in_range(g_strv_length(rows) - 1, 8, 24);
			for (char **row = rows; *row; row++)
				assert_in_range(text_columns(*row), 0, 80);
			assert_matches(text, "(?s)= help: .*\ntime: .*\n +[0-9]+%  ");
		}
	(void)state;
}

static double cpu_seconds_to_report(size_t stacks)
{
	struct recording *judged = many_functions(stacks, 0.01, "f");
	struct recording *drawn = many_functions(stacks, 0.01, "f");
	FILE *nowhere = fopen("/dev/null", "we");
	clock_t start = clock();
	struct advice *advice = faulty_advice(judged);

	assert_true(advice->findings.n > 0);
	report_json(nowhere, advice);
	report_html(nowhere, advice, drawn);
	free(render(advice, (struct text_style){ .verbose = true }));

	double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

	fclose(nowhere);
	recording_free(drawn);
	return seconds;
}

/* Quadratic work would take 256 times as long. */
static void time_grows_with_the_stacks_and_no_faster(void **state)
{
	double few = cpu_seconds_to_report(750), many = cpu_seconds_to_report(12000);

	print_message("%.3f s for 750 stacks, %.3f s for 12,000\n", few, many);
	assert_true(many < 48 * few);
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_account_names_lines_callees_findings_and_runtimes),
		cmocka_unit_test(verbose_adds_the_profile),
		cmocka_unit_test(evidence_is_in_plain_words_first),
		cmocka_unit_test(any_number_of_findings_fits_one_screen),
		cmocka_unit_test(time_grows_with_the_stacks_and_no_faster),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
