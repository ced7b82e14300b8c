/* A table that fits the width of the screen. It gives up its alignment before any letter. */
#include "base/text.h"
#include "base/wrap.h"
#include "report/text/printer.h"

enum {
	GAP = 2, /* before each column */
	NARROWEST_CELL = 12,
};

/* The columns that each cell takes, or is given. */
struct widths {
	size_t of[TABLE_MOST_COLUMNS];
};

static struct widths widths_of(const struct table *table, const char *const *cells)
{
	struct widths own = { 0 };

	for (size_t i = 0; i < table->columns; i++) {
		g_autofree char *safe = text_printable(cells[i]);

		own.of[i] = text_columns(safe);
	}
	return own;
}

static struct widths row_widths(const struct table *table, const struct table_row *row)
{
	return widths_of(table, (const char *const *)row->cells);
}

static struct widths column_widths(const struct table *table, bool headed)
{
	struct widths columns = { 0 }, headings = widths_of(table, table->headings);

	ARRAY_EACH(row, table->rows) {
		struct widths own = row_widths(table, row);

		for (size_t i = 0; i < table->columns; i++)
			if (own.of[i])
				columns.of[i] = MAX(MAX(columns.of[i], own.of[i]),
						    headed ? headings.of[i] : 0);
	}
	return columns;
}

/* Sets where each cell starts: in its column, unless the cell before is in the way. Returns where
 * the row ends. */
static size_t lay_out(const struct table *table, const struct widths *columns,
		      const struct widths *own, size_t *starts)
{
	size_t end = 0, stop = 0;

	for (size_t i = 0; i < table->columns; i++) {
		size_t padding = i < table->figures ? columns->of[i] - own->of[i] : 0;

		starts[i] = MAX(stop + padding, end) + GAP;
		end = own->of[i] ? starts[i] + own->of[i] : end;
		stop += columns->of[i] ? GAP + columns->of[i] : 0;
	}
	return end;
}

/* Only the figures keep their columns. */
static struct widths unaligned(const struct table *table, struct widths columns)
{
	for (size_t i = table->figures; i < table->columns; i++)
		columns.of[i] = 0;
	return columns;
}

/* Narrows columns, from the right, for each row that would fit if it were not aligned. */
static void narrow_columns(const struct table *table, struct widths *columns, size_t room)
{
	const struct widths least = unaligned(table, *columns);
	size_t starts[TABLE_MOST_COLUMNS];

	ARRAY_EACH(row, table->rows) {
		struct widths own = row_widths(table, row);

		if (lay_out(table, &least, &own, starts) > room)
			continue;
		for (size_t i = table->columns; i-- > table->figures;)
			while (columns->of[i] > own.of[i] &&
			       lay_out(table, columns, &own, starts) > room)
				columns->of[i]--;
	}
}

/* The widest cells give way, except the last. */
static void narrow_cells(const struct table *table, struct widths *own, size_t excess)
{
	for (; excess; excess--) {
		size_t widest = table->figures;

		for (size_t i = widest; i + 1 < table->columns; i++)
			widest = own->of[i] > own->of[widest] ? i : widest;
		if (own->of[widest] <= NARROWEST_CELL)
			return;
		own->of[widest]--;
	}
}

/* Printable, and with its middle cut out if it is wider than `width`. */
static char *fitted(const char *cell, size_t width)
{
	g_autofree char *safe = text_printable(cell);
	glong length = g_utf8_strlen(safe, -1), kept = MIN(length, (glong)width) - 2;

	if (text_columns(safe) <= width || kept < 2)
		return g_steal_pointer(&safe);

	g_autofree char *head = g_utf8_substring(safe, 0, kept / 2);

	return g_strconcat(head, "..", g_utf8_offset_to_pointer(safe, length - (kept + 1) / 2),
			   NULL);
}

static void print_row(const struct printer *printer, const struct table *table,
		      const char *const *cells, struct widths columns)
{
	struct widths own = widths_of(table, cells);
	size_t starts[TABLE_MOST_COLUMNS], room = printer_room(printer), at = 0;

	if (lay_out(table, &columns, &own, starts) > room) {
		columns = unaligned(table, columns);
		narrow_cells(table, &own, MAX(lay_out(table, &columns, &own, starts), room) - room);
		lay_out(table, &columns, &own, starts);
	}
	for (size_t i = 0; i < table->columns; i++) {
		g_autofree char *cell = fitted(cells[i], own.of[i]);

		if (!own.of[i])
			continue;
		fprintf(printer->stream, "%*s%s", (int)(starts[i] - at), "", cell);
		at = starts[i] + own.of[i];
	}
	fputc('\n', printer->stream);
}

bool table_fits(const struct printer *printer, const struct table *table)
{
	struct widths columns = column_widths(table, false);
	size_t starts[TABLE_MOST_COLUMNS];

	return lay_out(table, &columns, &columns, starts) <= printer_room(printer);
}

void print_table(const struct printer *printer, const struct table *table, bool headed)
{
	struct widths columns = column_widths(table, headed);
	const char *headings[TABLE_MOST_COLUMNS] = { 0 };

	for (size_t i = 0; i < table->columns; i++)
		headings[i] = columns.of[i] ? table->headings[i] : NULL;
	narrow_columns(table, &columns, printer_room(printer));
	if (headed)
		print_row(printer, table, headings, columns);
	ARRAY_EACH(row, table->rows)
		print_row(printer, table, (const char *const *)row->cells, columns);
}
