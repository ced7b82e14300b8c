#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/advice_html.h"
#include "tests/support/stopped.h"
#include "tests/support/unit.h"

#define HOSTILE "</title></style>\"'><script>alert(1)</script><img src=x>&lt;\033[31m\xff\xc2"
#define SOURCE "int before;\r\n\tstats[id].jobs++; // " HOSTILE "\r\nint after;\r\n"

struct example {
	struct recording *recording;
	struct advice *advice;
};

static struct frame make_frame(const char *function, const char *file, unsigned line)
{
	return (struct frame){
		.function = g_strdup(function),
		.file = g_strdup(file),
		.line = line,
		.column = 2,
		.source_hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, SOURCE, -1),
	};
}

/* Region 0 has a finding and three quarters of the time. Every text is `text`. */
static struct example make_example(const char *folder, const char *text)
{
	g_autofree char *path = g_build_filename(folder, "<img src=x>'\".c", NULL);
	struct recording *recording = g_new0(struct recording, 1);
	struct advice *advice = g_new0(struct advice, 1);
	struct finding *finding = ARRAY_ADD(advice->findings);

	assert_true(g_file_set_contents(path, SOURCE, -1, NULL));
	recording->seconds = 4;
	ARRAY_ADD(recording->processes)->name = g_strdup(text);
	for (size_t i = 0; i < 2; i++) {
		struct stack *stack = ARRAY_ADD(recording->stacks);

		*ARRAY_ADD(recording->frames) = make_frame(i ? "tidy" : text, path, 2 + i);
		*stack = (struct stack){ .region = i, .running = i ? 1 : 3 };
		*ARRAY_ADD(stack->frames) = i;
		ARRAY_ADD(recording->regions)->running = stack->running;
		*ARRAY_ADD(recording->phases) = (struct phase){ 7, i, 3.0 * i, stack->running, i };
	}
	advice->account = account_new(recording);
	finding_set_cost(finding, (struct cost){ 0.5, 0.6, 0.75 });
	finding->place = make_frame(text, path, 2);
	*ARRAY_ADD(finding->places) = (struct place){ make_frame(text, path, 2), NULL, 0.4 };
	*ARRAY_ADD(finding->places) = (struct place){ .runtime = g_strdup(text), .share = 0.2 };
	finding->callee = g_strdup(text);
	finding->pathology = g_strdup(text);
	finding->headline = g_strdup(text);
	finding->help = g_strdup_printf("%s `%s`", text, text);
	finding->process = g_strdup(text);
	finding->inlined = g_strdup(text);
	finding->object = g_strdup(text);
	finding->detail = g_strdup(text);
	*ARRAY_ADD(finding->regions) = 0;
	*ARRAY_ADD(finding->found_in) = g_strdup(text);
	for (size_t i = 0; i < 2; i++) {
		*ARRAY_ADD(finding->stack) = g_strdup(text);
		*ARRAY_ADD(finding->evidence) =
			(struct evidence){ g_strdup(text),	   g_strdup(text),
					   .value = i ? NAN : 212, .healthy_high = i ? NAN : 3,
					   .error = i ? NAN : 9,   .description = g_strdup(text) };
	}
	advice->model_cpu = g_strdup(text);
	advice->model_origin = g_strdup(text);
	*ARRAY_ADD(advice->command) = g_strdup(text);
	*ARRAY_ADD(advice->notes) = g_strdup(text);
	*ARRAY_ADD(advice->ruled_out) = g_strdup(text);
	*ARRAY_ADD(advice->not_checked) = (struct unchecked){ g_strdup(text), g_strdup(text), 0 };
	*ARRAY_ADD(advice->unjudged) = (struct unjudged){ g_strdup(text), 0.1 };
	*ARRAY_ADD(advice->warnings) = g_strdup(text);
	advice->part = g_strdup(text);
	return (struct example){ recording, advice };
}

/* Frees the example. The caller frees the page. */
static char *render(struct example example)
{
	char *page = NULL;
	size_t size;
	FILE *out = open_memstream(&page, &size);

	assert_int_equal(report_html(out, example.advice, example.recording), 0);
	fclose(out);
	advice_free(example.advice);
	recording_free(example.recording);
	return page;
}

static void the_page_has_every_part(void **state)
{
	const struct stopped *scratch = *state;
	g_autofree char *page = render(make_example(scratch->folder, "worker"));

	assert_matches(page, "class=guilty>.*>75%<.*\t<mark>stats</mark>\\[id\\]");
	assert_matches(page, "2.0x to 4.0x faster");
	assert_matches(page, "width:75.00%\"><a class=\"box hue0\"[^>]*#finding-1\">worker<");
	assert_matches(page, "width:25.00%\"><a class=\"box plain\"[^>]*>tidy<");
	assert_matches(page, "plain blocked\" style=\"left:75.00%;width:25.00%");
	assert_matches(page, "<b>212</b>.*>0 to 3<");
	assert_matches(page, "40% here, 20% in worker");
	assert_matches(page, "100% user, 0% kernel, 0% waiting; findings explain 60%");
	assert_matches(page, ">75%</td><td><code>worker<.*#finding-1\">worker 40%<");
	assert_null(strstr(page, "nan"));
}

static void a_service_saves_cpu_and_merged_advice_has_no_graphs(void **state)
{
	const struct stopped *scratch = *state;
	struct example example = make_example(scratch->folder, "worker");
	g_autofree char *page = NULL;

	g_clear_pointer(&example.recording, recording_free);
	example.advice->per_cpu_second = true;
	page = render(example);
	assert_matches(page, "50% to 75%.*CPU|CPU.*50% to 75%");
	assert_null(strstr(page, "id=\"flame\""));
	assert_null(strstr(page, "id=\"timeline\""));
}

static void changed_source_is_not_quoted(void **state)
{
	struct stopped *scratch = *state;
	struct example example = make_example(scratch->folder, "worker");
	g_autofree char *page = NULL;

	assert_true(stopped_shell(scratch, "sed -i 1d ./*.c"));
	page = render(example);
	assert_matches(page, "has changed since the recording");
	assert_null(strstr(page, "int after"));
}

static void a_short_run_gets_no_clean_bill(void **state)
{
	struct example example = { g_new0(struct recording, 1), g_new0(struct advice, 1) };
	g_autofree char *page = NULL;

	(void)state;
	example.advice->account = account_new(example.recording);
	example.advice->too_few_samples = true;
	page = render(example);
	assert_matches(page, "Too few samples");
	assert_null(strstr(page, "No findings"));
}

static void many_threads_and_phases_make_a_small_page(void **state)
{
	const struct stopped *scratch = *state;
	struct example example = make_example(scratch->folder, "worker");
	g_autofree char *page = NULL;

	for (int i = 0; i < 200000; i++)
		*ARRAY_ADD(example.recording->phases) =
			(struct phase){ i % 200, i % 3 % 2, i * 2e-5, 4e-3, false };
	page = render(example);
	assert_matches(page, "busiest 24 of 200 threads");
	assert_true(strlen(page) < 1000000);
}

static void a_full_disk_is_an_error(void **state)
{
	FILE *out = fopen("/dev/full", "w");

	(void)state;
	assert_non_null(out);
	assert_int_equal(
		report_html(out, &(struct advice){ .account = &(struct account){ 0 } }, NULL),
		-EIO);
	fclose(out);
}

static void assert_harmless(const char *page)
{
	assert_true(g_utf8_validate(page, -1, NULL));
	assert_null(strpbrk(page, "\033\r"));
	assert_null(strstr(page, "<script"));
	assert_null(strstr(page, "<img"));
	assert_matches(page, "&lt;script&gt;alert\\(1\\)&lt;/script&gt;&lt;img src=x&gt;&amp;lt;");
}

static void hostile_text_stays_text(void **state)
{
	const struct stopped *scratch = *state;
	g_autofree char *page = render(make_example(scratch->folder, HOSTILE));

	assert_harmless(page);
}

static void chromium_agrees(void **state)
{
	struct stopped *scratch = *state;
	g_autofree char *path = NULL, *page = NULL, *dom = NULL;

	stopped_needs("chromium");
	path = g_build_filename(scratch->folder, "page.html", NULL);
	page = render(make_example(scratch->folder, HOSTILE));
	assert_true(g_file_set_contents(path, page, -1, NULL));
	assert_true(stopped_shell(
		scratch,
		"HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run "
		"--disable-background-networking --disable-component-update --disable-sync "
		"--user-data-dir=profile $([ $(id -u) != 0 ] || echo --no-sandbox) "
		"--dump-dom page.html >dom 2>log; mv dom page.html"));
	assert_true(g_file_get_contents(path, &dom, NULL, NULL));
	assert_harmless(dom);
	assert_matches(dom, "(?s)id=\"finding-1\".*id=\"flame\".*id=\"timeline\".*id=\"coverage\"");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		STOPPED_TEST(the_page_has_every_part),
		STOPPED_TEST(a_service_saves_cpu_and_merged_advice_has_no_graphs),
		STOPPED_TEST(changed_source_is_not_quoted),
		cmocka_unit_test(a_short_run_gets_no_clean_bill),
		STOPPED_TEST(many_threads_and_phases_make_a_small_page),
		cmocka_unit_test(a_full_disk_is_an_error),
		STOPPED_TEST(hostile_text_stays_text),
		STOPPED_TEST(chromium_agrees),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
