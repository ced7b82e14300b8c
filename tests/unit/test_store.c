#include "tests/support/unit.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "db/store.h"
#include "models/archive.h"

enum {
	ROWS_PER_UNIT = 3,
	N_EVENTS = 40,
	KILLS = 100,
};

static const struct cpu cpu = { "x86_64-it's-1", "Some CPU", 1, 2, 3 };
static char *folder, *path;
static struct event_table events;

static int set_up(void **state)
{
	(void)state;
	folder = g_dir_make_tmp("störe ?XXXXXX", NULL);
	path = g_build_filename(folder, "advise.db", NULL);
	for (unsigned i = 0; i < N_EVENTS; i++) {
		g_autofree char *name = g_strdup_printf("pmu:'%u", N_EVENTS - i);

		event_table_add(&events, &(struct event){ .name = name,
							  .source = SOURCE_PMU,
							  .scale = 1,
							  .config1 = UINT64_MAX - i });
	}
	return 0;
}

static int tear_down(void **state)
{
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

	(void)state;
	for (const char *name; (name = g_dir_read_name(listing));) {
		g_autofree char *file = g_build_filename(folder, name, NULL);

		g_unlink(file);
	}
	g_rmdir(folder);
	g_free(folder);
	g_free(path);
	event_table_clear(&events);
	return 0;
}

static struct store *open_with_sink(const char *file, struct sweep_sink *sink)
{
	struct store *store = NULL;

	if (store_open(&store, file, STORE_WRITE) || store_sink(store, &cpu, sink))
		g_error("%s", error_text());
	return store;
}

static float count_for(unsigned unit, size_t event)
{
	return (unit + event) % 5 ? (float)unit * 1000.25f - (float)event : NAN;
}

/* Odd units are recorded and even ones counted. */
static int store_unit(const struct sweep_sink *sink, unsigned unit)
{
	g_autofree char *name = g_strdup_printf("unit '%u'", unit);
	struct operation_count known = { "loads", unit };
	struct measurement rows[ROWS_PER_UNIT];
	float counts[N_EVENTS];

	for (size_t e = 0; e < N_EVENTS; e++)
		counts[e] = count_for(unit, e);
	for (size_t i = 0; i < ROWS_PER_UNIT; i++)
		rows[i] = (struct measurement){ .method = unit % 2,
						.role = i,
						.pathology = "",
						.family = "f",
						.variant = unit,
						.slowdown = NAN,
						.counts = counts,
						.known = { &known, 1 } };
	return sink->store(sink->context, name, &events, rows, ROWS_PER_UNIT);
}

static double query(const char *sql)
{
	sqlite3 *db;
	sqlite3_stmt *statement;

	assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
	assert_int_equal(sqlite3_prepare_v2(db, sql, -1, &statement, NULL), SQLITE_OK);

	double value =
		sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_double(statement, 0) : NAN;

	assert_int_equal(sqlite3_finalize(statement), SQLITE_OK);
	sqlite3_close(db);
	return value;
}

static struct sweep *read_sweep(struct store *store, const char *cpu_id)
{
	struct archive archive = { 0 };
	const struct sweep_sink sink = archive_sink(&archive);

	assert_int_equal(store_cpu(store, cpu_id, &archive.sweep.cpu), 0);
	assert_int_equal(store_copy(store, cpu_id, &sink), 0);

	struct sweep *sweep = g_memdup2(&archive.sweep, sizeof(archive.sweep));

	archive.sweep = (struct sweep){ 0 };
	archive_clear(&archive);
	return sweep;
}

/* Checks every row against store_unit(). Returns the number of units. */
static size_t check_units(const char *file)
{
	struct store *store;
	struct sweep *sweep;

	assert_int_equal(store_open(&store, file, STORE_READ), 0);
	sweep = read_sweep(store, cpu.id);
	assert_memory_equal(&sweep->cpu, &cpu, sizeof(cpu));
	assert_int_equal(sweep->rows.n % ROWS_PER_UNIT, 0);
	for (size_t e = 0; e < N_EVENTS; e++) {
		assert_string_equal(sweep->events.at[e].name, events.at[e].name);
		assert_true(sweep->events.at[e].config1 == events.at[e].config1);
	}
	ARRAY_EACH(row, sweep->rows) {
		assert_int_equal(row->role, (row - sweep->rows.at) % ROWS_PER_UNIT);
		assert_true(isnan(row->slowdown) && !row->also);
		assert_true(row->known.n == 1 && row->known.at[0].count == row->variant);
		for (size_t e = 0; e < N_EVENTS; e++)
			assert_true(isnan(row->counts[e])
					    ? isnan(count_for(row->variant, e))
					    : row->counts[e] == count_for(row->variant, e));
	}

	size_t units = sweep->rows.n / ROWS_PER_UNIT;

	sweep_free(sweep);
	store_close(store);
	return units;
}

static void units_are_stored_once_and_can_be_queried(void **state)
{
	struct sweep_sink sink;
	struct store *store = open_with_sink(path, &sink);
	struct stored_cpu *cpus;
	size_t n;

	(void)state;
	assert_false(sink.is_done(sink.context, "unit '1'"));
	for (unsigned i = 0; i < 6; i++)
		assert_int_equal(store_unit(&sink, i % 3), 0);
	assert_true(sink.is_done(sink.context, "unit '1'"));
	assert_int_equal(check_units(path), 3);
	assert_int_equal(store_cpus(store, &cpus, &n), 0);
	assert_true(n == 1 && cpus->events == N_EVENTS && cpus->counted == 6 &&
		    cpus->recorded == 3);
	g_free(cpus);
	assert_true(
		query("SELECT count FROM counts WHERE measurement = 4 AND event = 'pmu:''38'") ==
		count_for(1, 2));
	assert_true(query("SELECT min(count) FROM counts") == -39);
	assert_true(query("SELECT count(*) FROM counts") == 9 * 32);

	/* Only new rows replace old ones. */
	assert_int_equal(store_replacing_sink(store, &cpu, &sink), 0);
	assert_int_equal(sink.store(sink.context, "unit '1'", &events, NULL, 0), 0);
	assert_true(query("SELECT max(measurement) FROM measurements WHERE variant = 1") == 6);
	assert_int_equal(store_unit(&sink, 1), 0);
	assert_true(query("SELECT max(measurement) FROM measurements WHERE variant = 1") == 12);
	assert_true(query("SELECT count(*) FROM known") == 9);
	assert_int_equal(check_units(path), 3);
	store_close(store);
}

static void events_are_matched_by_name_and_cpus_kept_apart(void **state)
{
	struct sweep_sink sink, other;
	struct store *store = open_with_sink(path, &sink);
	struct event_table two = { 0 };
	struct measurement row = { .pathology = "p", .family = "f", .counts = (float[]){ 5, 6 } };
	struct sweep *sweep;

	(void)state;
	event_table_add(&two, &(struct event){ .name = "os:new", .source = SOURCE_OS });
	event_table_add(&two, &events.at[1]);
	assert_int_equal(store_sink(store, &(struct cpu){ .id = "other" }, &other), 0);
	assert_int_equal(store_unit(&sink, 1) || store_unit(&other, 1), 0);
	assert_int_equal(sink.store(sink.context, "two", &two, &row, 1), 0);
	sweep = read_sweep(store, cpu.id);
	assert_int_equal(sweep->rows.n, ROWS_PER_UNIT + 1);
	assert_true(sweep->events.n == N_EVENTS + 1);
	assert_true(isnan(sweep->rows.at[0].counts[N_EVENTS]));

	const float *counts = sweep->rows.at[ROWS_PER_UNIT].counts;

	assert_true(isnan(counts[0]) && counts[1] == 6 && counts[N_EVENTS] == 5);
	sweep_free(sweep);

	/* Another meaning under the same name gets a column of its own. */
	two.at[0].scale = 100;
	assert_int_equal(sink.store(sink.context, "three", &two, &row, 1), 0);
	sweep = read_sweep(store, cpu.id);
	counts = sweep->rows.at[ROWS_PER_UNIT + 1].counts;
	assert_true(sweep->events.n == N_EVENTS + 2 && sweep->events.at[N_EVENTS].scale == 0);
	assert_true(isnan(counts[N_EVENTS]) && counts[N_EVENTS + 1] == 5);
	sweep_free(sweep);
	event_table_clear(&two);
	store_close(store);
}

static void copying_joins_shards(void **state)
{
	g_autofree char *whole_path = g_build_filename(folder, "whole.db", NULL);
	struct sweep_sink shard_sink, whole_sink;
	struct store *shard = open_with_sink(path, &shard_sink),
		     *whole = open_with_sink(whole_path, &whole_sink);

	(void)state;
	for (unsigned i = 0; i < 3; i++)
		assert_int_equal(store_unit(&shard_sink, i) || store_unit(&whole_sink, i + 2), 0);
	assert_int_equal(store_copy(shard, cpu.id, &whole_sink), 0);
	assert_int_equal(check_units(whole_path), 5);
	store_close(shard);
	store_close(whole);
}

static int wait_for(pid_t child)
{
	int status;

	assert_int_equal(waitpid(child, &status, 0), child);
	return status;
}

/* Stores units from `first` on, and writes each one's number to `fd` once it is committed. */
static pid_t start_writer(unsigned first, unsigned n, int fd)
{
	pid_t child = fork();
	struct sweep_sink sink;

	if (child)
		return child;
	open_with_sink(path, &sink);
	for (unsigned unit = first; unit < first + n; unit++)
		if (store_unit(&sink, unit) || (fd >= 0 && write(fd, &unit, sizeof(unit)) < 0))
			_exit(1);
	_exit(0);
}

static void kills_lose_no_committed_unit(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	unsigned last = 0;

	(void)state;
	for (int round = 0; round < KILLS; round++) {
		int ends[2];

		assert_int_equal(pipe(ends), 0);

		pid_t child = start_writer(last, 50, ends[1]);

		close(ends[1]);
		if (round % 4 != 3)
			assert_int_equal(read(ends[0], &last, sizeof(last)), sizeof(last));
		g_usleep(g_rand_int_range(random, 0, 1500));
		kill(child, SIGKILL);
		wait_for(child);
		while (read(ends[0], &last, sizeof(last)) > 0)
			;
		close(ends[0]);
		assert_true(query("SELECT integrity_check = 'ok' FROM pragma_integrity_check") ==
			    1);
		assert_true(query("SELECT count(*) FROM units") > last);
	}
	assert_true(check_units(path) > last);
}

static void writers_can_start_at_once(void **state)
{
	pid_t children[4];

	(void)state;
	for (unsigned i = 0; i < 4; i++)
		children[i] = start_writer(10 * i, 20, -1);
	for (unsigned i = 0; i < 4; i++)
		assert_int_equal(wait_for(children[i]), 0);
	assert_int_equal(check_units(path), 50);
}

static void a_failed_write_keeps_what_was_stored(void **state)
{
	struct sweep_sink sink;
	struct store *store = open_with_sink(path, &sink);
	struct rlimit usual;
	unsigned units = 0;

	(void)state;
	getrlimit(RLIMIT_FSIZE, &usual);
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 400000, usual.rlim_max });
	while (units < 1000 && !store_unit(&sink, units))
		units++;
	setrlimit(RLIMIT_FSIZE, &usual);
	assert_non_null(strstr(error_text(), "free some space"));
	assert_int_equal(check_units(path), units);
	assert_int_equal(store_unit(&sink, units), 0);
	assert_int_equal(check_units(path), units + 1);
	store_close(store);
}

static void other_files_are_refused_untouched(void **state)
{
	struct store *store;

	(void)state;
	assert_int_equal(store_open(&store, path, STORE_READ), -ENOENT);
	assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
	query("CREATE TABLE mine (x)");
	assert_int_equal(store_open(&store, path, STORE_WRITE), -EINVAL);
	assert_true(query("SELECT count(*) FROM sqlite_schema") == 1);
	g_unlink(path);
	assert_int_equal(wait_for(start_writer(0, 1, -1)), 0);
	query("PRAGMA user_version = 2");
	assert_int_equal(store_open(&store, path, STORE_WRITE), -ENOTSUP);
	assert_non_null(strstr(error_text(), "upgrade advise"));
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		STORE_TEST(units_are_stored_once_and_can_be_queried),
		STORE_TEST(events_are_matched_by_name_and_cpus_kept_apart),
		STORE_TEST(copying_joins_shards),
		STORE_TEST(kills_lose_no_committed_unit),
		STORE_TEST(writers_can_start_at_once),
		STORE_TEST(a_failed_write_keeps_what_was_stored),
		STORE_TEST(other_files_are_refused_untouched),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
