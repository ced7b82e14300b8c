#include "db/store.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "db/tables.h"

#define MEMORY_LIMIT ((size_t)4 << 30)

enum {
	WAL_ATTEMPTS = 500,
	WAL_PAUSE_MILLISECONDS = 10,
};

struct store_writer {
	struct store *store;
	struct cpu cpu;
	struct event_table events; /* as stored, unless `events_version` is out of date */
	int64_t events_version;
	bool replaces;
};

struct store {
	struct sql sql;
	ARRAY(struct store_writer *) writers;
	int64_t changes; /* to any CPU's events, by this connection */
	bool in_batch;
};

static const struct sql_format store_format = {
	.noun = "sweep database",
	.repair = "move it away, then run `advise collect`",
	.application_id = 0x41445653, /* "ADVS" */
	.version = STORE_VERSION,
};

static const struct sql_table units_table = {
	"units", { "cpu", "unit" }, name_column, "UNIQUE (cpu, name), UNIQUE (unit)"
};

static const struct sql_column measurement_columns[] = {
	{ SQL_FIELD(struct measurement, method, SQL_UNSIGNED), .most = METHOD_RECORDED },
	{ SQL_FIELD(struct measurement, role, SQL_UNSIGNED), .most = ROLE_HEALTHY },
	{ SQL_FIELD(struct measurement, access, SQL_UNSIGNED), .most = ACCESS_KERNEL },
	{ SQL_FIELD(struct measurement, pathology, SQL_TEXT) },
	{ SQL_FIELD(struct measurement, family, SQL_TEXT) },
	{ SQL_FIELD(struct measurement, also, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct measurement, flavour, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct measurement, variant, SQL_UNSIGNED) },
	{ SQL_FIELD(struct measurement, slowdown, SQL_REAL), .optional = true },
	{ SQL_FIELD(struct measurement, cost, SQL_REAL), .optional = true },
	{ SQL_FIELD(struct measurement, running, SQL_REAL), .optional = true },
	{ SQL_FIELD(struct measurement, blocked, SQL_REAL), .optional = true },
	{ SQL_FIELD(struct measurement, samples, SQL_REAL), .optional = true },
	{ SQL_FIELD(struct measurement, counts, SQL_COUNTS) },
	{ 0 },
};
static const struct sql_table measurements_table = {
	"measurements", { "unit", "measurement" }, measurement_columns, "UNIQUE (measurement)"
};

static const struct sql_column known_columns[] = {
	{ SQL_FIELD(struct operation_count, operation, SQL_TEXT) },
	{ SQL_FIELD(struct operation_count, count, SQL_REAL), .optional = true },
	{ 0 },
};
static const struct sql_table known_table = {
	"known", { "measurement", "position" }, known_columns, NULL
};

/* For people's queries only: decodes the blobs of little-endian floats in plain SQL. */
#define DIGIT(n, shift) "(instr('123456789ABCDEF', substr(digits, " #n ", 1)) << " #shift ")"
static const char counts_view[] =
	"CREATE VIEW counts AS SELECT measurement, event,\n"
	"  (1 - 2 * (bits >> 31)) * ((bits & 0x7fffff) + ((bits & 0x7f800000 > 0) << 23))\n"
	"    * pow(2, max(bits >> 23 & 255, 1) - 150) AS count\n"
	"FROM (SELECT measurement, event,\n"
	"  " DIGIT(1, 4) " + " DIGIT(2, 0) " +\n  " DIGIT(3, 12) " + " DIGIT(
		4,
		8) " +\n"
		   "  " DIGIT(5, 20) " + " DIGIT(6, 16) " +\n  " DIGIT(7, 28) " + " DIGIT(
			   8,
			   24) " AS bits\n"
			       "  FROM (SELECT measurement, events.name AS event,\n"
			       "      hex(substr(measurements.counts, 4 * position + 1, 4)) AS digits\n"
			       "    FROM measurements JOIN units USING (unit) JOIN events USING (cpu))\n"
			       "  WHERE digits != '')\n"
			       "WHERE bits >> 23 & 255 != 255";

static struct sql *begin(struct store *store, bool write)
{
	store->sql.budget = MEMORY_LIMIT;
	if (store->in_batch)
		return &store->sql;
	store->sql.err = 0;
	sql_run(&store->sql, write ? "BEGIN IMMEDIATE" : "BEGIN");
	return &store->sql;
}

static int finish(struct store *store)
{
	if (store->in_batch)
		return store->sql.err;
	sql_run(&store->sql, "COMMIT");
	if (store->sql.err) {
		sqlite3_exec(store->sql.db, "ROLLBACK", NULL, NULL, NULL);
		store->changes++;
	}
	return store->sql.err;
}

int store_batch_begin(struct store *store)
{
	const struct sql *sql = begin(store, true);

	store->in_batch = true;
	return sql->err;
}

int store_batch_end(struct store *store, int err)
{
	store->in_batch = false;
	if (err)
		store->sql.err = err;
	return finish(store);
}

static bool is_blank(struct sql *sql)
{
	return !sql_integer(sql, "SELECT count(*) FROM sqlite_schema") && !sql->err;
}

/* Two processes that both start the log would deadlock, so SQLite fails one without waiting. */
static void start_log(struct sql *sql)
{
	int result = SQLITE_BUSY;

	for (int i = 0; i < WAL_ATTEMPTS && result == SQLITE_BUSY; i++) {
		sqlite3_sleep(i ? WAL_PAUSE_MILLISECONDS : 0);
		result = sqlite3_exec(sql->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
	}
	sql_check(sql, result);
	/* A user who may not write the folder can read only while the log's files exist. */
	sqlite3_file_control(sql->db, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){ 1 });
	sql_run(sql, "PRAGMA journal_size_limit = 0; PRAGMA synchronous = NORMAL");
}

static int create_schema(struct store *store)
{
	struct sql *sql = begin(store, true);

	if (is_blank(sql)) {
		sql_stamp(sql);
		sql_create(sql, &cpus_table);
		sql_create(sql, &events_table);
		sql_create(sql, &units_table);
		sql_create(sql, &measurements_table);
		sql_create(sql, &known_table);
		sql_run(sql, "%s", counts_view);
	}
	return finish(store);
}

static int no_sweep(const char *path)
{
	return error_set(-ENOENT, "there is no sweep in %s yet; run `advise collect`", path);
}

static int prepare_store(struct store *store, enum store_mode mode)
{
	struct sql *sql = &store->sql;
	bool blank = is_blank(sql);

	if (!blank)
		sql_check_stamp(sql);
	if (sql->err)
		return sql->err;
	if (mode == STORE_READ)
		return blank ? no_sweep(sql->name) : 0;
	start_log(sql);
	return sql->err ? sql->err : create_schema(store);
}

int store_open(struct store **out, const char *path, enum store_mode mode)
{
	if (mode == STORE_READ && access(path, F_OK) && (errno == ENOENT || errno == ENOTDIR))
		return no_sweep(path);

	struct store *store = g_new0(struct store, 1);

	sql_open(&store->sql, &store_format, path, path,
		 mode == STORE_READ ? SQLITE_OPEN_READONLY
				    : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);

	int err = prepare_store(store, mode);

	if (err)
		store_close(store);
	else
		*out = store;
	return err;
}

void store_close(struct store *store)
{
	if (!store)
		return;
	ARRAY_EACH(writer, store->writers) {
		event_table_clear(&(*writer)->events);
		g_free(*writer);
	}
	ARRAY_FREE(store->writers);
	sql_close(&store->sql);
	g_free(store);
}

/* 0 if there is none. */
static int64_t cpu_key(struct sql *sql, const char *id)
{
	return sql_integer(sql, "SELECT cpu FROM cpus WHERE id = %Q", id);
}

static int64_t next_key(struct sql *sql, const char *table, const char *column)
{
	int64_t last = sql_integer(sql, "SELECT max(%s) FROM %s", column, table);

	return sql_require(sql, last >= 0 && last < INT32_MAX, table) ? last + 1 : 0;
}

/* 0 if there is none. */
static int64_t unit_key(struct sql *sql, const char *cpu_id, const char *unit)
{
	return sql_integer(
		sql,
		"SELECT unit FROM units JOIN cpus USING (cpu) WHERE id = %Q AND units.name = %Q",
		cpu_id, unit);
}

static bool writer_is_done(void *context, const char *unit)
{
	struct store_writer *writer = context;
	bool done = unit_key(begin(writer->store, false), writer->cpu.id, unit);

	return !finish(writer->store) && done;
}

/* Grows whenever this connection or another may have changed the events. */
static int64_t events_version(struct store *store)
{
	return store->changes + sql_integer(&store->sql, "PRAGMA data_version");
}

/* Stores the events that are new. Returns each one's position; the caller g_free()s them. */
static size_t *write_events(struct store_writer *writer, int64_t cpu,
			    const struct event_table *events)
{
	struct sql *sql = &writer->store->sql;
	size_t *positions = g_new(size_t, events->n + 1);

	if (writer->events_version != events_version(writer->store)) {
		event_table_clear(&writer->events);
		events_read(sql, cpu, &writer->events);
	}
	for (size_t i = 0; i < events->n; i++) {
		const struct event *event = &events->at[i];
		size_t before = writer->events.n,
		       position = event_table_add_meaning(&writer->events, event);

		if (position == before)
			sql_insert(sql, &events_table, cpu, (int64_t)position,
				   &writer->events.at[position]);
		positions[i] = position;
	}
	if (writer->events.n > MOST_EVENTS && !sql->err)
		sql->err = error_set(-E2BIG, "a sweep holds at most %d events; collect fewer",
				     MOST_EVENTS);
	writer->store->changes++;
	writer->events_version = events_version(writer->store);
	return positions;
}

static void write_row(struct store_writer *writer, int64_t unit, const struct measurement *row,
		      const size_t *positions, size_t n_events)
{
	struct sql *sql = &writer->store->sql;
	int64_t key = next_key(sql, "measurements", "measurement");
	struct measurement stored = *row;

	stored.counts = counts_new(writer->events.n);
	sql->n_counts = 0;
	for (size_t i = 0; i < n_events; i++) {
		if (isnan(row->counts[i]))
			continue;
		stored.counts[positions[i]] = row->counts[i];
		sql->n_counts = MAX(sql->n_counts, positions[i] + 1);
	}
	sql_insert(sql, &measurements_table, unit, key, &stored);
	ARRAY_EACH(known, row->known)
		sql_insert(sql, &known_table, key, known - row->known.at, known);
	g_free(stored.counts);
}

static void delete_unit(struct sql *sql, int64_t unit)
{
	sql_run(sql,
		"DELETE FROM known WHERE measurement IN"
		"  (SELECT measurement FROM measurements WHERE unit = %lld);"
		"DELETE FROM measurements WHERE unit = %lld;"
		"DELETE FROM units WHERE unit = %lld",
		unit, unit, unit);
}

static int writer_store(void *context, const char *name, const struct event_table *events,
			const struct measurement *rows, size_t n)
{
	struct store_writer *writer = context;
	struct sql *sql = begin(writer->store, true);
	int64_t earlier = unit_key(sql, writer->cpu.id, name);

	if (earlier && !(writer->replaces && n))
		return finish(writer->store);
	if (earlier)
		delete_unit(sql, earlier);

	int64_t cpu = cpu_key(sql, writer->cpu.id), unit = next_key(sql, "units", "unit");

	if (!cpu) {
		cpu = next_key(sql, "cpus", "cpu");
		sql_insert(sql, &cpus_table, cpu, 0, &writer->cpu);
	}
	sql_insert(sql, &units_table, cpu, unit, &name);

	size_t *positions = events ? write_events(writer, cpu, events) : NULL;

	for (size_t i = 0; events && i < n; i++)
		write_row(writer, unit, &rows[i], positions, events->n);
	g_free(positions);
	return finish(writer->store);
}

int store_sink(struct store *store, const struct cpu *cpu, struct sweep_sink *sink)
{
	if (sqlite3_db_readonly(store->sql.db, "main"))
		return error_set(-EACCES, "cannot write %s; check its permissions",
				 store->sql.name);

	struct store_writer *writer = g_new(struct store_writer, 1);

	*writer = (struct store_writer){ .store = store, .cpu = *cpu, .events_version = -1 };
	*ARRAY_ADD(store->writers) = writer;
	*sink = (struct sweep_sink){ writer, writer_is_done, writer_store };
	return 0;
}

int store_replacing_sink(struct store *store, const struct cpu *cpu, struct sweep_sink *sink)
{
	int err = store_sink(store, cpu, sink);

	if (!err)
		((struct store_writer *)sink->context)->replaces = true;
	return err;
}

/* Appends the rows of one unit. */
static void read_unit(struct sql *sql, int64_t unit, struct sweep *sweep)
{
	struct sql_rows rows = sql_select(sql, &measurements_table, "unit = %lld", unit);

	while (sql_next(&rows)) {
		struct measurement *row = ARRAY_ADD(sweep->rows);

		sql_read(&rows, row);

		struct sql_rows known =
			sql_select(sql, &known_table, "measurement = %lld", rows.keys[1]);

		while (sql_next(&known))
			sql_read(&known, ARRAY_ADD(row->known));
	}
}

/* Returns its key. */
static int64_t read_cpu(struct sql *sql, const char *cpu_id, struct cpu *cpu)
{
	int64_t key = cpu_key(sql, cpu_id);
	struct sql_rows rows = sql_select(sql, &cpus_table, "cpu = %lld", key);

	while (sql_next(&rows))
		sql_read(&rows, cpu);
	return key;
}

int store_cpu(struct store *store, const char *cpu_id, struct cpu *cpu)
{
	read_cpu(begin(store, false), cpu_id, cpu);
	return finish(store);
}

int store_events(struct store *store, const char *cpu_id, struct event_table *events)
{
	struct sql *sql = begin(store, false);

	events_read(sql, cpu_key(sql, cpu_id), events);
	return finish(store);
}

/* Reads the CPU and its events, and selects its units. */
static struct sql_rows read_head(struct sql *sql, const char *cpu_id, struct sweep *sweep)
{
	int64_t cpu = read_cpu(sql, cpu_id, &sweep->cpu);

	events_read(sql, cpu, &sweep->events);
	return sql_select(sql, &units_table, "cpu = %lld", cpu);
}

int store_copy(struct store *store, const char *cpu_id, const struct sweep_sink *sink)
{
	struct sql *sql = begin(store, false);
	struct sweep *sweep = g_new0(struct sweep, 1);
	struct sql_rows units = read_head(sql, cpu_id, sweep);

	while (sql_next(&units)) {
		g_autofree char *name = NULL;

		if (!sql_read(&units, &name) || sink->is_done(sink->context, name))
			continue;
		read_unit(sql, units.keys[1], sweep);
		if (!sql->err)
			sql->err = sink->store(sink->context, name, &sweep->events, sweep->rows.at,
					       sweep->rows.n);
		ARRAY_EACH(row, sweep->rows)
			measurement_clear(row);
		ARRAY_FREE(sweep->rows);
	}
	sweep_free(sweep);
	return finish(store);
}

static size_t count_rows(struct sql *sql, int64_t cpu, enum method method)
{
	return sql_integer(
		sql,
		"SELECT count(*) FROM measurements JOIN units USING (unit) WHERE cpu = %lld AND method = %d",
		cpu, method);
}

static int compare_cpus(const void *a, const void *b)
{
	return strcmp(((const struct stored_cpu *)a)->cpu.id,
		      ((const struct stored_cpu *)b)->cpu.id);
}

int store_cpus(struct store *store, struct stored_cpu **out, size_t *n)
{
	struct sql *sql = begin(store, false);
	struct sql_rows rows = sql_select(sql, &cpus_table, "true");
	ARRAY(struct stored_cpu) cpus = { 0 };

	while (sql_next(&rows)) {
		struct stored_cpu *one = ARRAY_ADD(cpus);
		int64_t cpu = rows.keys[0];

		sql_read(&rows, &one->cpu);
		one->events = sql_integer(sql, "SELECT count(*) FROM events WHERE cpu = %lld", cpu);
		one->units = sql_integer(sql, "SELECT count(*) FROM units WHERE cpu = %lld", cpu);
		one->counted = count_rows(sql, cpu, METHOD_COUNTED);
		one->recorded = count_rows(sql, cpu, METHOD_RECORDED);
	}

	int err = finish(store);

	if (err)
		ARRAY_FREE(cpus);
	if (cpus.n)
		qsort(cpus.at, cpus.n, sizeof(*cpus.at), compare_cpus);
	*out = cpus.at;
	*n = cpus.n;
	return err;
}
