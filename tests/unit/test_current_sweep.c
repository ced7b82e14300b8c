/* Which rows and counts of a stored sweep still hold. tests/cli/sweep_anew.sh has the commands. */
#include <glob.h>
#include <string.h>

#include "kernels/support/fingerprint.h"
#include "models/export_file.h"
#include "tests/support/unit.h"
#include "workflow/current_sweep.h"

/* If this fails, a kernel or an event has changed: see models/README.md. */
static void the_shipped_sweeps_hold_whole(G_GNUC_UNUSED void **state)
{
	glob_t found;

	assert_int_equal(glob("models/sweeps/*.sweep", 0, NULL, &found), 0);
	assert_int_equal(glob("models/workloads.sweep", GLOB_APPEND, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		struct export_file exported = { 0 };
		struct current_sweep current = { 0 };

		assert_int_equal(export_file_load(&exported, found.gl_pathv[i]), 0);

		size_t rows = exported.archive.sweep.rows.n;

		current_sweep_take(&current, &exported.archive);
		assert_null(current_sweep_gaps(&current));
		assert_int_equal(current.sweep.rows.n, rows);
		current_sweep_clear(&current);
		export_file_clear(&exported);
	}
	globfree(&found);
}

/* One recorded row with one count, which tells the units apart. */
static void add_unit(const struct sweep_sink *sink, const char *name, const char *pathology,
		     const char *flavour, float count)
{
	struct event_table events = { 0 };
	const struct measurement row = { .method = METHOD_RECORDED,
					 .pathology = (char *)pathology,
					 .family = "made-up",
					 .flavour = (char *)flavour,
					 .counts = &count };

	event_table_add(&events, &(struct event){ .name = "os:retired", .source = SOURCE_OS });
	assert_int_equal(sink->store(sink->context, name, &events, &row, 1), 0);
	event_table_clear(&events);
}

static void a_first_release_sweep_is_judged_by_that_release(G_GNUC_UNUSED void **state)
{
	bool same = fingerprint_built_in("division") == fingerprint_first_release("division");
	struct archive archive = { 0 };
	const struct sweep_sink sink = archive_sink(&archive);
	struct current_sweep current = { 0 };

	assert_true(fingerprint_built_in("division") && fingerprint_built_in(""));
	add_unit(&sink, "built-in", "division", "O2", 1);
	add_unit(&sink, "taught", "mine", "user", 2);
	current_sweep_take(&current, &archive);
	assert_int_equal(current.sweep.rows.n, 1 + same);
	assert_string_equal(current.sweep.rows.at[same].pathology, "mine");
	current_sweep_clear(&current);
}

static void a_retired_event_is_left_out_and_its_unit_replaced(G_GNUC_UNUSED void **state)
{
	g_autofree char *old = g_strdup_printf("a@%08x.00000001", fingerprint_built_in("division"));
	struct archive archive = { 0 };
	struct current_sweep current = { 0 };
	struct resumption resumption = { &current, .store = archive_sink(&archive) };
	const struct sweep_sink sink = resumption_sink(&resumption);

	add_unit(&resumption.store, old, "division", "O2", 1);
	current_sweep_take(&current, &archive);
	assert_true(current.sweep.rows.n == 1 && isnan(current.sweep.rows.at[0].counts[0]));
	assert_int_equal(current.changed_events, 1);
	assert_false(sink.is_done(sink.context, "a"));

	/* The newer one is used even if the old one is imported after it. */
	add_unit(&sink, "a", "division", "O2", 2);
	add_unit(&resumption.store, old, "division", "O2", 1);
	current_sweep_clear(&current);
	current_sweep_take(&current, &archive);
	assert_true(current.sweep.rows.n == 1 && current.sweep.rows.at[0].counts[0] == 2);
	assert_true(sink.is_done(sink.context, "a") && !current.changed_events);
	current_sweep_clear(&current);
}

static void a_workload_holds_in_its_latest_version(G_GNUC_UNUSED void **state)
{
	static const char *const versions[] = { "workload/01/0a/0/0", "workload/01/0b/0/0" };
	struct archive archive = { 0 };
	struct current_sweep current = { 0 };
	struct resumption resumption = { &current, .store = archive_sink(&archive) };
	const struct sweep_sink sink = resumption_sink(&resumption);

	/* It is changed, and then changed back. */
	for (size_t n = 1; n <= 3; n++) {
		current_sweep_take(&current, &archive);
		for (size_t i = 0; i < n; i++)
			add_unit(&sink, versions[i % 2], "division", FLAVOUR_COMMAND, (float)i);
		add_unit(&sink, "workload/02/0c/0/0", "division", FLAVOUR_COMMAND, 9);
		current_sweep_clear(&current);
		current_sweep_take(&current, &archive);
		assert_int_equal(current.sweep.rows.n, 2);
		assert_true(current.sweep.rows.at[0].counts[0] == (float)n - 1);
		assert_true(sink.is_done(sink.context, versions[(n - 1) % 2]));
		assert_false(sink.is_done(sink.context, versions[n % 2]));
		assert_null(current_sweep_gaps(&current));
		current_sweep_clear(&current);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_shipped_sweeps_hold_whole),
		cmocka_unit_test(a_first_release_sweep_is_judged_by_that_release),
		cmocka_unit_test(a_retired_event_is_left_out_and_its_unit_replaced),
		cmocka_unit_test(a_workload_holds_in_its_latest_version),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
