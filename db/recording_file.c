#include "db/recording_file.h"

#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "db/tables.h"

enum {
	ONLY_CPU = 1,
	HEADER_READ_VERSION = 19, /* 2 in a database with a write-ahead log, such as advise.db */
	MEMORY_PER_FILE_BYTE = 16,
	MOST_SECONDS = 2000000000,
};

static const struct sql_format recording_format = {
	.noun = "recording",
	.repair = "make one with `advise record -o FILE PROGRAM`",
	.application_id = 0x41445652, /* "ADVR" */
	.version = RECORDING_FILE_VERSION,
};

static const struct sql_column run_columns[] = {
	{ SQL_FIELD(struct recording, exit_status, SQL_INT) },
	{ SQL_FIELD(struct recording, signal, SQL_INT) },
	{ SQL_FIELD(struct recording, attached, SQL_BOOL) },
	{ SQL_FIELD(struct recording, seconds, SQL_REAL) },
	{ SQL_FIELD(struct recording, cpus, SQL_UNSIGNED) },
	{ SQL_FIELD(struct recording, access, SQL_UNSIGNED), .most = ACCESS_KERNEL },
	{ SQL_FIELD(struct recording, sources, SQL_UNSIGNED), .most = SOURCE_ALL },
	{ 0 },
};

static const struct sql_column text_column[] = {
	{ .name = "text", .type = SQL_TEXT, .size = sizeof(char *) },
	{ 0 },
};

static const struct sql_column process_columns[] = {
	{ SQL_FIELD(struct process, name, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct process, pid, SQL_INT) },
	{ SQL_FIELD(struct process, instances, SQL_UNSIGNED) },
	{ 0 },
};

static const struct sql_column frame_columns[] = {
	{ SQL_FIELD(struct frame, function, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, file, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, line, SQL_UNSIGNED) },
	{ SQL_FIELD(struct frame, column, SQL_UNSIGNED) },
	{ SQL_FIELD(struct frame, source_hash, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, module, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, offset, SQL_BITS) },
	{ SQL_FIELD(struct frame, inlined, SQL_BOOL) },
	{ SQL_FIELD(struct frame, system, SQL_BOOL) },
	{ 0 },
};

static const struct sql_column stack_columns[] = {
	{ SQL_FIELD(struct stack, region, SQL_BITS) },
	{ SQL_FIELD(struct stack, running, SQL_REAL) },
	{ SQL_FIELD(struct stack, blocked, SQL_REAL) },
	{ 0 },
};

static const struct sql_column frame_column[] = {
	{ .name = "frame", .type = SQL_BITS, .size = sizeof(size_t) },
	{ 0 },
};

static const struct sql_column region_columns[] = {
	{ SQL_FIELD(struct region, process, SQL_BITS) },
	{ SQL_FIELD(struct region, function_offset, SQL_BITS) },
	{ SQL_FIELD(struct region, running, SQL_REAL) },
	{ SQL_FIELD(struct region, blocked, SQL_REAL) },
	{ SQL_FIELD(struct region, samples, SQL_REAL) },
	{ SQL_FIELD(struct region, counts, SQL_COUNTS) },
	{ SQL_FIELD(struct region, errors, SQL_COUNTS), .optional = true },
	{ SQL_FIELD(struct region, counted, SQL_COUNTS), .optional = true },
	{ 0 },
};

static const struct sql_column clue_columns[] = {
	{ SQL_FIELD(struct clue, event, SQL_BITS) },
	{ SQL_FIELD(struct clue, stack, SQL_BITS) },
	{ SQL_FIELD(struct clue, object, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct clue, detail, SQL_TEXT), .optional = true },
	{ 0 },
};

static const struct sql_column phase_columns[] = {
	{ SQL_FIELD(struct phase, tid, SQL_INT) },
	{ SQL_FIELD(struct phase, region, SQL_BITS) },
	{ SQL_FIELD(struct phase, start, SQL_REAL) },
	{ SQL_FIELD(struct phase, seconds, SQL_REAL) },
	{ SQL_FIELD(struct phase, blocked, SQL_BOOL) },
	{ 0 },
};

static const struct sql_table run_table = { "run", { "cpu" }, run_columns, NULL };
static const struct sql_table command_table = { "command", { "position" }, text_column, NULL };
static const struct sql_table notes_table = { "notes", { "note" }, text_column, NULL };
static const struct sql_table processes_table = {
	"processes", { "process" }, process_columns, NULL
};
static const struct sql_table frames_table = { "frames", { "frame" }, frame_columns, NULL };
static const struct sql_table stacks_table = { "stacks", { "stack" }, stack_columns, NULL };
static const struct sql_table stack_frames_table = {
	"stack_frames", { "stack", "depth" }, frame_column, NULL
};
static const struct sql_table regions_table = { "regions", { "region" }, region_columns, NULL };
static const struct sql_table clues_table = {
	"clues", { "region", "position" }, clue_columns, NULL
};
static const struct sql_table phases_table = { "phases", { "phase" }, phase_columns, NULL };

/* An array is a table whose key is the index. */
#define WRITE_ARRAY(sql, table, array)                                                             \
	ARRAY_EACH(item, array)                                                                    \
	sql_insert(sql, table, item - (array).at, 0, item)

#define READ_ARRAY(sql, table, array)                                                              \
	for (struct sql_rows each = sql_select(sql, table, "true"); sql_next(&each);)              \
		if (sql_require(sql, (size_t)each.keys[0] == (array).n, (table)->name))            \
	sql_read(&each, ARRAY_ADD(array))

static void write_tables(struct sql *sql, const struct recording *recording)
{
	const struct sql_table *tables[] = { &cpus_table,    &events_table, &run_table,
					     &command_table, &notes_table,  &processes_table,
					     &frames_table,  &stacks_table, &stack_frames_table,
					     &regions_table, &clues_table,  &phases_table };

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
		sql_read(&rows, record);
	sql_require(sql, n == 1, table->name);
}

static void read_tables(struct sql *sql, struct recording *recording)
{
	struct sql_rows rows;

	read_only_row(sql, &cpus_table, &recording->cpu);
	read_only_row(sql, &run_table, recording);
	events_read(sql, ONLY_CPU, &recording->events);
	READ_ARRAY(sql, &command_table, recording->command);
	READ_ARRAY(sql, &notes_table, recording->notes);
	READ_ARRAY(sql, &processes_table, recording->processes);
	READ_ARRAY(sql, &frames_table, recording->frames);
	READ_ARRAY(sql, &stacks_table, recording->stacks);
	READ_ARRAY(sql, &regions_table, recording->regions);
	READ_ARRAY(sql, &phases_table, recording->phases);
	for (rows = sql_select(sql, &stack_frames_table, "true"); sql_next(&rows);)
		if (sql_require(sql, (size_t)rows.keys[0] < recording->stacks.n, "stack_frames"))
			sql_read(&rows, ARRAY_ADD(recording->stacks.at[rows.keys[0]].frames));
	for (rows = sql_select(sql, &clues_table, "true"); sql_next(&rows);)
		if (sql_require(sql, (size_t)rows.keys[0] < recording->regions.n, "clues"))
			sql_read(&rows, ARRAY_ADD(recording->regions.at[rows.keys[0]].clues));
}

static bool is_time(double seconds)
{
	return seconds >= 0 && seconds < MOST_SECONDS;
}

static void check_references(struct sql *sql, const struct recording *recording)
{
	sql_require(sql,
		    is_time(recording->seconds) && recording->exit_status >= -1 &&
			    recording->exit_status <= 255 && recording->signal >= 0,
		    "run");
	ARRAY_EACH(stack, recording->stacks) {
		sql_require(sql,
			    stack->region < recording->regions.n && stack->frames.n &&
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
	struct sql sql;

	sql_open(&sql, &recording_format, name, NULL, SQLITE_OPEN_READWRITE);
	sql.budget = size * MEMORY_PER_FILE_BYTE;
	if (size > HEADER_READ_VERSION && ((const char *)data)[HEADER_READ_VERSION] == 2)
		sql_check(&sql, SQLITE_NOTADB);
	if (!sql.err)
		sql_check(&sql, sqlite3_deserialize(sql.db, "main", copy ? copy : (uint8_t *)data,
						    (int64_t)size, (int64_t)size,
						    SQLITE_DESERIALIZE_READONLY));
	sql_check_stamp(&sql);

	/* SQLite would read a last page that is cut short as if it ended in zeros. */
	int64_t pages = sql_integer(&sql, "PRAGMA page_count");

	sql_require(&sql, pages * sql_integer(&sql, "PRAGMA page_size") == (int64_t)size,
		    "its length is wrong");
	read_tables(&sql, recording);
	check_references(&sql, recording);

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
