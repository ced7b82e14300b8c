#include "db/sql.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "profile/event.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "counts are stored as they lie in memory");

enum {
	LONGEST_VALUE = 16 << 20,
	WAIT_MILLISECONDS = 60000,
};

static void finalize(void *statement)
{
	sqlite3_finalize(statement);
}

void sql_open(struct sql *sql, const struct sql_format *format, const char *name, const char *path,
	      int flags)
{
	/* Absolute, so that SQLite takes no name for a URI. */
	g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;

	*sql = (struct sql){ .format = format, .name = g_strdup(name) };
	sql->inserts = g_hash_table_new_full(NULL, NULL, NULL, finalize);
	if (!sql_check(sql, sqlite3_open_v2(path ? absolute : ":memory:", &sql->db, flags, NULL)))
		return;
	sqlite3_db_config(sql->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
	sqlite3_db_config(sql->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
	sqlite3_db_config(sql->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
	sqlite3_db_config(sql->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
	sqlite3_db_config(sql->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
	sqlite3_drop_modules(sql->db, NULL);
	sqlite3_limit(sql->db, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
	sqlite3_busy_timeout(sql->db, WAIT_MILLISECONDS);
}

void sql_close(struct sql *sql)
{
	g_hash_table_destroy(sql->inserts);
	sqlite3_close(sql->db);
	g_free(sql->name);
}

static int refuse_foreign(const struct sql *sql)
{
	return error_set(-EINVAL, "%s is not a %s; %s", sql->name, sql->format->noun,
			 sql->format->repair);
}

bool sql_require(struct sql *sql, bool sound, const char *part)
{
	if (!sound && !sql->err)
		sql->err = error_set(-EINVAL, "%s is damaged (%s); %s", sql->name, part,
				     sql->format->repair);
	return !sql->err;
}

bool sql_check(struct sql *sql, int result)
{
	if (sql->err || result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
		return !sql->err;

	const char *cause = sqlite3_errmsg(sql->db);

	switch (result) {
	case SQLITE_NOTADB:
		sql->err = refuse_foreign(sql);
		break;
	case SQLITE_FULL:
	case SQLITE_IOERR:
		sql->err = error_set(result == SQLITE_FULL ? -ENOSPC : -EIO,
				     "cannot use %s: %s; free some space and try again", sql->name,
				     cause);
		break;
	case SQLITE_BUSY:
		sql->err = error_set(-EBUSY, "%s is locked by another program; end it or wait",
				     sql->name);
		break;
	case SQLITE_CANTOPEN:
	case SQLITE_READONLY:
		sql->err = error_set(-EACCES,
				     "cannot use %s: %s; check its permissions and its folder's",
				     sql->name, cause);
		break;
	default:
		sql_require(sql, false, cause);
	}
	return false;
}

static sqlite3_stmt *prepare(struct sql *sql, const char *text)
{
	sqlite3_stmt *statement = NULL;

	if (!sql->err)
		sql_check(sql, sqlite3_prepare_v2(sql->db, text, -1, &statement, NULL));
	return statement;
}

/* The caller sqlite3_free()s it. */
static char *expand(const char *format, va_list arguments)
{
	char *text = sqlite3_vmprintf(format, arguments);

	g_assert(text);
	return text;
}

void sql_run(struct sql *sql, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = expand(format, arguments);
	va_end(arguments);

	if (!sql->err)
		sql_check(sql, sqlite3_exec(sql->db, text, NULL, NULL, NULL));
	sqlite3_free(text);
}

int64_t sql_integer(struct sql *sql, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = expand(format, arguments);
	va_end(arguments);

	sqlite3_stmt *statement = prepare(sql, text);
	int result = statement ? sqlite3_step(statement) : SQLITE_DONE;
	int64_t value = result == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;

	sql_check(sql, result);
	sqlite3_finalize(statement);
	sqlite3_free(text);
	return value;
}

void sql_stamp(struct sql *sql)
{
	sql_run(sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
		sql->format->application_id, sql->format->version);
}

void sql_check_stamp(struct sql *sql)
{
	int64_t application = sql_integer(sql, "PRAGMA application_id");
	int version = (int)sql_integer(sql, "PRAGMA user_version");

	if (sql->err)
		return;
	if (application != sql->format->application_id)
		sql->err = refuse_foreign(sql);
	else if (version > sql->format->version)
		sql->err = error_set(
			-ENOTSUP,
			"%s is a %s of version %d, newer than the %d that this advise reads; upgrade advise",
			sql->name, sql->format->noun, version, sql->format->version);
	else
		sql_require(sql, version == sql->format->version, "version");
}

static int count_keys(const struct sql_table *table)
{
	return table->keys[1] ? 2 : 1;
}

static int storage_class(enum sql_type type)
{
	if (type == SQL_TEXT || type == SQL_CHARS)
		return SQLITE_TEXT;
	if (type == SQL_COUNTS || type == SQL_BYTES)
		return SQLITE_BLOB;
	return type == SQL_REAL ? SQLITE_FLOAT : SQLITE_INTEGER;
}

static void append_keys(GString *text, const struct sql_table *table)
{
	for (int i = 0; i < count_keys(table); i++)
		g_string_append_printf(text, "%s%s", i ? ", " : "", table->keys[i]);
}

static void append_names(GString *text, const struct sql_table *table)
{
	append_keys(text, table);
	for (const struct sql_column *column = table->columns; column->name; column++)
		g_string_append_printf(text, ", \"%s\"", column->name);
}

/* An index of its keys would be as large as the table. */
static bool is_list_of_numbers(const struct sql_table *table)
{
	return table->keys[1] && table->columns[0].type == SQL_BITS && !table->columns[1].name;
}

void sql_create(struct sql *sql, const struct sql_table *table)
{
	static const char *const types[] = { [SQLITE_INTEGER] = "INTEGER",
					     [SQLITE_FLOAT] = "REAL",
					     [SQLITE_TEXT] = "TEXT",
					     [SQLITE_BLOB] = "BLOB" };
	g_autoptr(GString) text = g_string_new(NULL);

	for (int i = 0; i < count_keys(table); i++)
		g_string_append_printf(text, "  %s INTEGER NOT NULL,\n", table->keys[i]);
	for (const struct sql_column *column = table->columns; column->name; column++)
		g_string_append_printf(text, "  \"%s\" %s,\n", column->name,
				       types[storage_class(column->type)]);
	g_string_append(text, "  PRIMARY KEY (");
	append_keys(text, table);
	sql_run(sql, "CREATE TABLE %s (\n%s)%s%s)%s", table->name, text->str,
		table->constraints ? ",\n  " : "", table->constraints,
		is_list_of_numbers(table) ? " WITHOUT ROWID" : "");
}

static int bind_bytes(sqlite3_stmt *statement, int index, GBytes *bytes)
{
	size_t size = 0;
	const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;

	return sqlite3_bind_blob64(statement, index, data, size, SQLITE_STATIC);
}

static int bind(const struct sql *sql, sqlite3_stmt *statement, int index,
		const struct sql_column *column, const void *field)
{
	switch (column->type) {
	case SQL_TEXT:
		return sqlite3_bind_text(statement, index, *(char *const *)field, -1,
					 SQLITE_STATIC);
	case SQL_CHARS:
		return sqlite3_bind_text(statement, index, field, -1, SQLITE_STATIC);
	case SQL_INT:
		return sqlite3_bind_int(statement, index, *(const int *)field);
	case SQL_UNSIGNED:
		return sqlite3_bind_int64(statement, index, *(const unsigned *)field);
	case SQL_BITS:
		return sqlite3_bind_int64(statement, index, *(const int64_t *)field);
	case SQL_BOOL:
		return sqlite3_bind_int(statement, index, *(const bool *)field);
	case SQL_REAL:
		return sqlite3_bind_double(statement, index,
					   isfinite(*(const double *)field) ? *(const double *)field
									    : NAN);
	case SQL_BYTES:
		return bind_bytes(statement, index, *(GBytes *const *)field);
	default:
		return sqlite3_bind_blob64(statement, index, *(float *const *)field,
					   sql->n_counts * sizeof(float), SQLITE_STATIC);
	}
}

static sqlite3_stmt *insert_statement(struct sql *sql, const struct sql_table *table)
{
	sqlite3_stmt *statement = g_hash_table_lookup(sql->inserts, table);

	if (statement)
		return statement;

	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "INSERT INTO %s (", table->name);
	append_names(text, table);
	g_string_append(text, table->keys[1] ? ") VALUES (?, ?" : ") VALUES (?");
	for (const struct sql_column *column = table->columns; column->name; column++)
		g_string_append(text, ", ?");
	statement = prepare(sql, g_string_append_c(text, ')')->str);
	g_hash_table_insert(sql->inserts, (void *)table, statement);
	return statement;
}

void sql_insert(struct sql *sql, const struct sql_table *table, int64_t key, int64_t second_key,
		const void *record)
{
	sqlite3_stmt *statement = insert_statement(sql, table);
	int index = count_keys(table);

	if (sql->err)
		return;
	sqlite3_bind_int64(statement, 1, key);
	if (table->keys[1])
		sqlite3_bind_int64(statement, 2, second_key);
	for (const struct sql_column *column = table->columns; column->name; column++)
		sql_check(sql, bind(sql, statement, ++index, column,
				    (const char *)record + column->offset));
	if (!sql->err)
		sql_check(sql, sqlite3_step(statement));
	sqlite3_reset(statement);
}

struct sql_rows sql_select(struct sql *sql, const struct sql_table *table, const char *where, ...)
{
	g_autoptr(GString) text = g_string_new("SELECT ");
	va_list arguments;

	va_start(arguments, where);
	char *condition = expand(where, arguments);
	va_end(arguments);

	append_names(text, table);
	g_string_append_printf(text, " FROM %s WHERE %s ORDER BY ", table->name, condition);
	append_keys(text, table);
	sqlite3_free(condition);
	return (struct sql_rows){ .sql = sql,
				  .table = table,
				  .statement = prepare(sql, text->str) };
}

bool sql_next(struct sql_rows *rows)
{
	int result = rows->sql->err ? SQLITE_DONE : sqlite3_step(rows->statement);

	if (result != SQLITE_ROW) {
		sql_check(rows->sql, result);
		sqlite3_finalize(rows->statement);
		return false;
	}
	for (int i = 0; i < count_keys(rows->table); i++)
		rows->keys[i] = sqlite3_column_int64(rows->statement, i);
	return true;
}

static bool spend(struct sql *sql, size_t bytes)
{
	if (bytes <= sql->budget)
		sql->budget -= bytes;
	else if (!sql->err)
		sql->err = error_set(-EFBIG, "%s needs more memory than the limit for a %s; %s",
				     sql->name, sql->format->noun, sql->format->repair);
	return !sql->err;
}

static bool read_counts(struct sql *sql, sqlite3_stmt *statement, int index, float **out)
{
	const void *blob = sqlite3_column_blob(statement, index);
	size_t bytes = sqlite3_column_bytes(statement, index), n = bytes / sizeof(float);

	if (bytes % sizeof(float) || n > sql->n_counts ||
	    !spend(sql, sql->n_counts * sizeof(float)))
		return false;

	float *counts = counts_new(sql->n_counts);

	if (bytes)
		memcpy(counts, blob, bytes);
	for (size_t i = 0; i < n; i++)
		if (isinf(counts[i]))
			counts[i] = NAN;
	*out = counts;
	return true;
}

static bool read_bytes(struct sql *sql, sqlite3_stmt *statement, int index, GBytes **out)
{
	const void *blob = sqlite3_column_blob(statement, index);
	size_t size = sqlite3_column_bytes(statement, index);

	if (spend(sql, size) && size)
		*out = g_bytes_new(blob, size);
	return !sql->err;
}

static bool read_integer(const struct sql_column *column, int64_t value, void *field)
{
	switch (column->type) {
	case SQL_INT:
		*(int *)field = (int)value;
		return value >= INT_MIN && value <= INT_MAX;
	case SQL_UNSIGNED:
		*(unsigned *)field = value;
		return value >= 0 && value <= (column->most ? column->most : UINT_MAX);
	case SQL_BOOL:
		*(bool *)field = value;
		return true;
	default:
		*(int64_t *)field = value;
		return true;
	}
}

static bool read_field(struct sql *sql, sqlite3_stmt *statement, int index,
		       const struct sql_column *column, void *field)
{
	int found = sqlite3_column_type(statement, index);

	if (found == SQLITE_NULL && column->type == SQL_REAL)
		*(double *)field = NAN;
	if (found != storage_class(column->type))
		return found == SQLITE_NULL && column->optional;
	if (found == SQLITE_INTEGER)
		return read_integer(column, sqlite3_column_int64(statement, index), field);
	if (found == SQLITE_BLOB)
		return column->type == SQL_BYTES ? read_bytes(sql, statement, index, field)
						 : read_counts(sql, statement, index, field);
	if (found == SQLITE_FLOAT) {
		*(double *)field = sqlite3_column_double(statement, index);
		return isfinite(*(double *)field);
	}

	const char *text = (const char *)sqlite3_column_text(statement, index);

	if (!text || !spend(sql, sqlite3_column_bytes(statement, index)))
		return false;
	if (column->type == SQL_CHARS)
		return g_strlcpy(field, text, column->size) < column->size;
	*(char **)field = g_strdup(text);
	return true;
}

bool sql_read(struct sql_rows *rows, void *record)
{
	int index = count_keys(rows->table);

	for (const struct sql_column *column = rows->table->columns; column->name; column++) {
		if (spend(rows->sql, column->size) &&
		    read_field(rows->sql, rows->statement, index++, column,
			       (char *)record + column->offset))
			continue;

		g_autofree char *part = g_strdup_printf("%s.%s", rows->table->name, column->name);

		return sql_require(rows->sql, false, part);
	}
	return true;
}
