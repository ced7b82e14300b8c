#include "db/tables.h"

const struct sql_column name_column[] = {
	{ .name = "name", .type = SQL_TEXT, .size = sizeof(char *) },
	{ 0 },
};

static const struct sql_column cpu_columns[] = {
	{ SQL_FIELD(struct cpu, id, SQL_CHARS) },
	{ SQL_FIELD(struct cpu, name, SQL_CHARS) },
	{ SQL_FIELD(struct cpu, l1_bytes, SQL_BITS) },
	{ SQL_FIELD(struct cpu, l2_bytes, SQL_BITS) },
	{ SQL_FIELD(struct cpu, l3_bytes, SQL_BITS) },
	{ 0 },
};
const struct sql_table cpus_table = { "cpus", { "cpu" }, cpu_columns, "UNIQUE (id)" };

static const struct sql_column event_columns[] = {
	{ SQL_FIELD(struct event, name, SQL_TEXT) },
	{ SQL_FIELD(struct event, source, SQL_UNSIGNED), .most = SOURCE_ALL },
	{ SQL_FIELD(struct event, flags, SQL_UNSIGNED) },
	{ SQL_FIELD(struct event, denominator, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct event, scale, SQL_REAL) },
	{ SQL_FIELD(struct event, unit, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct event, claim, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct event, pmu, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct event, type, SQL_UNSIGNED) },
	{ SQL_FIELD(struct event, config, SQL_BITS) },
	{ SQL_FIELD(struct event, config1, SQL_BITS) },
	{ SQL_FIELD(struct event, config2, SQL_BITS) },
	{ SQL_FIELD(struct event, groups, SQL_UNSIGNED) },
	{ 0 },
};
const struct sql_table events_table = { "events", { "cpu", "position" }, event_columns, NULL };

void events_read(struct sql *sql, int64_t cpu, struct event_table *events)
{
	struct sql_rows rows = sql_select(sql, &events_table, "cpu = %lld", cpu);

	while (sql_next(&rows)) {
		struct event event = { 0 };
		size_t position = events->n;

		if (sql_read(&rows, &event))
			sql_require(sql,
				    position < MOST_EVENTS && is_source(event.source) &&
					    (size_t)rows.keys[1] == position &&
					    event_table_add(events, &event) == position,
				    "events");
		g_free(event.name);
		g_free(event.denominator);
		g_free(event.unit);
		g_free(event.claim);
		g_free(event.pmu);
	}
	sql->n_counts = events->n;
}
