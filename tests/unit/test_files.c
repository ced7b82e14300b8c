/* Recordings and models: what is saved comes back, and what is damaged is refused. */
#include "tests/support/unit.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "db/recording_file.h"
#include "db/recording_upgrade.h"
#include "models/model_file.h"
#include "profile/account.h"
#include "report/advice_text.h"
#include "tests/support/example.h"
#include "tests/support/made_run.h"

static GBytes *saved_bytes(const struct recording *recording)
{
	char *data;
	size_t size;

	assert_int_equal(recording_save(recording, "saved"), 0);
	assert_int_equal(file_load("saved", RECORDING_FILE_LIMIT, &data, &size), 0);
	return g_bytes_new_take(data, size);
}

static void a_recording_comes_back_whole(void **state)
{
	struct recording *recording = example_recording(EXAMPLE_SHARING | EXAMPLE_HOSTILE), *loaded;

	(void)state;
	recording->exit_status = -1;
	recording->frames.at[1].offset = UINT64_MAX;
	recording->regions.at[1].errors = counts_new(recording->events.n);
	recording->regions.at[1].counted = counts_new(recording->events.n);
	recording->regions.at[1].counted[2] = 0.5f;

	g_autoptr(GBytes) first = saved_bytes(recording);

	assert_int_equal(recording_load(&loaded, "saved"), 0);
	assert_string_equal(loaded->notes.at[0], example_hostile);
	assert_true(loaded->exit_status == -1 && loaded->frames.at[1].offset == UINT64_MAX);
	assert_true(!loaded->regions.at[0].errors && isnan(loaded->regions.at[1].errors[0]));
	assert_true(loaded->regions.at[1].counted[2] == 0.5f);

	g_autoptr(GBytes) second = saved_bytes(loaded);

	assert_true(g_bytes_equal(first, second));
	recording_free(loaded);
	recording_free(recording);
}

static void moments_come_back(void **state)
{
	struct recording *loaded,
		*recording = made_run((const struct stretch[]){
			{ 101, 1, 1.02, "read! gc~", WAIT_DISK, "read", 100 }, { 0 } });

	(void)state;
	recording->kernel_seconds = 3;
	recording->frames.at[0].fingerprint = g_strdup("3fa9");
	g_bytes_unref(saved_bytes(recording));
	assert_int_equal(recording_load(&loaded, "saved"), 0);
	assert_true(loaded->kernel_seconds == 3 && loaded->threads.at[0].tid == 101);
	assert_true(loaded->moments.n == 2 && loaded->stacks.at[0].wait == WAIT_DISK);
	assert_near(loaded->moments.at[1].start, 1.01, 1e-9);
	assert_near(loaded->moments.at[1].counts.at[0].amount, 1, 1e-6);
	assert_string_equal(loaded->stacks.at[0].system_call, "read");
	assert_string_equal(loaded->frames.at[0].fingerprint, "3fa9");
	assert_string_equal(loaded->frames.at[1].runtime, "a runtime");
	recording_free(loaded);

	recording->moments.at[1].counts.at[0].event = 1;
	g_bytes_unref(saved_bytes(recording));
	assert_int_equal(recording_load(&loaded, "saved"), -EINVAL);
	recording_free(recording);
}

static void count_in(struct recording *recording, size_t region, char *event, float seconds)
{
	size_t index = event_table_add(&recording->events, &(struct event){ .name = event });

	ARRAY_EACH(each, recording->regions) {
		each->counts = g_renew(float, each->counts, index + 1);
		each->counts[index] = each == &recording->regions.at[region] ? seconds : 0;
	}
}

/* A main thread that shares its CPU for 4 s and sleeps for 1, beside an idle thread. */
static void version_1_tells_what_its_regions_count(void **state)
{
	struct recording *recording = made_run((const struct stretch[]){
		{ .tid = 100, .end = 1, .frames = "write! main" },
		{ .tid = 100, .start = 1, .end = 2, .frames = "main" },
		{ .tid = 100, .start = 4, .end = 5, .frames = "sleep! main", .wait = WAIT_SLEEP },
		{ .tid = 101, .end = 5, .frames = "poll! idle", .wait = WAIT_POLL },
		{ 0 } });

	(void)state;
	ARRAY_EACH(moment, recording->moments)
		ARRAY_FREE(moment->counts);
	recording->moments.n = recording->threads.n = 0;
	ARRAY_EACH(stack, recording->stacks)
		stack->wait = WAIT_UNKNOWN;
	recording->stacks.at[1].region = recording->stacks.at[2].region = 0;
	recording->regions.at[0].running = 2;
	recording->regions.at[0].blocked = 1;
	count_in(recording, 0, "os:kernel-time", 0.75f);
	count_in(recording, 0, "os:run-queue-wait", 2);
	count_in(recording, 0, "os:blocked-in-sleep", 1);
	recording_upgrade(recording);

	struct account *account = account_new(recording);

	assert_near(recording->stacks.at[0].kernel, 0.75, 1e-6);
	assert_near(account->kernel, 0.25, 1e-6);
	assert_near(account->waits.at[0].share, 1.0 / 3, 1e-6);
	assert_near(account->blocked, 1.0 / 3, 1e-6);
	assert_int_equal(account->waits.at[0].kind, WAIT_SLEEP);
	assert_true(!account->unjudged_known && !account->system_calls.n);
	account_free(account);
	recording_free(recording);
}

static void an_empty_recording_comes_back(void **state)
{
	struct recording *loaded;

	(void)state;
	assert_int_equal(recording_save(&(struct recording){ .signal = 9 }, "saved"), 0);
	assert_int_equal(recording_load(&loaded, "saved"), 0);
	assert_true(loaded->signal == 9 && !loaded->regions.n);
	recording_free(loaded);
}

/* Whatever is accepted must be safe to judge and print, which the sanitizers watch. */
static void a_damaged_recording_is_refused_or_harmless(void **state)
{
	struct recording *recording = example_recording(EXAMPLE_SHARING), *loaded;
	struct model *model = example_model("example", ~0U);
	g_autoptr(GBytes) bytes = saved_bytes(recording);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	size_t size = g_bytes_get_size(bytes), refused = 0, judged = 0;
	FILE *nowhere = fopen("/dev/null", "we");

	(void)state;
	for (size_t cut = 0; cut < size; cut += 1021)
		assert_int_equal(
			recording_parse(&loaded, g_bytes_get_data(bytes, NULL), cut, "cut"),
			-EINVAL);
	for (int round = 0; round < 1000; round++) {
		g_autofree char *data = g_memdup2(g_bytes_get_data(bytes, NULL), size);
		struct advice *advice = NULL;

		/* Rows lie at the ends of their pages. */
		for (int i = 0; i < 3; i++)
			data[g_rand_int_range(random, 1, (int)(size / 4096) + 1) * 4096 -
			     g_rand_int_range(random, 1, 120)] = (char)g_rand_int(random);
		if (recording_parse(&loaded, data, size, "damaged")) {
			refused++;
			continue;
		}
		if (!advice_new(&advice, loaded, model,
				&(struct advice_options){ .sources = SOURCE_ALL }))
			report_text(nowhere, advice, &(struct text_style){ .verbose = true });
		judged += advice != NULL;
		advice_free(advice);
		recording_free(loaded);
	}
	assert_true(refused > 100 && judged > 100);
	fclose(nowhere);
	model_free(model);
	recording_free(recording);
}

static void a_model_survives_windows(void **state)
{
	struct model *model = example_model("example", 7), *loaded;
	g_autoptr(GBytes) payload = g_bytes_new_static("a\0\r\nb", 5);
	g_autoptr(GBytes) carried = NULL;
	g_autofree char *text = model_file_format(model, payload);
	g_autoptr(GString) mangled = g_string_new(text);

	(void)state;
	g_string_replace(g_string_append_c(mangled, '\n'), "\n", "\r\n", 0);
	g_string_prepend(mangled, "\xef\xbb\xbf");
	assert_int_equal(model_file_parse(&loaded, &carried, mangled->str, mangled->len, "m"), 0);

	g_autofree char *again = model_file_format(loaded, carried);

	assert_true(g_bytes_equal(payload, carried));
	assert_string_equal(again, text);
	model_free(loaded);
	model_free(model);
}

static void every_cut_or_changed_byte_of_a_model_is_noticed(void **state)
{
	struct model *model = example_model("example", 7), *loaded;
	g_autoptr(GBytes) payload = g_bytes_new_static("sweep", 5);
	g_autofree char *text = model_file_format(model, payload);
	size_t size = strlen(text), version = strcspn(text, "\n") - 1;

	(void)state;
	for (size_t i = 0; i < size - 1; i++) {
		assert_int_equal(model_file_parse(&loaded, NULL, text, i, "m"), -EINVAL);
		text[i] ^= 1;
		assert_int_equal(model_file_parse(&loaded, NULL, text, size, "m"),
				 i == version ? -ENOTSUP : -EINVAL);
		text[i] ^= 1;
	}
	model_free(model);
}

static void a_failed_save_keeps_the_old_file(void **state)
{
	struct model *model = example_model("example", 7);
	g_autofree char *kept = NULL;
	struct rlimit usual;
	size_t size;

	(void)state;
	assert_int_equal(file_save("saved", "old", 3), 0);
	getrlimit(RLIMIT_FSIZE, &usual);
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });

	int model_err = model_file_save("saved", model, NULL);
	int recording_err = recording_save(&(struct recording){ 0 }, "saved");

	setrlimit(RLIMIT_FSIZE, &usual);
	assert_true(model_err < 0 && recording_err < 0);
	assert_int_equal(file_load("saved", 3, &kept, &size), 0);
	assert_string_equal(kept, "old");
	model_free(model);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_recording_comes_back_whole),
		cmocka_unit_test(moments_come_back),
		cmocka_unit_test(version_1_tells_what_its_regions_count),
		cmocka_unit_test(an_empty_recording_comes_back),
		cmocka_unit_test(a_damaged_recording_is_refused_or_harmless),
		cmocka_unit_test(a_model_survives_windows),
		cmocka_unit_test(every_cut_or_changed_byte_of_a_model_is_noticed),
		cmocka_unit_test(a_failed_save_keeps_the_old_file),
	};
	g_autofree char *folder = g_dir_make_tmp(NULL, NULL);

	if (!folder || chdir(folder))
		return 1;

	int failures = cmocka_run_group_tests(tests, NULL, NULL);

	/* The folder goes only if no temporary file was left in it. */
	return g_unlink("saved") || g_rmdir(folder) || failures;
}
