#include "db/recording_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "db/recording_tables.h"
#include "db/recording_upgrade.h"

enum {
	ONLY_CPU = 1,
	HEADER_READ_VERSION = 19, /* 2 in a database with a write-ahead log, such as advise.db */
	MOST_COLUMNS = 32,
	MEMORY_PER_FILE_BYTE = 16,
	MOST_SECONDS = 2000000000,
};

static const struct sql_format recording_format = {
	.noun = "recording",
	.repair = "make one with `advise record -o FILE PROGRAM`",
	.application_id = 0x41445652, /* "ADVR" */
	.version = RECORDING_FILE_VERSION,
};

/* An array is a table whose key is the index. */
#define WRITE_ARRAY(sql, table, array)                                                             \
	ARRAY_EACH(item, array)                                                                    \
	sql_insert(sql, table, item - (array).at, 0, item)

#define READ_ARRAY(sql, table, array)                                                              \
	for (struct sql_rows each = sql_select(sql, table, "true"); sql_next(&each);)              \
		if (sql_require(sql, (size_t)each.keys[0] == (array).n, (table)->name))            \
	sql_read(&each, ARRAY_ADD(array))

static void write_moments(struct sql *sql, const struct recording *recording)
{
	ARRAY_EACH(moment, recording->moments) {
		g_autoptr(GBytes) counts = g_bytes_new_static(
			moment->counts.at, moment->counts.n * sizeof(struct count));

		sql_insert(sql, &moments_table, moment - recording->moments.at, 0,
			   &(struct moment_row){ *moment, counts });
	}
}

static void write_tables(struct sql *sql, const struct recording *recording)
{
	const struct sql_table *tables[] = { &cpus_table,    &events_table, &run_table,
					     &command_table, &notes_table,  &processes_table,
					     &frames_table,  &stacks_table, &stack_frames_table,
					     &regions_table, &clues_table,  &phases_table,
					     &threads_table, &moments_table };

	sql_run(sql, "BEGIN");
	sql_stamp(sql);
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
		sql_create(sql, tables[i]);
	sql->n_counts = recording->events.n;
	sql_insert(sql, &cpus_table, ONLY_CPU, 0, &recording->cpu);
	sql_insert(sql, &run_table, ONLY_CPU, 0, recording);
	ARRAY_EACH(event, recording->events)
		sql_insert(sql, &events_table, ONLY_CPU, event - recording->events.at, event);
	WRITE_ARRAY(sql, &command_table, recording->command);
	WRITE_ARRAY(sql, &notes_table, recording->notes);
	WRITE_ARRAY(sql, &processes_table, recording->processes);
	WRITE_ARRAY(sql, &frames_table, recording->frames);
	WRITE_ARRAY(sql, &stacks_table, recording->stacks);
	WRITE_ARRAY(sql, &regions_table, recording->regions);
	WRITE_ARRAY(sql, &phases_table, recording->phases);
	WRITE_ARRAY(sql, &threads_table, recording->threads);
	write_moments(sql, recording);
	ARRAY_EACH(stack, recording->stacks)
		ARRAY_EACH(frame, stack->frames)
			sql_insert(sql, &stack_frames_table, stack - recording->stacks.at,
				   frame - stack->frames.at, frame);
	ARRAY_EACH(region, recording->regions)
		ARRAY_EACH(clue, region->clues)
			sql_insert(sql, &clues_table, region - recording->regions.at,
				   clue - region->clues.at, clue);
	sql_run(sql, "COMMIT");
}

int recording_save(const struct recording *recording, const char *path)
{
	struct sql sql;
	sqlite3_int64 size = 0;

	sql_open(&sql, &recording_format, path, NULL, SQLITE_OPEN_READWRITE);
	write_tables(&sql, recording);

	int err = sql.err;
	void *data = err ? NULL : sqlite3_serialize(sql.db, "main", &size, 0);

	if (!err && (!data || size > RECORDING_FILE_LIMIT))
		err = error_set(
			-EFBIG,
			"the recording is larger than the limit of %d MiB; record less with --duration",
			RECORDING_FILE_LIMIT >> 20);
	if (!err)
		err = file_save(path, data, size);
	sqlite3_free(data);
	sql_close(&sql);
	return err;
}

static void read_only_row(struct sql *sql, const struct sql_table *table, void *record)
{
	struct sql_rows rows = sql_select(sql, table, "true");
	size_t n = 0;

	for (; sql_next(&rows); n++)
		if (!n)
			sql_read(&rows, record);
	sql_require(sql, n == 1, table->name);
}

static void read_moments(struct sql *sql, struct recording *recording)
{
	for (struct sql_rows rows = sql_select(sql, &moments_table, "true"); sql_next(&rows);) {
		struct moment_row row = { 0 };
		size_t size = 0;

		sql_read(&rows, &row);
		if (row.counts)
			row.moment.counts.at = g_bytes_unref_to_data(row.counts, &size);
		row.moment.counts.n = row.moment.counts.room = size / sizeof(struct count);
		sql_require(sql, size % sizeof(struct count) == 0, "moments.counts");
		*ARRAY_ADD(recording->moments) = row.moment;
	}
}

struct table_view {
	struct sql_table table;
	struct sql_column columns[MOST_COLUMNS];
};

/* The table as the file has it. In version 1 it ends before the column `first_new`. */
static const struct sql_table *as_stored(struct table_view *view, const struct sql *sql,
					 const struct sql_table *table, const char *first_new)
{
	if (sql->format->version > 1)
		return table;
	*view = (struct table_view){ .table = *table };
	view->table.columns = view->columns;
	for (size_t i = 0; strcmp(table->columns[i].name, first_new) != 0; i++)
		view->columns[i] = table->columns[i];
	return &view->table;
}

static void read_tables(struct sql *sql, struct recording *recording)
{
	struct table_view views[3];
	const struct sql_table *run = as_stored(&views[0], sql, &run_table, "arguments_kept");
	const struct sql_table *frames = as_stored(&views[1], sql, &frames_table, "script");
	const struct sql_table *stacks = as_stored(&views[2], sql, &stacks_table, "kernel");
	struct sql_rows rows;

	read_only_row(sql, &cpus_table, &recording->cpu);
	read_only_row(sql, run, recording);
	events_read(sql, ONLY_CPU, &recording->events);
	READ_ARRAY(sql, &command_table, recording->command);
	READ_ARRAY(sql, &notes_table, recording->notes);
	READ_ARRAY(sql, &processes_table, recording->processes);
	READ_ARRAY(sql, frames, recording->frames);
	READ_ARRAY(sql, stacks, recording->stacks);
	READ_ARRAY(sql, &regions_table, recording->regions);
	READ_ARRAY(sql, &phases_table, recording->phases);
	for (rows = sql_select(sql, &stack_frames_table, "true"); sql_next(&rows);)
		if (sql_require(sql, (size_t)rows.keys[0] < recording->stacks.n, "stack_frames"))
			sql_read(&rows, ARRAY_ADD(recording->stacks.at[rows.keys[0]].frames));
	for (rows = sql_select(sql, &clues_table, "true"); sql_next(&rows);)
		if (sql_require(sql, (size_t)rows.keys[0] < recording->regions.n, "clues"))
			sql_read(&rows, ARRAY_ADD(recording->regions.at[rows.keys[0]].clues));
	if (sql->format->version > 1) {
		READ_ARRAY(sql, &threads_table, recording->threads);
		read_moments(sql, recording);
	}
}

static bool is_time(double seconds)
{
	return seconds >= 0 && seconds < MOST_SECONDS;
}

static void check_moments(struct sql *sql, const struct recording *recording)
{
	ARRAY_EACH(thread, recording->threads)
		sql_require(sql, is_time(thread->first) && is_time(thread->last - thread->first),
			    "threads");
	ARRAY_EACH(moment, recording->moments) {
		sql_require(sql,
			    moment->stack < recording->stacks.n &&
				    moment->thread < recording->threads.n &&
				    is_time(moment->start) &&
				    is_time(moment->end - moment->start) &&
				    is_time(moment->running) && is_time(moment->blocked) &&
				    is_time(moment->kernel) && moment->kernel <= moment->running &&
				    moment->samples >= 0 && moment->variance >= 0,
			    "moments");
		ARRAY_EACH(count, moment->counts)
			sql_require(sql,
				    count->event < recording->events.n && !isinf(count->amount),
				    "moments.counts");
	}
}

static void check_references(struct sql *sql, const struct recording *recording)
{
	sql_require(sql,
		    is_time(recording->seconds) && is_time(recording->user_seconds) &&
			    is_time(recording->kernel_seconds) && recording->exit_status >= -1 &&
			    recording->exit_status <= 255 && recording->signal >= 0,
		    "run");
	ARRAY_EACH(stack, recording->stacks) {
		sql_require(sql,
			    stack->region < recording->regions.n &&
				    stack->borrowed < stack->frames.n && is_time(stack->kernel) &&
				    stack->kernel <= stack->running && stack->variance >= 0 &&
				    is_time(stack->running) && is_time(stack->blocked),
			    "stacks");
		ARRAY_EACH(frame, stack->frames)
			sql_require(sql, *frame < recording->frames.n, "stack_frames");
	}
	ARRAY_EACH(region, recording->regions) {
		sql_require(sql,
			    region->process < recording->processes.n && region->samples >= 0 &&
				    is_time(region->running) && is_time(region->blocked) &&
				    !region->errors == !region->counted,
			    "regions");
		ARRAY_EACH(clue, region->clues)
			sql_require(sql,
				    clue->event < recording->events.n &&
					    clue->stack < recording->stacks.n,
				    "clues");
	}
	ARRAY_EACH(phase, recording->phases)
		sql_require(sql,
			    phase->region < recording->regions.n && is_time(phase->seconds) &&
				    is_time(ABS(phase->start)),
			    "phases");
	check_moments(sql, recording);
}

/* SQLite opens nothing in memory whose header asks for a write-ahead log, as the sweep database's
 * does, and a recording's may after a browser has had it. Returns a copy that does not, or NULL. */
static uint8_t *without_log(const uint8_t *data, size_t size)
{
	enum {
		WRITE_VERSION = 18,
		READ_VERSION,
		WITHOUT_LOG = 1,
		WITH_LOG
	};

	if (size <= READ_VERSION || data[READ_VERSION] != WITH_LOG)
		return NULL;

	uint8_t *copy = g_memdup2(data, size);

	copy[WRITE_VERSION] = copy[READ_VERSION] = WITHOUT_LOG;
	return copy;
}

int recording_parse(struct recording **out, const void *data, size_t size, const char *name)
{
	struct recording *recording = g_new0(struct recording, 1);
	g_autofree uint8_t *copy = without_log(data, size);
	struct sql_format format = recording_format;
	struct sql sql;

	sql_open(&sql, &format, name, NULL, SQLITE_OPEN_READWRITE);
	sql.budget = size * MEMORY_PER_FILE_BYTE;
	if (size > HEADER_READ_VERSION && ((const char *)data)[HEADER_READ_VERSION] == 2)
		sql_check(&sql, SQLITE_NOTADB);
	if (!sql.err)
		sql_check(&sql, sqlite3_deserialize(sql.db, "main", copy ? copy : (uint8_t *)data,
						    (int64_t)size, (int64_t)size,
						    SQLITE_DESERIALIZE_READONLY));
	if (sql_integer(&sql, "PRAGMA user_version") == 1)
		format.version = 1;
	sql_check_stamp(&sql);

	/* SQLite would read a last page that is cut short as if it ended in zeros. */
	int64_t pages = sql_integer(&sql, "PRAGMA page_count");

	sql_require(&sql, pages * sql_integer(&sql, "PRAGMA page_size") == (int64_t)size,
		    "its length is wrong");
	read_tables(&sql, recording);
	check_references(&sql, recording);
	if (!sql.err && format.version == 1)
		recording_upgrade(recording);

	int err = sql.err;

	sql_close(&sql);
	if (err)
		recording_free(recording);
	else
		*out = recording;
	return err;
}

int recording_load(struct recording **out, const char *path)
{
	g_autofree char *data = NULL;
	size_t size;
	int err = file_load(path, RECORDING_FILE_LIMIT, &data, &size);

	return err ? err : recording_parse(out, data, size, path);
}
