/* Typed SQLite tables whose rows are C structs. Private to db/.
 * The first failure is kept in `err`, with its message in error_text(); later calls do nothing. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/array.h"

enum sql_type {
	SQL_TEXT,  /* char * */
	SQL_CHARS, /* char[] */
	SQL_INT,
	SQL_UNSIGNED, /* or an enum */
	SQL_BITS,     /* uint64_t or size_t */
	SQL_BOOL,
	SQL_REAL,   /* finite */
	SQL_COUNTS, /* float *, one per event; a short blob ends in missing counts */
	SQL_BYTES,  /* GBytes *; NULL if there are none */
};

struct sql_column {
	const char *name; /* NULL ends a list */
	enum sql_type type;
	size_t offset, size;
	bool optional; /* may be NULL, or NaN */
	uint32_t most; /* of an SQL_UNSIGNED; 0 for any */
};

#define SQL_FIELD(record, field, kind)                                                             \
	.name = #field, .type = (kind), .offset = offsetof(record, field),                         \
	.size = sizeof(__typeof__(((record *)0)->field))

struct sql_table {
	const char *name;
	const char *
		keys[2]; /* leading integer columns, which order the rows; the second may be NULL */
	const struct sql_column *columns;
	const char *constraints; /* or NULL */
};

/* One kind of file. */
struct sql_format {
	const char *noun, *repair; /* for messages */
	int application_id, version;
};

struct sql {
	sqlite3 *db;
	const struct sql_format *format;
	char *name;
	int err;
	size_t n_counts; /* the length of SQL_COUNTS fields */
	size_t budget;	 /* bytes of memory that rows may still be read into */
	GHashTable *inserts;
};

struct sql_rows {
	struct sql *sql;
	const struct sql_table *table;
	sqlite3_stmt *statement;
	int64_t keys[2]; /* of the current row */
};

/* Opens `path`, or memory for NULL, so that nothing in the file can run. Always sql_close(). */
void sql_open(struct sql *sql, const struct sql_format *format, const char *name, const char *path,
	      int flags);
void sql_close(struct sql *sql);

/* Turns an SQLite result into `err`. Returns whether all is still well. */
bool sql_check(struct sql *sql, int result);
/* Fails, saying that the file is damaged in `part`, unless `sound`. Returns whether all is well. */
bool sql_require(struct sql *sql, bool sound, const char *part);

/* These take the formats of sqlite3_mprintf(). sql_integer() gives 0 if there is no row. */
void sql_run(struct sql *sql, const char *format, ...);
int64_t sql_integer(struct sql *sql, const char *format, ...);

/* Marks a new file with its format; and refuses a file of another format or version. */
void sql_stamp(struct sql *sql);
void sql_check_stamp(struct sql *sql);

void sql_create(struct sql *sql, const struct sql_table *table);
void sql_insert(struct sql *sql, const struct sql_table *table, int64_t key, int64_t second_key,
		const void *record);

/* The rows that meet a condition, which is a format as above, in the order of their keys. */
struct sql_rows sql_select(struct sql *sql, const struct sql_table *table, const char *where, ...);
/* Moves to the next row. Call it until it returns false, which releases the rows. */
bool sql_next(struct sql_rows *rows);
/* Fills a zeroed record, which owns its strings and counts even if this fails. */
bool sql_read(struct sql_rows *rows, void *record);
